package apidiff

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/comments"
	"example.com/codegraph/internal/language/header"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/internal/text/lines"
)

// A block is a line under which others are indented.
type block struct {
	indent int
	symbol *graph.Symbol // what it declares
	owner  string        // or the type whose methods it holds
	group  string        // or the word before a bracket, as in "const ("
	inBody bool          // its header has ended
}

// guess adds the declarations on new lines that stand at the top level or directly in a type.
func (ed *editor) guess(f *file, declaredOn map[int32]*graph.Symbol) {
	open := []block{{indent: -1, symbol: ed.symbols[f.Symbol], inBody: true}}
	for n := int32(1); n <= f.text.Count(); n++ {
		code := string(bytes.TrimSpace(f.text.Line(n)))
		first, _, _ := strings.Cut(code, " ")
		isPart := strings.IndexAny(code, ")]>{") == 0 || lexical.Among(first, "where extends implements permits throws")
		if code == "" || f.edit.Lines.NewSide.Kind(n) != comments.Code {
			continue
		}
		indent := indentOf(f.text.Line(n))
		for !isPart && open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		for _, b := range open {
			if b.symbol != nil && b.symbol.Key < 0 {
				b.symbol.EndLine = min(n+1, f.text.Count())
			}
		}
		if !isPart {
			open = append(open, ed.enter(f, n, block{indent: indent, symbol: declaredOn[n]}, open))
		}
		// The line may end the header of its own block, or of the one that it continues.
		for i := len(open) - 1; i > 0 && opensBody(f.Lang(), code); i-- {
			if open[i].inBody = true; open[i-1].inBody || !isPart && !strings.HasSuffix(code, "{") {
				break
			}
		}
	}
}

// enter works out what a line declares, inside some blocks.
func (ed *editor) enter(f *file, n int32, b block, open []block) block {
	l, code, around := f.Lang(), bytes.TrimSpace(f.text.Line(n)), open[len(open)-1]
	first, rest, _ := strings.Cut(string(code), " ")
	switch {
	case b.symbol != nil && (around.symbol == nil || !around.symbol.Kind.IsType()):
	case b.symbol != nil && l.ByShape && !around.inBody && b.symbol.Parent != around.symbol.Key: // it is a parameter of a function's type now
		delete(ed.symbols, b.symbol.Key)
		b.symbol = nil
	case b.symbol != nil: // its lines may have gone to another type
		b.symbol.Parent = around.symbol.Key
	case l.FolderIsPackage && lexical.Among(first, "const var type") && strings.HasPrefix(rest, "("):
		b.symbol, b.group, b.inBody = ed.symbols[f.Symbol], first+" ", true
	case l.Indented && assignsField(first, rest) && len(open) > 2 && open[1].symbol != nil && open[1].symbol.Kind.IsType():
		ed.declare(f, n, string(code), open[1])
	case around.holdsDeclarations() && (around.inBody || lines.Spells(code, "val") || lines.Spells(code, "var")):
		b.symbol, b.owner = ed.declare(f, n, string(code), around)
	}
	if b.symbol != nil && b.symbol.Kind.IsType() && !f.edit.Lines.Kept(f.edit.Lines.ToOld(n)) {
		ed.declareInline(f, n, b)
	}
	return b
}

// declareInline adds the new members that stand on the line of their type.
func (ed *editor) declareInline(f *file, n int32, b block) {
	for _, code := range header.Inline(f.Lang(), string(f.text.Line(n))) {
		name, _, _ := header.Declared(f.Lang(), code, true)
		if slices.ContainsFunc(ed.touched[ed.firstOfFile:], func(s *graph.Symbol) bool { return s.Line == n && s.Name == name }) {
			continue
		}
		if s, _ := ed.declare(f, n, code, b); s != nil {
			s.Signature = strings.ReplaceAll(code, " :", ":")
		}
	}
}

func assignsField(first, rest string) bool {
	name, ok := strings.CutPrefix(first, "self.")
	after := name[lexical.PastWord(name, 0):]
	return ok && (after == ":" || after == "" && strings.HasPrefix(rest, "= "))
}

func opensBody(l *language.Language, code string) bool {
	return strings.Contains(code, "{") || l.Indented && strings.Contains(code, ":")
}

func (b block) holdsDeclarations() bool {
	return b.owner != "" || b.symbol != nil && (b.symbol.Kind.IsType() || b.symbol.Kind == graph.KindFile || b.symbol.Kind == graph.KindModule)
}

// declare returns what some code on a line declares, or the type whose methods follow it.
func (ed *editor) declare(f *file, n int32, code string, around block) (_ *graph.Symbol, owner string) {
	l, line := f.Lang(), f.text.Line(n)
	parent := cmp.Or(around.symbol, ed.symbols[f.Symbol])
	isMember := around.owner != "" || parent.Kind.IsType()
	name, kind, owner := header.Declared(l, around.group+strings.TrimPrefix(code, "self."), isMember)
	cols := linediff.Columns(line, name)
	switch {
	case f.edit.Lines.Kept(f.edit.Lines.ToOld(n)):
		return nil, owner
	case name == "" && isMember && l.ImplicitInterfaces:
		ed.embedded[parent] = append(ed.embedded[parent], strings.Trim(code, " *"))
	}
	isOverload := l.Headers.Hints && lines.Spells(f.text.Range(withMarks(f.text, n), n-1), "overload")
	if name == "" || cols == nil || isOverload {
		return nil, owner
	}
	s := &graph.Symbol{
		Key: ed.newKey(), File: f.Key, Parent: parent.Key, Path: f.Path, Name: name, Kind: graph.Kind(kind),
		Span: graph.Span{Line: n, Col: cols[0], StartLine: withMarks(f.text, n), EndLine: n}, Signature: f.text.Header(n),
	}
	owner = cmp.Or(owner, around.owner)
	s.Qualified = strings.TrimPrefix(cmp.Or(owner, parent.Qualified)+"."+name, ".")
	switch isMember = isMember || owner != ""; {
	case isMember && s.Kind == graph.KindFunction && (name == l.Headers.Constructor || name == parent.Name && l.Overloads):
		s.Kind = graph.KindConstructor
	case isMember && s.Kind == graph.KindFunction:
		s.Kind = graph.KindMethod
	case isMember && s.Kind == graph.KindVariable && parent.Kind == graph.KindEnum:
		s.Kind = graph.KindConstant
	case isMember && s.Kind == graph.KindVariable:
		s.Kind = graph.KindField
	}
	if owner != "" {
		ed.owners[s] = owner
	}
	ed.symbols[s.Key], ed.touched, ed.guessed = s, append(ed.touched, s), append(ed.guessed, s)
	return s, ""
}

// withMarks returns the first of the lines of decorators and attributes above a line, or else that.
func withMarks(text *lines.Text, n int32) int32 {
	for ; n > 1; n-- {
		if above := bytes.TrimSpace(text.Line(n - 1)); !bytes.HasPrefix(above, []byte("@")) && !bytes.HasPrefix(above, []byte("#[")) {
			break
		}
	}
	return n
}
