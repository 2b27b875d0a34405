package ruby

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// declaring walks a call that declares something, and reports whether it was one.
func (w *walker) declaring(n *cst.Node) bool {
	method, arguments := w.Str(n.Get("method")), n.Get("arguments")
	switch first := arguments.At(0); {
	case w.testBlock(n, method), w.mixin(n):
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
	case method == "class_methods" && n.Get("block") != nil: // of a Rails concern
		w.within(frame{path: w.path, static: true, shared: true}, func() { w.walk(n.Get("block")) })
	case method == "module_function":
		w.extendSelf()
		return false
	case method == "define_method" && symbolName(first) != nil && n.Get("block") != nil:
		w.blockMethod(symbolName(first), n, cst.Flag(w.static, graph.Static)|graph.Exported)
	case lexical.Among(method, "delegate def_delegator def_delegators"):
		return w.delegation(n)
	case lexical.Among(method, "attr_reader attr_accessor attr_writer"):
		w.attributes(n)
	case lexical.Among(method, "let let! subject subject!") && w.Decl(w.Class).Kind == graph.KindTest:
		return w.let(n)
	case lexical.Among(method, associations) && symbolName(first) != nil:
		w.association(n)
	case method == "scope" && symbolName(first) != nil && arguments.At(1).Is("lambda", "call"):
		w.scope(n)
	case method == "alias_method":
		w.alias(symbolName(first), symbolName(arguments.At(1)))
	case method == "validate" || strings.HasPrefix(method, "before_") || strings.HasPrefix(method, "after_") || strings.HasPrefix(method, "around_"):
		for _, callback := range arguments.All() { // of Rails
			w.Mark(w.Member(w.This(), symbolName(callback)), graph.UseValue, 0)
		}
		return false
	default:
		return false
	}
	return true
}

var mixins = map[string]syntax.Mixin{"include": syntax.Included, "prepend": syntax.Prepended, "extend": syntax.Extended}

// mixin walks include, prepend or extend, and reports whether the call was one.
func (w *walker) mixin(n *cst.Node) bool {
	receiver, method, modules := n.Get("receiver"), w.Str(n.Get("method")), n.Get("arguments").All()
	if method == "send" && len(modules) > 0 {
		method, modules = w.Str(symbolName(modules[0])), modules[1:]
	}
	how := mixins[method]
	if how == 0 || len(modules) == 0 || !modules[0].Is("constant", "scope_resolution", "self") {
		return false
	}
	var class syntax.ExprID // zero for all objects
	switch {
	case receiver == nil && w.InClassBody():
	case receiver.Is("constant", "scope_resolution"):
		class = w.walk(receiver)
	case w.Current() != 0 || how != syntax.Included || receiver != nil && w.Flags&graph.TestFile == 0: // the last is RSpec's config.include
		return false
	}
	if w.static && receiver == nil {
		how = syntax.Extended
	}
	for _, module := range modules {
		switch {
		case module.Is("self") && receiver == nil:
			w.extendSelf()
		case !module.Is("constant", "scope_resolution"):
			w.walk(module)
		case receiver == nil && w.InClassBody():
			w.AddBase(w.Class, w.Mix(w.walk(module), how), graph.UseImplements)
		default:
			w.Conformances = append(w.Conformances, syntax.Conformance{Type: class, Base: w.Mix(w.Mark(w.walk(module), graph.UseImplements, 0), how)})
		}
	}
	return true
}

// extendSelf makes a module's methods its own too.
func (w *walker) extendSelf() {
	w.AddBase(w.Class, w.Mix(w.Op(syntax.Same, w.Declared(w.Class)), syntax.Extended), graph.UseExtends)
}

// lend gives the instances of the class a further name, or the class itself where a def would be its own.
func (w *walker) lend(name *cst.Node, value syntax.ExprID) {
	how := syntax.Included
	if w.static {
		how = syntax.Extended
	}
	w.Lend(name, value, how)
}

// definee returns what a def here would be called on.
func (w *walker) definee() syntax.ExprID {
	if w.static {
		return w.self()
	}
	return w.This()
}

// alias makes the calls of a new name those of an old one.
func (w *walker) alias(name, old *cst.Node) {
	w.lend(name, w.Mark(w.Member(w.definee(), old), graph.UseValue, 0))
}

// delegation makes the calls of the names that Rails or Forwardable passes on those of their methods.
// It reports false for a form that it does not know.
func (w *walker) delegation(call *cst.Node) bool {
	names, to := call.Get("arguments").All("simple_symbol"), w.option(call, "to")
	if w.Str(call.Get("method")) != "delegate" && len(names) > 1 {
		to, names = names[0], names[1:]
	}
	if !to.Is("simple_symbol") || w.option(call, "prefix") != nil {
		return false
	}
	w.Call(w.ownMethod(call.Get("method")), call.End)
	receiver := w.Member(w.definee(), symbolName(to))
	if w.Str(to) == ":class" {
		receiver = w.self()
	} else if !strings.HasPrefix(w.Str(to), ":@") {
		receiver = w.Op(syntax.Call, w.Mark(receiver, graph.UseValue, 0))
	}
	method := func(name *cst.Node) syntax.ExprID {
		return w.Mark(w.Member(receiver, symbolName(name)), graph.UseValue, 0)
	}
	if w.Str(call.Get("method")) == "def_delegator" && len(names) == 2 {
		w.lend(symbolName(names[1]), method(names[0]))
		return true
	}
	for _, name := range names {
		w.lend(symbolName(name), method(name))
	}
	return true
}

// blockMethod declares a method whose body is a call's block, and returns it.
func (w *walker) blockMethod(name, call *cst.Node, flags graph.SymbolFlags) syntax.DeclID {
	d := w.NewDecl(graph.KindMethod, name, call, nil)
	d.Flags = flags
	id := w.Add(d)
	w.InFunction(id, func() { w.SetType(id, w.block(call.Get("block"), 0)) })
	return id
}

// let declares what RSpec's let or subject does, and reports whether the call has a block.
func (w *walker) let(call *cst.Node) bool {
	name, method := symbolName(call.Get("arguments").At(0)), call.Get("method")
	switch isSubject := w.Str(method) == "subject"; {
	case call.Get("block") == nil, name == nil && !isSubject:
		return false
	case name != nil && isSubject:
		w.lend(method, w.Op(syntax.Same, w.Declared(w.blockMethod(name, call, 0))))
	default:
		w.blockMethod(cmp.Or(name, method), call, 0)
	}
	return true
}

// attributes declares a property for each symbol that a call is given.
func (w *walker) attributes(call *cst.Node) {
	for _, symbol := range call.Get("arguments").All() {
		if name := symbolName(symbol); name != nil {
			d := w.NewDecl(graph.KindProperty, name, call, nil)
			d.End = call.Get("arguments").End
			if w.Str(call.Get("method")) == "attr_writer" {
				d.Name += setterSuffix
			}
			d.Flags = cst.Flag(!w.private, graph.Exported) | cst.Flag(w.static, graph.Static)
			d.Sealed = w.static && w.inModule()
			w.Add(d)
		}
	}
}

// testBlock declares a block of RSpec, Minitest or Rails, if the call has one.
func (w *walker) testBlock(n *cst.Node, method string) bool {
	title := n.Get("arguments").At(0)
	if title == nil && (method == "it" || method == "specify") { // it { is_expected.to … }
		title = n.Get("method")
	}
	isTest := lexical.Among(method, "it its specify example test scenario")
	if w.Flags&graph.TestFile == 0 || title == nil || n.Get("block") == nil || !isTest && method != "describe" && method != "context" {
		return false
	}
	d := w.NewDecl(graph.KindTest, title, n, nil)
	d.Name = cmp.Or(strings.Trim(d.Name, `"'`), method)
	d.Qualified, d.Flags = d.Name, cst.Flag(isTest, graph.Test)
	id := w.Declare(d)
	outer := w.described
	defer func() { w.described = outer }()
	w.Inside(id, func() {
		for _, argument := range n.Get("arguments").All() {
			if value := w.walk(argument); argument == title && title.Is("constant", "scope_resolution") {
				w.described = value
			}
		}
	})
	if isTest {
		w.Inside(id, func() { w.walk(n.Get("block")) })
		return true
	}
	// A group is a class under the one around it. Its base has no site, and so makes no relation.
	w.AddBase(id, cmp.Or(w.Op(syntax.Same, w.This()), w.Op(syntax.Opaque, 0)), graph.UseExtends)
	if w.described != outer { // its subject is an instance, unless it says otherwise
		w.SetType(id, w.Op(syntax.Instance, w.described))
	}
	w.InClass(id, func() { w.walk(n.Get("block")) })
	return true
}
