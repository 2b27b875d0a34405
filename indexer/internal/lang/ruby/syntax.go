// Package ruby is Ruby: its syntax and its rules for names.
package ruby

import (
	"cmp"
	"strings"

	grammar "github.com/smacker/go-tree-sitter/ruby"

	"example.com/codegraph/indexer/internal/lang/untyped"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

var parser = cst.Grammar{Load: grammar.GetLanguage}

type walker struct {
	untyped.Walker
	frame
	tested    map[*cst.Node]syntax.ExprID // the instance that each is_a? asks for
	described syntax.ExprID               // the class that the examples here describe
}

// A frame is what a def or a class body does not share with the code around it.
type frame struct {
	path    string // of the innermost class or module, as A::B
	static  bool   // self is the class, or a def here is the class's own
	private bool
	shared  bool           // a def here is one of each class that includes the module
	owner   syntax.ExprID  // the class of def Name.method
	given   syntax.ExprID  // the self that a block around may be given
	params  []syntax.Entry // what a bare super passes on
	takes   string         // the name of the method's block
}

// Parse reads a Ruby file.
func Parse(name string, text []byte) *syntax.File {
	w := &walker{tested: map[*cst.Node]syntax.ExprID{}}
	root := w.Begin(&parser, name, text, w.walk)
	w.Yields, w.Selves = map[int32][]syntax.ExprID{}, map[int32]syntax.ExprID{}
	w.FindTargets(root)
	w.Apart(func() { w.Children(root) })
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

// within runs walk with a frame and variables of its own, and returns what it returns.
func (w *walker) within(f frame, walk func()) []syntax.ExprID {
	outer := w.frame
	defer func() { w.frame = outer }()
	w.frame = f
	return w.Apart(walk)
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

// anonymousClass declares the class of Class.new(Base) { … } that no constant holds.
func (w *walker) anonymousClass(call *cst.Node) syntax.ExprID {
	base := w.walk(call.Get("arguments").At(0))
	id := w.Declare(w.NewDecl(graph.KindClass, call.Get("receiver"), call, nil))
	w.AddBase(id, base, graph.UseExtends)
	outer := w.frame
	w.frame = frame{path: w.path}
	w.InClass(id, func() { w.block(call.Get("block"), 0) })
	w.frame = outer
	return w.Op(syntax.Same, w.Declared(id))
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
	if object := n.Get("object"); object.Is("constant", "scope_resolution") && !strings.HasSuffix(w.path, "::"+w.Str(object)) {
		d.Owner, d.Member, d.Qualified = w.walk(object), true, w.Str(object)+"."+d.Name
	}
	switch {
	case w.Current() == 0 && !static:
	case d.Name == "initialize" && w.InClassBody():
		d.Kind = graph.KindConstructor
	default:
		d.Kind = graph.KindMethod
	}
	d.Flags = cst.Flag(static, graph.Static) | cst.Flag(!w.private, graph.Exported) |
		cst.Flag(w.Flags&graph.TestFile != 0 && strings.HasPrefix(d.Name, "test_"), graph.Test)
	d.Sealed = static && d.Owner == 0 && w.inModule()
	if d.Kind == graph.KindMethod && !w.InClassBody() && d.Owner == 0 {
		d.Flags &^= graph.Static // it is given to one object, or to a class that has no name
	}
	id := w.Add(d)
	body := n.Get("body")
	results := w.within(frame{path: w.path, static: static, owner: d.Owner}, func() {
		w.InFunction(id, func() {
			w.parameters(n.Get("parameters"))
			w.Return(w.walk(body))
		})
	})
	w.SetType(id, w.AnyOf(results...))
	w.Decl(id).Fluent = w.givesOwn(lastStatement(body), static)
}

// inModule reports whether a class method here would be a module's own, which no class gets by including it.
func (w *walker) inModule() bool { return w.Decl(w.Class).Kind == graph.KindModule && !w.shared }

// givesOwn reports whether a method's last statement gives an instance of the class that it was called on.
func (w *walker) givesOwn(last *cst.Node, static bool) bool {
	if !static {
		return last.Is("self")
	}
	return last.Get("receiver") == nil && w.Str(cmp.Or(last.Get("method"), last)) == "new"
}

// parameters binds those of a method.
func (w *walker) parameters(list *cst.Node) {
	place := 0
	for _, parameter := range list.All() {
		name, byDefault := cmp.Or(parameter.Get("name"), parameter), w.walk(parameter.Get("value"))
		passed := syntax.Entry{Key: syntax.Spread}
		switch parameter.Kind {
		case "identifier", "optional_parameter":
			passed = syntax.Entry{Value: w.Passed(name, place, byDefault)}
		case "keyword_parameter":
			passed = syntax.Entry{Key: w.Str(name), Value: w.Passed(name, untyped.ByName, byDefault)}
		case "block_parameter":
			w.takes = w.Str(name)
		}
		if place++; passed.Key != "" || place == 0 {
			place = untyped.ByName
		}
		w.params = append(w.params, passed)
		w.bindParameter(parameter, passed.Value)
	}
}

// bindParameter binds the names in a parameter, and returns them.
func (w *walker) bindParameter(parameter *cst.Node, value syntax.ExprID) (names []string) {
	if name := cmp.Or(parameter.Get("name"), parameter); name.Is("identifier") {
		w.Set(name, value, name.Start)
		return []string{w.Str(name)}
	}
	for _, part := range parameter.All() {
		names = append(names, w.bindParameter(part, 0)...)
	}
	return names
}
