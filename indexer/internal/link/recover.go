package link

import (
	"strings"

	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// recoverDeclarations adds the functions and types that the indexer saw and a
// syntax error hid. A grammar can be older than the code that it reads.
func (l *linker) recoverDeclarations(f *file) {
	if f.document == nil || !f.parsed.Broken {
		return
	}
	tree := f.parsed.File
	seen := map[int32]bool{}
	for _, d := range tree.Decls[1:] {
		seen[d.Pos] = true
	}
	for _, o := range f.document.Occurrences {
		g := l.global(f, o)
		if g == nil || !o.Definition || seen[o.Start] {
			continue
		}
		name := scipread.Parse(g.name)
		if !name.Kind.Callable() && !name.Kind.IsType() || name.Last() != tree.Text[o.Start:o.End] {
			continue
		}
		seen[o.Start] = true
		start := lineStart(tree.Text, o.Start)
		rest, _, _ := strings.Cut(tree.Text[o.End:], "\n")
		end := o.End + int32(len(rest))
		tree.Decls = append(tree.Decls, syntax.Decl{
			Name: name.Last(), Qualified: strings.Join(name.Parts, "."), Kind: name.Kind,
			Pos: o.Start, Start: o.Start, End: end, Signature: strings.TrimSpace(tree.Signature(start, end)),
		})
	}
}

// referencesWithoutSite returns the indexer's references at which the syntax pass saw no site.
func (l *linker) referencesWithoutSite(f *file) (found []use) {
	if f.document == nil {
		return nil
	}
	text := f.parsed.Text
	taken := make([]bool, len(text)+1)
	for i := range f.parsed.Exprs {
		if e := &f.parsed.Exprs[i]; e.IsSite() {
			taken[e.Pos] = true
		}
	}
	for i := 1; i < len(f.parsed.Decls); i++ {
		taken[f.parsed.Decls[i].Pos] = true
	}
	for _, o := range f.document.Occurrences {
		if o.Definition || taken[o.Start] || f.inMarkup(o.Start) {
			continue
		}
		s, _ := l.target(f, o, syntax.AnySpace)
		if s != nil && (f.complete || f.parsed.BareAccessors) {
			found = append(found, f.statedUse(o, s))
			continue
		}
		if s == nil || s.Name != text[o.Start:o.End] {
			continue
		}
		site := syntax.Expr{Pos: o.Start, End: o.End}
		if !f.parsed.Broken {
			site.Use = graph.UseType // in a comment or a string, where only types are
		}
		found = append(found, use{symbol: s, site: site})
	}
	return found
}

// recoverCall finds a call that the grammar missed, from a syntax error or by
// reading f<A<B>>(x) as comparisons. No one compares a function.
func (f *file) recoverCall(u *use) {
	if u.site.Use != graph.UseRead || !u.symbol.Kind.Callable() && !f.parsed.Broken {
		return
	}
	text := f.parsed.Text
	arguments := pastBrackets(text, int(u.site.End), '<', '>')
	if end := pastBrackets(text, arguments, '(', ')'); end > arguments {
		u.site.Use, u.site.Y = graph.UseCall, syntax.ExprID(end)
	}
}

// pastBrackets returns the offset after the brackets that open at an offset, or
// that offset if none do, or none close nearby.
func pastBrackets(text string, at int, open, shut byte) int {
	const nearby = 1 << 14
	depth := 0
	for i := at; i < min(len(text), at+nearby); i++ {
		if text[i] == open {
			depth++
		} else if text[i] == shut && text[i-1] != '=' { // not an arrow
			depth--
		}
		if depth <= 0 && i == at {
			break
		}
		if depth == 0 {
			return i + 1
		}
	}
	return at
}
