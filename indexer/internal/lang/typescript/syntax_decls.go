package typescript

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// declaration walks n if it is one. Whole is n with any export or declare
// keyword before it.
func (w *walker) declaration(n, whole *cst.Node) bool {
	name := n.Get("name")
	if name != nil && n.Is("class_declaration", "abstract_class_declaration", "interface_declaration", "enum_declaration") {
		if earlier := w.Bound(w.Str(name)); earlier != nil && earlier.Decl != 0 {
			defer w.merge(earlier.Decl, syntax.DeclID(len(w.Decls)))
		}
	}
	switch {
	case n.Is("lexical_declaration", "variable_declaration"):
		exported := w.exported
		for _, declarator := range n.All() {
			w.exported = exported
			w.variable(declarator, n, whole)
		}
	case n.Is("ambient_declaration"):
		for _, kid := range n.All() {
			if !w.declaration(kid, whole) {
				w.Children(kid) // declare global { … }
			}
		}
	case name == nil:
		return false
	case n.Is("function_declaration", "generator_function_declaration", "function_signature"):
		earlier := w.Bound(w.Str(name))
		id := w.declareName(w.NewDecl(graph.KindFunction, name, whole, n.Get("body")), syntax.ValueSpace)
		if earlier != nil && earlier.Decl != 0 && w.Decl(earlier.Decl).Kind == graph.KindFunction {
			w.overload(earlier.Decl, id, n)
		}
		w.function(n, id, frame{})
		if n.Is("function_signature") {
			w.Decl(id).Flags |= graph.Abstract
		}
	case n.Is("class_declaration", "abstract_class_declaration"):
		w.classBody(n, w.declareName(w.NewDecl(graph.KindClass, name, whole, n.Get("body")), syntax.AnySpace))
	case n.Is("interface_declaration"):
		w.interfaceBody(n, w.declareName(w.NewDecl(graph.KindInterface, name, whole, n.Get("body")), syntax.TypeSpace))
	case n.Is("type_alias_declaration"):
		w.aliasBody(n, w.declareName(w.NewDecl(graph.KindType, name, whole, nil), syntax.TypeSpace))
	case n.Is("enum_declaration"):
		w.enumBody(n.Get("body"), w.declareName(w.NewDecl(graph.KindEnum, name, whole, n.Get("body")), syntax.AnySpace))
	case n.Is("internal_module", "module"):
		w.namespace(n, whole)
	default:
		return false
	}
	return true
}

// declareName declares a symbol, binds its name, and exports it if it is marked so.
func (w *walker) declareName(d syntax.Decl, space syntax.Space) syntax.DeclID {
	d.Member = !w.local && w.Decl(w.Current()).Kind == graph.KindModule
	d.Flags |= cst.Flag(w.exported, graph.Exported)
	id := w.Declare(d)
	w.Bind(d.Name, syntax.Binding{Decl: id, Space: space})
	if w.exported && w.AtTop() {
		w.Export(d.Name, w.Declared(id))
	}
	w.exported = false
	return id
}

// overload makes one symbol of a signature and what follows it, or of a getter
// and a setter. The symbol stands where the body is.
func (w *walker) overload(earlier, later syntax.DeclID, n *cst.Node) {
	earlier = w.Whole(earlier)
	switch first := w.Decl(earlier); {
	case first.Flags&graph.Abstract != 0 && n.Get("body") != nil:
		first.PartOf = later
	case first.Flags&graph.Abstract != 0 || first.Kind == graph.KindProperty:
		w.Decl(later).PartOf = earlier
	}
}

// merge makes one symbol of two interfaces or enums of one name, or of a class
// and an interface. The symbol stands at the class, else at the first.
func (w *walker) merge(whole, part syntax.DeclID) {
	whole = w.Whole(whole)
	if w.Decl(part).Kind == graph.KindClass {
		whole, part = part, whole
	}
	to, from := w.Decl(whole), w.Decl(part)
	extendsClass := to.Kind == graph.KindClass && from.Kind == graph.KindInterface
	if extendsClass || to.Kind == from.Kind && to.Kind != graph.KindClass {
		from.PartOf, to.Bases = whole, append(to.Bases, from.Bases...)
	}
}

func (w *walker) namespace(n, whole *cst.Node) {
	d := w.NewDecl(graph.KindModule, n.Get("name"), whole, n.Get("body"))
	d.Name = strings.Trim(d.Name, `"'`)
	var id syntax.DeclID
	if w.Bound(d.Name) == nil {
		id = w.declareName(d, syntax.AnySpace)
	} else if id, w.exported = w.Declare(d), false; w.Bound(d.Name).Decl != 0 {
		w.Decl(id).PartOf = w.Bound(d.Name).Decl // it adds members to a function, a class or itself
	}
	w.Open(syntax.FunctionScope)
	w.Inside(id, func() { w.Children(n.Get("body")) })
	w.Close()
}

func isFunction(n *cst.Node) bool {
	return n.Is("arrow_function", "function_expression", "function", "generator_function")
}

func (w *walker) variable(n, statement, whole *cst.Node) {
	name, value := n.Get("name"), n.Get("value")
	if name == nil {
		return
	}
	if statement.At(1) != nil { // one of several
		whole = n
	}
	if !w.exported && w.isRequired(value) {
		w.pattern(name, w.Mark(w.walk(value), graph.UseImport, 0), w.bindAlias)
		w.markImports(name)
		return
	}
	kind := graph.KindVariable
	if statement.Has("const") {
		kind = graph.KindConstant
	}
	inner := unwrap(value)
	if name.Is("identifier") && w.isCallback(inner) {
		w.callback(name, whole, n.Get("type"), inner)
		return
	}
	if name.Is("identifier") && (!w.local || isFunction(inner) || inner.Is("class") || w.hasMethods(inner)) {
		w.define(w.declareName(w.valueDecl(kind, name, whole, value), syntax.ValueSpace), n.Get("type"), value, frame{})
		return
	}
	exported := w.exported
	w.exported = false
	known := w.typed(n.Get("type"), value)
	w.pattern(name, known, func(name *cst.Node, value syntax.ExprID) {
		switch {
		case !w.local:
			d := w.NewDecl(kind, name, whole, nil)
			d.Type, w.exported = value, exported
			w.declareName(d, syntax.ValueSpace)
		case statement.Has("var"):
			w.Hoist(w.Str(name), syntax.Binding{Value: value, Pos: name.Start, Space: syntax.ValueSpace})
		default:
			w.bindLocal(name, value)
		}
	})
}

// typed walks a declared type and a value, and returns the better of the two.
func (w *walker) typed(annotation, value *cst.Node) syntax.ExprID {
	return w.Typed(w.walk(annotation), w.walk(value))
}

// valueDecl describes a name that is given a value. A function or class makes
// it one, whatever keyword declares it.
func (w *walker) valueDecl(kind graph.Kind, name, whole, value *cst.Node) syntax.Decl {
	var body *cst.Node
	switch value = unwrap(value); {
	case isFunction(value) && kind == graph.KindField:
		kind, body = graph.KindMethod, value.Get("body")
	case isFunction(value):
		kind, body = graph.KindFunction, value.Get("body")
	case value.Is("class"):
		kind, body = graph.KindClass, value.Get("body")
	}
	d := w.NewDecl(kind, name, whole, body)
	d.Signature = strings.TrimSuffix(d.Signature, " =")
	return d
}

// define walks the type and value of a declaration made by [walker.valueDecl].
func (w *walker) define(id syntax.DeclID, annotation, value *cst.Node, in frame) {
	w.Inside(id, func() {
		inner := unwrap(value)
		var declared syntax.ExprID
		if w.Decl(id).Kind.Callable() || value != nil {
			declared = w.walk(annotation)
		} else {
			declared = w.typeWithMembers(annotation)
		}
		switch {
		case isFunction(inner):
			w.wrappers(value)
			w.SetType(id, w.Op(syntax.Call, w.Op(syntax.Same, declared)))
			w.function(inner, id, in)
		case inner.Is("class"):
			w.wrappers(value)
			w.classBody(inner, id)
		case inner.Is("object"):
			w.Store(w.Declared(id), w.Holding(0, w.objectMembers(value, declared)...))
		default:
			w.SetType(id, w.Typed(declared, w.walk(value)))
		}
	})
}

// function walks anything that has parameters, and returns its result. The id
// is zero if it is no symbol.
func (w *walker) function(n *cst.Node, id syntax.DeclID, in frame) syntax.ExprID {
	result, inputs := w.signature(n, id, in)
	if id != 0 && slices.ContainsFunc(inputs, func(value syntax.ExprID) bool { return value != 0 }) {
		w.Decl(id).Params = inputs
	}
	return result
}

// signature is [walker.function], and also returns the values of the parameters.
func (w *walker) signature(n *cst.Node, id syntax.DeclID, in frame) (result syntax.ExprID, inputs []syntax.ExprID) {
	var expected syntax.ExprID
	if w.passed.literal == n {
		expected = w.passed.expected
	}
	outer, exported := w.frame, w.exported
	if n.Is("arrow_function") && in.this == 0 {
		in = outer
	}
	w.frame, w.exported = frame{this: in.this, class: in.class, result: &result, named: id != 0, local: true}, false
	w.Open(syntax.FunctionScope)
	walk := func() {
		if name := n.Get("name"); name != nil && isFunction(n) {
			w.Bind(w.Str(name), syntax.Binding{Decl: id, Space: syntax.ValueSpace})
		}
		w.typeParameters(n, false)
		if only := n.Get("parameter"); only != nil {
			w.takes(only, w.Input(expected, 0))
		}
		for _, parameter := range n.Get("parameters").All() {
			if value := w.parameter(parameter, w.Input(expected, len(inputs))); !parameter.Get("pattern").Is("this") {
				inputs = append(inputs, value)
			}
		}
		result = w.walk(n.Get("return_type"))
		if body := n.Get("body"); body.Is("statement_block") {
			w.Children(body)
		} else if body != nil {
			w.returned(body)
		}
	}
	w.Routine(syntax.Routine{Decl: id}, func() { w.Inside(cmp.Or(id, w.Current()), walk) })
	w.SetType(id, result)
	w.Close()
	w.frame, w.exported = outer, exported
	return result, inputs
}

// parameter returns the value of one, which is the given one unless it says otherwise.
func (w *walker) parameter(n *cst.Node, given syntax.ExprID) syntax.ExprID {
	w.decorators(n)
	name := n.Get("pattern")
	value := w.typed(n.Get("type"), n.Get("value"))
	if !n.Has("type_annotation") {
		value = cmp.Or(value, given)
	}
	w.takes(name, value)
	if name.Is("this") {
		w.this = value
	}
	if name.Is("identifier") && w.class != 0 && n.Has("accessibility_modifier", "readonly", "override_modifier") {
		d := w.NewDecl(graph.KindField, name, n, nil)
		d.Parent, d.Member, d.Type, d.Flags = w.class, true, value, w.modifiers(n)
		w.Keeps(w.Declare(d))
	}
	return value
}

func (w *walker) bindLocal(name *cst.Node, value syntax.ExprID) {
	w.Bind(w.Str(name), syntax.Binding{Value: value, Pos: name.Start, Space: syntax.ValueSpace})
}

// pattern gives each name in a pattern its part of a value.
func (w *walker) pattern(n *cst.Node, value syntax.ExprID, bind func(*cst.Node, syntax.ExprID)) {
	switch {
	case n.Is("identifier", "shorthand_property_identifier_pattern"):
		bind(n, value)
	case n.Is("assignment_pattern"):
		w.walk(n.Get("right"))
		w.pattern(n.Get("left"), value, bind)
	case n.Is("rest_pattern"):
		w.pattern(n.At(0), value, bind)
	case n.Is("array_pattern"):
		w.elements(n, value, bind)
	case n.Is("object_pattern"):
		for _, kid := range n.All() {
			key, target := kid, kid
			switch kid.Kind {
			case "pair_pattern":
				key, target = kid.Get("key"), kid.Get("value")
			case "object_assignment_pattern":
				w.walk(kid.Get("right"))
				key, target = kid.Get("left"), kid.Get("left")
			}
			part := value
			if key.Is("property_identifier", "shorthand_property_identifier_pattern") {
				part = w.Member(value, key)
			} else if key != target {
				w.walk(key)
				part = 0
			}
			w.pattern(target, part, bind)
		}
	default:
		w.Store(w.Write(n), value)
	}
}
