package kotlin

import (
	"cmp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

func (w *walker) class(n *cst.Node) {
	name, body := w.bare(n.Find("type_identifier")), n.Find("class_body", "enum_class_body")
	at := cmp.Or(name, n.Find("companion"))
	if at == nil {
		w.Children(n)
		return
	}
	kind := graph.KindClass
	if n.Has("interface") {
		kind = graph.KindInterface
	} else if n.Has("enum") {
		kind = graph.KindEnum
	}
	d := w.describe(kind, at, n, body)
	if name == nil {
		d.Name = "Companion"
	}
	id := w.declare(d, n)
	if outer := w.companion; n.Is("companion_object") {
		w.companion = id
		defer func() { w.companion = outer }()
	}
	w.Open(syntax.BlockScope)
	defer w.Close()
	w.typeParameters(n, true)
	w.inClass(id, func() {
		w.primaryConstructor(n, body)
		w.initializer(func() { w.bases(id, n) })
		w.declarations(body)
	})
}

func (w *walker) inClass(id syntax.DeclID, walk func()) {
	outer := w.self
	w.InClass(id, func() {
		w.self = w.This()
		w.labels[w.Decl(id).Name] = w.self
		walk()
	})
	w.self = outer
}

// bases walks the supertypes, whose names are looked up outside the class.
func (w *walker) bases(id syntax.DeclID, n *cst.Node) {
	for _, specifier := range n.All("delegation_specifier") {
		named := cmp.Or(specifier.Find("constructor_invocation", "explicit_delegation"), specifier)
		var base syntax.ExprID
		w.Inside(w.Decl(id).Parent, func() {
			base = w.walk(named.At(0))
			w.AddBase(id, base, graph.UseExtends)
		})
		if named.Has("value_arguments") {
			w.arguments(named, w.Head(base), 0)
		} else {
			w.walk(named.At(1))
		}
	}
}

// primaryConstructor declares the properties among the parameters, which become the class's labels. The
// constructor is a symbol only beside secondary ones: else the class stands for it.
func (w *walker) primaryConstructor(class, body *cst.Node) {
	n := class.Find("primary_constructor")
	var taken syntax.ParamList
	for _, parameter := range n.All() {
		name := w.bare(parameter.Find("simple_identifier"))
		if !parameter.Is("class_parameter") || name == nil {
			w.walk(parameter)
			continue
		}
		value, variadic := w.walk(after(parameter, ":")), w.modifiers(parameter)["vararg"]
		addParam(&taken, value, parameter.Has("="), variadic)
		w.initializer(func() { w.walk(after(parameter, "=")) })
		if variadic {
			value = w.Op(syntax.List, value)
		}
		if parameter.Has("binding_pattern_kind") {
			w.SetType(w.declare(w.describe(graph.KindProperty, name, parameter, nil), parameter), value)
			w.Decl(w.Class).Labels = append(w.Decl(w.Class).Labels, w.Str(name))
		} else {
			w.passed[w.Class] = append(w.passed[w.Class], passed{name, value})
		}
	}
	if n != nil && body.Has("secondary_constructor") {
		d := w.describe(graph.KindConstructor, n, n, nil)
		d.Name, d.Doc = w.Decl(w.Class).Name, ""
		d.Signature = d.Name + w.Signature(n.Start, n.End)
		d.ParamList, d.Pos = taken, cmp.Or(n.Find("constructor"), n).Start
		w.Add(d)
	}
}

// initializer runs walk where the primary constructor's plain parameters are in scope.
func (w *walker) initializer(walk func()) {
	w.Open(syntax.BlockScope)
	defer w.Close()
	for _, parameter := range w.passed[w.Class] {
		w.local(parameter.name, parameter.value)
	}
	walk()
}

func (w *walker) constructor(n *cst.Node) {
	word := n.Find("constructor")
	if word == nil || w.Class == 0 {
		w.Children(n)
		return
	}
	list := n.Find("function_value_parameters")
	d := w.describe(graph.KindConstructor, word, n, nil)
	d.Name, d.Signature = w.Decl(w.Class).Name, w.Signature(word.Start, cmp.Or(list, word).End)
	id := w.declare(d, n)
	w.InFunction(id, func() {
		taken := w.parameters(list)
		w.Decl(id).ParamList = taken
		if call := n.Find("constructor_delegation_call"); call != nil {
			var callee syntax.ExprID
			if call.Has("this") {
				callee = w.Declared(w.Class)
			}
			w.Delegate(call.Find("this", "super"), call.End, w.arguments(call, callee, 0))
		}
		w.walk(n.Find("statements"))
	})
}

// objectLiteral declares a class that is named after its first base.
func (w *walker) objectLiteral(n *cst.Node) syntax.ExprID {
	body, name := cmp.Or(n.Find("class_body"), n), "object"
	first := n.Find("delegation_specifier")
	if base := cmp.Or(first.Find("user_type"), first.At(0).Find("user_type")).Last("type_identifier"); base != nil {
		name = "object " + w.Str(base)
	}
	id := w.Declare(syntax.Decl{
		Name: name, Kind: graph.KindClass, Pos: n.Start, Start: n.Start, End: n.End, Signature: w.Signature(n.Start, body.Start),
	})
	w.bases(id, n)
	w.inClass(id, func() { w.declarations(n.Find("class_body")) })
	return w.Op(syntax.Instance, w.Declared(id))
}

func (w *walker) enumEntry(n *cst.Node) {
	name, body := w.bare(n.Find("simple_identifier")), n.Find("class_body")
	if name == nil || w.Class == 0 {
		return
	}
	d := w.describe(graph.KindConstant, name, n, body)
	d.Type, d.Flags = w.This(), d.Flags|graph.Static
	id := w.declare(d, n)
	class := w.Declared(w.Class)
	w.Inside(id, func() { w.arguments(n, class, 0) })
	if body != nil {
		base := w.Mark(w.Own(name), graph.UseExtends, syntax.Silent)
		w.Decl(id).Bases = []syntax.ExprID{base}
		w.inClass(id, func() { w.declarations(body) })
	}
}

func (w *walker) typeAlias(n *cst.Node) {
	name := w.bare(n.Find("type_identifier"))
	if name == nil {
		return
	}
	d := w.describe(graph.KindType, name, n, nil)
	d.Alias = true
	id := w.declare(d, n)
	w.InFunction(id, func() {
		w.typeParameters(n, true)
		w.SetType(id, w.walk(after(n, "=")))
	})
}

func (w *walker) typeParameters(n *cst.Node, ofType bool) {
	for i, parameter := range n.Find("type_parameters").All() {
		value := w.TypeParam(i, ofType, w.walk(after(parameter, ":")))
		w.Bind(w.Str(parameter.Find("type_identifier")), syntax.Binding{Value: value, Space: syntax.TypeSpace})
	}
	if !ofType {
		w.Decl(w.Current()).Arity = uint8(len(n.Find("type_parameters").All()))
	}
	w.walk(n.Find("type_constraints"))
}
