package php

import (
	"strings"
	"unicode"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// A typeReader reads a type as PHPStan and Psalm write it, such as array<int, ?Foo\Bar>|Baz[].
type typeReader struct {
	*walker
	at, end int32
	depth   int
}

const (
	sequences = "array list iterable non-empty-array non-empty-list Iterator Traversable ArrayIterator IteratorAggregate ArrayObject"
	scalars   = "null void never false true bool boolean int integer float double string resource"
	deepest   = 16
)

// docType returns a value of the type in a stretch of a comment, or zero if that says nothing.
func (w *walker) docType(s cst.Span) syntax.ExprID {
	return (&typeReader{walker: w, at: s.Start, end: s.End}).union()
}

func (r *typeReader) take(sign string) bool {
	for r.at < r.end && r.Text[r.at] == ' ' {
		r.at++
	}
	found := strings.HasPrefix(r.Text[r.at:r.end], sign)
	if found {
		r.at += int32(len(sign))
	}
	return found
}

func (r *typeReader) union() syntax.ExprID {
	if r.depth++; r.depth > deepest {
		return 0
	}
	defer func() { r.depth-- }()
	var alternatives []syntax.ExprID
	for more := true; more; more = r.take("|") {
		parts := []syntax.ExprID{r.single()}
		for r.take("&") {
			parts = append(parts, r.single())
		}
		alternatives = append(alternatives, r.both(parts))
	}
	return r.AnyOf(alternatives...)
}

func (r *typeReader) single() (value syntax.ExprID) {
	if r.take("?"); r.take("(") {
		if value = r.union(); !r.take(")") { // as in a conditional type
			return 0
		}
	} else {
		value = r.named()
	}
	for r.take("[]") {
		if value != 0 {
			value = r.Op(syntax.List, value)
		}
	}
	return value
}

func (r *typeReader) arguments() (all []syntax.ExprID) {
	for more := r.take("<"); more; more = r.take(",") {
		all = append(all, r.union())
	}
	if all != nil {
		r.take(">")
	}
	return all
}

func (r *typeReader) named() syntax.ExprID {
	start, rest := r.at, r.Text[r.at:r.end]
	r.at = r.end - int32(len(strings.TrimLeftFunc(rest, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune(`\_-$`, c) })))
	span := cst.Span{Start: start, End: r.at}
	name, arguments := strings.TrimPrefix(r.text(span), `\`), r.arguments()
	switch {
	case name == "", r.take("::"), r.take("{"), r.take("("): // a constant, a shape or a callable
		r.at = r.end
	case r.templates[name] != 0:
		return r.Op(syntax.Same, r.templates[name])
	case lexical.Among(name, scalars):
		return r.Nothing()
	case lexical.Among(name, "self static $this"):
		return r.Apply(r.This(), arguments)
	case arguments != nil && name == "class-string":
		return r.Op(syntax.Class, arguments[0])
	case arguments != nil && name == "Generator":
		return r.listOf(arguments[min(len(arguments)-1, 1)])
	case arguments != nil && lexical.Among(name, sequences):
		return r.listOf(arguments[len(arguments)-1])
	case unicode.IsUpper(rune(name[0])) || strings.Contains(name, `\`):
		return r.Apply(r.Op(syntax.Instance, r.docPath(span)), arguments)
	}
	return 0
}

func (r *typeReader) listOf(element syntax.ExprID) syntax.ExprID {
	if element == 0 {
		return 0
	}
	return r.Op(syntax.List, element)
}

// docPath adds the sites of a class's name in a comment. They are no occurrences.
func (w *walker) docPath(s cst.Span) (value syntax.ExprID) {
	text, flags := w.text(s), syntax.InType|syntax.Silent
	if last := int32(strings.LastIndexByte(text, '\\')); text[0] == '\\' {
		name := &cst.Node{Start: s.Start + last + 1, End: s.End}
		if last == 0 {
			return w.Mark(w.Ident(name), graph.UseType, flags|syntax.Global)
		}
		namespace := w.Mark(w.Import(dotted(text[:last]), s.Start, name.Start), graph.UseImport, syntax.Silent)
		return w.Mark(w.Member(namespace, name), graph.UseType, flags)
	}
	at := s.Start
	for part := range strings.SplitSeq(text, `\`) {
		name := &cst.Node{Start: at, End: at + int32(len(part))}
		if at == s.Start {
			value = w.Ident(name)
		} else {
			value = w.Member(value, name)
		}
		value, at = w.Mark(value, graph.UseType, flags), name.End+1
	}
	return value
}
