package php

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// documented returns a value of the class that a tag in a node's doc comment
// gives, for a variable if one is named. It reads Foo, ?Foo, Foo|null and Foo[].
func (w *walker) documented(n *cst.Node, tag, variable string) syntax.ExprID {
	at := n.Comment.Start
	for line := range strings.Lines(w.Text[at:n.Comment.End]) {
		before, rest, _ := strings.Cut(line, tag+" ")
		if words := strings.Fields(rest); len(words) > 0 && (variable == "" || slices.Index(words, variable) == 1) {
			name, isList := strings.CutSuffix(strings.TrimPrefix(strings.TrimSuffix(words[0], "|null"), "?"), "[]")
			if name == "" || name[0] < 'A' || name[0] > 'Z' || strings.ContainsAny(name, `\|<&`) {
				return 0
			}
			start := at + int32(len(before)+len(tag)+1+strings.Index(rest, name))
			value := w.Op(syntax.Instance, w.Mark(w.Name(start, start+int32(len(name))), graph.UseType, syntax.InType|syntax.Silent))
			if isList {
				return w.Op(syntax.List, value)
			}
			return value
		}
		at += int32(len(line))
	}
	return 0
}

// conditional walks an if. In its first branch, a variable has the class that it was tested for.
func (w *walker) conditional(n *cst.Node) {
	test, body := n.Get("condition").At(0), n.Get("body")
	if !test.Has("instanceof") || !test.Get("left").Is("variable_name") || body == nil {
		w.Children(n)
		return
	}
	name, was := w.Str(test.Get("left")), w.Op(syntax.Same, w.walk(test.Get("left")))
	fixed := w.Bound(name) != nil && w.Bound(name).Fixed
	w.Bind(name, syntax.Binding{Value: w.class(test.Get("right")), From: body.Start})
	w.walk(body)
	w.Bind(name, syntax.Binding{Value: was, From: body.End, Fixed: fixed})
	for _, branch := range n.All() {
		if branch.Start >= body.End {
			w.walk(branch)
		}
	}
}

// array walks an array. [$this, 'name'] and [Foo::class, 'name'] take a method as a value.
func (w *walker) array(n *cst.Node) {
	owner, name := n.At(0).At(0), n.At(1).At(0)
	isClass := owner.Is("class_constant_access_expression") && w.Str(owner.At(1)) == "class"
	if !isClass && w.Str(owner) != "$this" || n.At(0).At(1) != nil || n.At(2) != nil || !name.Is("string", "encapsed_string") {
		w.Children(n)
		return
	}
	if isClass {
		owner = owner.At(0)
	}
	w.Mark(w.Member(w.class(owner), name.At(0)), graph.UseValue, syntax.Quoted)
}
