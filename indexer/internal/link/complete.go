package link

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/spelling"
	"example.com/codegraph/internal/text/lines"
)

// joinParts gives the parts of a partial declaration the identity of their symbol, which also
// tells apart the namesakes of other projects. A part that the indexer did not see follows one that it did.
func (l *linker) joinParts() {
	joined := map[string]string{} // by the identity from syntax
	var unseen []*syntax.Decl
	l.each(func(f *file) {
		for i := range f.parsed.Decls {
			d := &f.parsed.Decls[i]
			if !d.Partial {
				continue
			}
			here := f.at(d.Pos)
			if j := slices.IndexFunc(here, func(o scipread.Occurrence) bool { return o.Definition && l.global(f, o) != nil }); j >= 0 && f.complete {
				name := l.global(f, here[j]).name
				joined[d.Identity], d.Identity = name, name
			} else if d.Identity != "" {
				unseen = append(unseen, d)
			}
		}
	})
	for _, d := range unseen {
		if name, ok := joined[d.Identity]; ok {
			d.Identity = name
		}
	}
}

// takeNotes takes from a document what is no use of a symbol: the packages that the file lacks, the names that
// must stay open, and the words of its markup that may be names. The rest of the markup is then known to hold none.
func (l *linker) takeNotes(f *file) {
	if f.document == nil || !f.complete && !f.parsed.Rules.NotesMissing {
		return
	}
	f.parsed.Passages = slices.DeleteFunc(f.parsed.Passages, func(p spelling.Passage) bool { return p.Kind == spelling.Markup })
	f.document.Occurrences = slices.DeleteFunc(f.document.Occurrences, func(o scipread.Occurrence) bool {
		kind, name := scipread.Note(l.results[f.Unit-1].Index.Symbols[o.Symbol])
		switch kind {
		case scipread.MissingNote:
			l.noteUnread(f, unreadKey{graph.MissingDeps, name, f.Unit, ""})
			if u := &l.graph.Units[f.Unit-1]; u.Status == graph.Indexed {
				u.Status, u.Cause = graph.Partial, graph.MissingDeps
			}
		case scipread.UnknownNote:
			f.unknown = append(f.unknown, spelling.Passage{Start: o.Start, End: o.End, Kind: spelling.Markup})
		case scipread.OpenNote:
			f.ruledOut = append(f.ruledOut, o.Start)
		}
		return kind != ""
	})
}

// statedUse tells how a reference at which the parser has no site uses its symbol. It lies in
// markup, in a form that the grammar lacks, or at a sign or keyword that makes a call.
func (f *file) statedUse(o scipread.Occurrence, s *resolve.Symbol) use {
	text, site := f.parsed.Text, syntax.Expr{Pos: o.Start, End: o.End, Use: o.Use}
	word, before := text[o.Start:o.End], strings.TrimRight(text[:o.Start], " \t\n")
	isTag := f.Lang().Markup != 0 && strings.HasSuffix(text[:o.Start], "<") && !f.afterWord(o.Start-1)
	switch arguments := pastBrackets(text, int(o.End), '<', '>'); {
	case s.Kind.IsType() && !isTag && !strings.HasSuffix(before, "new"):
	case pastBrackets(text, arguments, '(', ')') > arguments:
		site.Use, site.Y = graph.UseCall, syntax.ExprID(pastBrackets(text, arguments, '(', ')'))
	case s.Kind.IsType(), s.Kind == graph.KindConstructor, s.Kind.Callable() && word != s.Name:
		site.Use, site.Y = graph.UseCall, syntax.ExprID(o.End)
	}
	if f.complete && word != s.Name && s.Kind != graph.KindConstructor && word != "new" && !strings.HasPrefix(s.Name, "operator") {
		// A rename must not pass it over, though there is no name to edit.
		f.madeNames = append(f.madeNames, spelling.Found{Name: s.Name, Pos: o.End, Form: graph.FormTemplate, Derived: true})
	}
	if s.Name == word+"Changed" {
		f.madeNames = append(f.madeNames, spelling.Found{Name: word, Pos: o.End, Form: graph.FormTemplate, Derived: true})
	}
	return use{site: site, symbol: s}
}

// afterWord reports whether a word ends at an offset, as before the "<" of a generic name.
func (f *file) afterWord(offset int32) bool {
	return offset > 0 && lines.InName(rune(f.parsed.Text[offset-1]))
}
