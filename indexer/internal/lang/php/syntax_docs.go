package php

import (
	"iter"
	"maps"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

// A tag is one of a doc comment, as in @param Foo $foo or @template T of Foo.
type tag struct {
	typ, word cst.Span // what follows the tag, and the word after that
}

var tagStart = lazyregexp.New(`@(?:phpstan-|psalm-)?(?:template-(extends|implements)|([a-z]+)[a-z-]*)[ \t]+`)

// tags yields those of one name in a node's doc comment.
func (w *walker) tags(n *cst.Node, name string) iter.Seq[tag] {
	return func(yield func(tag) bool) {
		start, text := n.Comment.Start, w.Text[n.Comment.Start:n.Comment.End]
		if w.Spend(len(text)); !strings.Contains(text, name) {
			return
		}
		for _, at := range tagStart().FindAllStringSubmatchIndex(text, -1) {
			if text[max(at[2], at[4]):max(at[3], at[5])] != name {
				continue
			}
			typ := w.wordAt(start+int32(at[1]), n.Comment.End)
			if !yield(tag{typ, w.wordAt(typ.End, n.Comment.End)}) {
				return
			}
		}
	}
}

// wordAt returns the next word of a line. It goes on past a space inside brackets.
func (w *walker) wordAt(at, limit int32) cst.Span {
	for at < limit && (w.Text[at] == ' ' || w.Text[at] == '\t') {
		at++
	}
	end := at
	for depth := 0; end < limit && w.Text[end] >= ' ' && (depth > 0 || w.Text[end] != ' ' && w.Text[end] != '*'); end++ {
		depth += strings.Count("<({", w.Text[end:end+1]) - strings.Count(">)}", w.Text[end:end+1])
	}
	w.Spend(int(end - at))
	return cst.Span{Start: at, End: end}
}

func (w *walker) text(s cst.Span) string { return w.Text[s.Start:s.End] }

// tag returns the type in the last tag of a name, which is the most exact. It is for a variable, if one is named.
func (w *walker) tag(n *cst.Node, name, variable string) (typ cst.Span) {
	for t := range w.tags(n, name) {
		if variable == "" || strings.TrimLeft(w.text(t.word), "&.") == variable {
			typ = t.typ
		}
	}
	return typ
}

// documented returns a value of the type that [walker.tag] finds, or zero.
func (w *walker) documented(n *cst.Node, name, variable string) syntax.ExprID {
	return w.docType(w.tag(n, name, variable))
}

// hinted returns the value that a statement's @var gives the variable which it assigns, or else the assigned one.
func (w *walker) hinted(statement, variable *cst.Node, assigned syntax.ExprID) syntax.ExprID {
	for t := range w.tags(statement, "var") {
		if word := w.text(t.word); word == w.Str(variable) || !strings.HasPrefix(word, "$") {
			if value := w.docType(t.typ); value != 0 {
				return value
			}
		}
	}
	return assigned
}

// hint gives variables the types of a statement's @var tags, but for the one that it assigns.
func (w *walker) hint(statement, assigned *cst.Node) {
	for t := range w.tags(statement, "var") {
		if word := w.text(t.word); strings.HasPrefix(word, "$") && word != w.Str(assigned) {
			w.narrow(&cst.Node{Kind: "variable_name", Start: t.word.Start, End: t.word.End}, w.docType(t.typ), statement.Start)
		}
	}
}

// classTemplates brings the type parameters of a class into scope.
func (w *walker) classTemplates(n *cst.Node) {
	place := 0
	w.templates = map[string]syntax.ExprID{}
	for t := range w.tags(n, "template") {
		if w.templates[w.text(t.typ)] == 0 {
			w.templates[w.text(t.typ)] = w.TypeParam(place, true, w.bound(t, n))
			place++
		}
	}
}

// functionTemplates brings those of a function into scope. Each is numbered as the parameter that names its class.
func (w *walker) functionTemplates(n *cst.Node) {
	for t := range w.tags(n, "template") {
		name, parameters := w.text(t.typ), n.Get("parameters").All()
		place := 0
		for place < len(parameters) && !strings.Contains(w.text(w.tag(n, "param", w.Str(parameters[place].Get("name")))), "class-string<"+name+">") {
			place++
		}
		inner := map[string]syntax.ExprID{}
		maps.Copy(inner, w.templates)
		inner[name] = w.TypeParam(place, false, w.bound(t, n))
		w.templates = inner
	}
}

func (w *walker) bound(template tag, n *cst.Node) syntax.ExprID {
	if word := w.text(template.word); word != "of" && word != "as" {
		return 0
	}
	return w.docType(w.wordAt(template.word.End, n.Comment.End))
}

// baseArguments returns the type arguments that a class's @extends or @implements gives a base.
func (w *walker) baseArguments(n *cst.Node, name string, base *cst.Node) []syntax.ExprID {
	for t := range w.tags(n, name) {
		if head, _, ok := strings.Cut(w.text(t.typ), "<"); ok && head == w.Str(base) {
			return (&typeReader{walker: w, at: t.typ.Start + int32(len(head)), end: t.typ.End}).arguments()
		}
	}
	return nil
}

// magicMembers gives a class the values of its @property tags.
func (w *walker) magicMembers(n *cst.Node) {
	for t := range w.tags(n, "property") {
		if strings.HasPrefix(w.text(t.word), "$") {
			w.Lend(&cst.Node{Start: t.word.Start + 1, End: t.word.End}, w.Op(syntax.Same, w.docType(t.typ)), syntax.Included)
		}
	}
}
