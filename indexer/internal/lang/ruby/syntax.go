// Package ruby is Ruby: its syntax and its rules for names.
package ruby

import (
	"cmp"
	"strings"

	grammar "github.com/smacker/go-tree-sitter/ruby"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

var parser = cst.Grammar{Load: grammar.GetLanguage}

type walker struct {
	cst.ClassWalker
	frame
}

// A frame is what a def or a class body does not share with the code around it.
type frame struct {
	path    string          // of the innermost class or module, as A::B
	locals  map[string]bool // any other bare name is a call
	static  bool            // self is the class, or a def here is the class's own
	private bool
}

// Parse reads a Ruby file.
func Parse(name string, text []byte) *syntax.File {
	root, base := parser.Start(text)
	w := &walker{cst.ClassWalker{Walker: base}, frame{locals: map[string]bool{}}}
	w.Walk = w.walk
	if rooted := "/" + name; strings.HasSuffix(name, "_spec.rb") || strings.HasSuffix(name, "_test.rb") ||
		strings.Contains(rooted, "/spec/") || strings.HasPrefix(name, "test/") || strings.Contains(rooted, "/test/test_") {
		w.Flags |= graph.TestFile
	}
	w.Children(root)
	return w.Finish()
}

func (w *walker) walk(n *cst.Node) syntax.ExprID {
	switch {
	case n == nil:
	case n.Is("class", "module") && n.Get("name") != nil:
		w.class(n)
	case n.Is("singleton_class"):
		w.within(frame{path: w.path, static: true}, func() { w.Children(n.Get("body")) })
	case n.Is("method", "singleton_method") && n.Get("name") != nil:
		w.method(n)
	default:
		return w.code(n)
	}
	return 0
}

func (w *walker) within(f frame, walk func()) {
	outer := w.frame
	w.frame, w.locals = f, map[string]bool{}
	walk()
	w.frame = outer
}

// class declares a class or module. Opening one again adds to it.
func (w *walker) class(n *cst.Node) {
	name, kind := n.Get("name"), graph.KindClass
	if n.Is("module") {
		kind = graph.KindModule
	}
	w.define(kind, name, n, n.Get("superclass").At(0), func() { w.Children(n.Get("body")) })
}

func makesClass(call string) bool {
	return call == "Struct.new" || call == "Data.define" || call == "Class.new"
}

// madeClass declares the class that an assignment gives a constant.
func (w *walker) madeClass(n *cst.Node) {
	call := n.Get("right")
	w.define(graph.KindClass, n.Get("left"), n, call.Get("arguments").Find("constant", "scope_resolution"), func() {
		w.attributes(call)
		w.Children(call.Get("block").Get("body"))
	})
}

func (w *walker) define(kind graph.Kind, name, whole, superclass *cst.Node, body func()) {
	d := w.NewDecl(kind, cmp.Or(name.Get("name"), name), whole, nil)
	d.Flags, d.Partial, d.Identity = graph.Exported, true, w.path+"::"+strings.TrimPrefix(w.Str(name), "::")
	if w.Decl(w.Current()).Kind == graph.KindModule {
		d.Qualified = d.Name // a module around it is its namespace
	}
	if scope := name.Get("scope"); scope != nil {
		d.Owner, d.Member = w.walk(scope), true
	}
	base := w.walk(superclass)
	id := w.Add(d)
	w.AddBase(id, base, graph.UseExtends)
	w.within(frame{path: d.Identity}, func() { w.InClass(id, body) })
}

func (w *walker) method(n *cst.Node) {
	d := w.NewDecl(graph.KindFunction, n.Get("name"), n, nil)
	static := w.static || n.Is("singleton_method")
	switch {
	case !w.InClassBody():
	case d.Name == "initialize":
		d.Kind = graph.KindConstructor
	default:
		d.Kind = graph.KindMethod
	}
	d.Flags = cst.Flag(static, graph.Static) | cst.Flag(!w.private, graph.Exported) |
		cst.Flag(w.Flags&graph.TestFile != 0 && strings.HasPrefix(d.Name, "test_"), graph.Test)
	id := w.Add(d)
	w.within(frame{path: w.path, static: static}, func() {
		w.InFunction(id, func() {
			w.parameters(n.Get("parameters"))
			if body := n.Get("body"); body.Is("body_statement") {
				w.SetType(id, w.Children(body)) // the last value is the result
			} else {
				w.SetType(id, w.walk(body))
			}
			w.Decl(id).Fluent = static && w.makesSelf(n.Get("body"))
		})
	})
}

// makesSelf reports whether a method's body ends in a bare new.
func (w *walker) makesSelf(body *cst.Node) bool {
	if body.Is("body_statement") && len(body.Kids) > 0 {
		body = body.Kids[len(body.Kids)-1]
	}
	return body.Get("receiver") == nil && w.Str(cmp.Or(body.Get("method"), body)) == "new"
}

func (w *walker) parameters(list *cst.Node) {
	for parameter := range list.All() {
		if parameter.Is("destructured_parameter") {
			w.parameters(parameter)
		} else if name := cmp.Or(parameter.Get("name"), parameter); name.Is("identifier") {
			w.walk(parameter.Get("value"))
			w.local(name, 0, name.Start)
		}
	}
}

func (w *walker) local(name *cst.Node, value syntax.ExprID, from int32) {
	w.locals[w.Str(name)] = true
	w.Bind(w.Str(name), syntax.Binding{Value: value, From: from, Hoisted: true})
}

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
