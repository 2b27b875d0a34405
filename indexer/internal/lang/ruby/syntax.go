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
	w := &walker{frame: frame{locals: map[string]bool{}}}
	root := w.Begin(&parser, name, text, w.walk)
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
			w.SetType(id, w.result(n.Get("body")))
			w.Decl(id).Fluent = static && w.makesSelf(n.Get("body"))
		})
	})
}

// result walks a body, and returns the last value before any rescue or ensure.
func (w *walker) result(body *cst.Node) (last syntax.ExprID) {
	if !body.Is("body_statement", "block_body", "begin") {
		return w.walk(body)
	}
	for _, statement := range body.All() {
		if value := w.walk(statement); !statement.Is("rescue", "ensure") {
			last = value
		}
	}
	return last
}

// makesSelf reports whether a method's body ends in a bare new.
func (w *walker) makesSelf(body *cst.Node) bool {
	if body.Is("body_statement") && len(body.Kids) > 0 {
		body = body.Kids[len(body.Kids)-1]
	}
	return body.Get("receiver") == nil && w.Str(cmp.Or(body.Get("method"), body)) == "new"
}

func (w *walker) parameters(list *cst.Node) {
	for _, parameter := range list.All() {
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
	w.Bind(w.Str(name), syntax.Binding{Value: value, Pos: name.Start, From: from, Hoisted: true})
}
