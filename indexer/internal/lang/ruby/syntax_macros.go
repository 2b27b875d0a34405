package ruby

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// declaring walks a call that declares something, and reports whether it was one.
func (w *walker) declaring(n *cst.Node) bool {
	method, arguments := w.Str(n.Get("method")), n.Get("arguments")
	switch first := arguments.At(0); {
	case w.testBlock(n, method):
	case n.Get("receiver") != nil:
		return false
	case (method == "require" || method == "require_relative") && first.Is("string") && first.At(1) == nil && first.At(0) != nil:
		name := w.Str(first.At(0))
		if method == "require_relative" {
			name = "./" + name
		}
		w.Import(name, first.Start, first.End)
	case !w.InClassBody():
		return false
	case method == "include" || method == "prepend" || method == "extend":
		for mixin := range arguments.All() {
			if !mixin.Is("self") {
				w.AddBase(w.Class, w.walk(mixin), graph.UseImplements)
			}
		}
	case method == "attr_reader" || method == "attr_accessor" || method == "attr_writer":
		w.attributes(n)
	case method == "alias_method":
		w.Mark(w.Member(w.This(), symbolName(arguments.At(1))), graph.UseValue, 0)
	case method == "validate" || strings.HasPrefix(method, "before_") || strings.HasPrefix(method, "after_") || strings.HasPrefix(method, "around_"):
		for callback := range arguments.All() { // of Rails
			w.Mark(w.Member(w.This(), symbolName(callback)), graph.UseValue, 0)
		}
		return false
	default:
		return false
	}
	return true
}

// attributes declares a property for each symbol that a call is given.
func (w *walker) attributes(call *cst.Node) {
	for symbol := range call.Get("arguments").All() {
		if name := symbolName(symbol); name != nil {
			d := w.NewDecl(graph.KindProperty, name, call, nil)
			d.End = call.Get("arguments").End
			d.Flags = cst.Flag(!w.private, graph.Exported) | cst.Flag(w.static, graph.Static)
			w.Add(d)
		}
	}
}

// testBlock declares a block of RSpec, Minitest or Rails, if the call has one.
func (w *walker) testBlock(n *cst.Node, method string) bool {
	title := n.Get("arguments").At(0)
	isTest := method == "it" || method == "specify" || method == "test" || method == "scenario"
	if w.Flags&graph.TestFile == 0 || title == nil || n.Get("block") == nil || !isTest && method != "describe" && method != "context" {
		return false
	}
	d := w.NewDecl(graph.KindTest, title, n, nil)
	d.Name = cmp.Or(strings.Trim(d.Name, `"'`), method)
	d.Qualified, d.Flags = d.Name, cst.Flag(isTest, graph.Test)
	w.Inside(w.Declare(d), func() {
		w.walk(n.Get("arguments"))
		w.walk(n.Get("block"))
	})
	return true
}
