package kotlin

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lang/java"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

func (w *walker) modifiers(n *cst.Node) map[string]bool {
	return w.Words(n.Find("modifiers"), "visibility_modifier", "member_modifier", "inheritance_modifier", "parameter_modifier",
		"property_modifier", "platform_modifier")
}

// describe returns a declaration with what its modifiers say.
func (w *walker) describe(kind graph.Kind, name, whole, body *cst.Node) syntax.Decl {
	d, is := w.NewDecl(kind, name, whole, body), w.modifiers(whole)
	d.Flags |= cst.Flag(!is["private"] && !is["internal"] && (w.Current() == 0 || w.InClassBody()), graph.Exported)
	d.Flags |= cst.Flag(is["abstract"] && !kind.IsType(), graph.Abstract)
	d.Sealed = is["private"]
	start := whole.Start
	for _, annotation := range whole.Find("modifiers").All("annotation") {
		named := w.Str(cmp.Or(annotation.Find("constructor_invocation"), annotation).Find("user_type"))
		named = named[strings.LastIndexByte(named, '.')+1:]
		d.Flags |= cst.Flag(named != "Suppress" && named != "Deprecated" && !strings.HasPrefix(named, "Jvm"), graph.Decorated)
		if kind.Callable() && slices.Contains(java.TestAnnotations, named) {
			d.Flags |= graph.Test
			w.Flags |= graph.TestFile
		}
		start = min(whole.StartAfter(annotation.End), name.Start)
	}
	d.Signature = w.SignatureFrom(start, whole, body)
	if body == nil && kind.Callable() { // its parameters may take several lines
		d.Signature = w.Signature(start, whole.End)
	}
	// What a companion has is named, and reached, as its class's.
	if outer := w.Decl(w.companion).Parent; w.InClassBody() && w.Class == w.companion && outer != 0 {
		d.Qualified, d.AlsoIn = w.Decl(outer).Qualified+"."+d.Name, w.Declared(outer)
		d.Flags |= cst.Flag(!is["override"], graph.Static)
	}
	return d
}

// declare adds a declaration, and walks its annotations.
func (w *walker) declare(d syntax.Decl, whole *cst.Node) syntax.DeclID {
	w.pairPlatforms(&d, whole)
	id := w.Add(d)
	w.Inside(id, func() { w.walk(whole.Find("modifiers")) })
	for _, annotation := range whole.Find("modifiers").All("annotation") {
		if name := w.jvmName(annotation); name != "" && d.Flags&graph.Exported != 0 {
			w.Offers = append(w.Offers, syntax.Offer{Name: name, Value: w.Declared(id), In: w.Decl(id).Parent})
		}
	}
	return id
}

// jvmName returns the name that an annotation gives its target for Java, or "".
func (w *walker) jvmName(annotation *cst.Node) string {
	if call := annotation.Find("constructor_invocation"); w.Str(call.At(0)) == "JvmName" {
		return strings.Trim(w.Str(call.At(1)), `()"`)
	}
	return ""
}

func addParam(list *syntax.ParamList, value syntax.ExprID, optional, variadic bool) {
	if list.Variadic { // those after it are named, so places tell nothing of types
		value, list.Params[len(list.Params)-1] = 0, 0
	}
	list.AddParam(value, optional, variadic)
}

// parameters binds a function's. Their modifiers and defaults stand beside them.
func (w *walker) parameters(list *cst.Node) (taken syntax.ParamList) {
	variadic := false
	for i := 0; list != nil && i < len(list.Kids); i++ {
		n := list.Kids[i]
		if !n.Is("parameter") {
			variadic = n.Is("parameter_modifiers") && w.Words(n, "parameter_modifier")["vararg"]
			w.walk(n)
			continue
		}
		value := w.walk(after(n, ":"))
		addParam(&taken, value, i+1 < len(list.Kids) && list.Kids[i+1].Is("="), variadic)
		if variadic {
			value, variadic = w.Op(syntax.List, value), false
		}
		w.local(n.At(0), value)
	}
	return taken
}

func (w *walker) function(n *cst.Node) {
	name, body, kind := w.bare(n.Find("simple_identifier")), n.Find("function_body"), graph.KindFunction
	if name == nil {
		w.Children(n)
		return
	}
	if w.InClassBody() {
		kind = graph.KindMethod
	}
	d := w.describe(kind, name, n, body)
	d.Flags |= cst.Flag(body == nil && w.Decl(w.Class).Kind == graph.KindInterface, graph.Abstract)
	id := w.declare(d, n)
	w.hideBody(body)
	w.InFunction(id, func() {
		w.typeParameters(n, false)
		defer w.receive(id, n, name)()
		taken := w.parameters(n.Find("function_value_parameters"))
		w.Decl(id).ParamList = taken
		w.SetType(id, w.walk(after(n, ":")))
		if result := w.Children(body); body.Has("=") {
			w.SetType(id, w.Op(syntax.Same, result))
		}
	})
}

// hideBody makes a block private. An expression gives a function its type, and a contract what its callers know.
func (w *walker) hideBody(body *cst.Node) {
	if text := w.Str(body); strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}") && !strings.Contains(text, "contract") {
		w.Private = append(w.Private, syntax.Span{Start: body.Start + 1, End: body.End - 1})
	}
}

// receive makes the type before an extension's name its receiver, until the result is called.
func (w *walker) receive(id syntax.DeclID, n, name *cst.Node) (restore func()) {
	outer := w.self
	if t := n.Find("user_type", "nullable_type", "parenthesized_type", "function_type"); t != nil && t.End <= name.Start {
		w.self = cmp.Or(w.walk(t), w.Op(syntax.Opaque, 0))
		w.Decl(id).Receiver, w.labels[w.Str(name)] = w.self, w.self
		w.Receivers = append(w.Receivers, syntax.Receiver{Value: w.self, Start: name.End, End: w.Decl(id).End})
	}
	return func() { w.self = outer }
}

// member declares a property of a class or a file.
func (w *walker) member(n *cst.Node, accessors []*cst.Node) {
	variable := n.Find("variable_declaration")
	name := w.bare(variable.Find("simple_identifier"))
	if name == nil {
		w.property(n)
		return
	}
	kind := graph.KindVariable
	if w.modifiers(n)["const"] {
		kind = graph.KindConstant
	} else if w.InClassBody() {
		kind = graph.KindProperty
	}
	d := w.describe(kind, name, n, nil)
	for _, accessor := range accessors {
		d.End = accessor.End
	}
	id := w.declare(d, n)
	w.InFunction(id, func() {
		w.typeParameters(n, false)
		defer w.receive(id, n, name)()
		w.initializer(func() { w.SetType(id, w.initial(n)) })
		for _, accessor := range slices.Concat(n.Kids, accessors) {
			if accessor.Is("getter", "setter") {
				w.accessor(id, accessor)
			}
		}
	})
}

func (w *walker) accessor(property syntax.DeclID, n *cst.Node) {
	w.Open(syntax.BlockScope)
	defer w.Close()
	w.Bind("field", syntax.Binding{Value: w.Decl(property).Type, Space: syntax.ValueSpace})
	w.local(n.Find("parameter_with_optional_type").At(0), w.Decl(property).Type)
	body := n.Find("function_body")
	if result := w.Children(body); n.Is("getter") && body.Has("=") {
		w.SetType(property, w.Op(syntax.Same, result))
	}
}

// initial returns a variable's declared type, or else the value that it starts with.
func (w *walker) initial(n *cst.Node) syntax.ExprID {
	declared := w.walk(after(n.Find("variable_declaration"), ":"))
	value := w.walk(after(n, "="))
	if delegate := n.Find("property_delegate").At(0); w.Str(delegate.At(0)) == "lazy" {
		value = w.walk(delegate)
	} else {
		w.walk(delegate)
	}
	return cmp.Or(declared, w.Op(syntax.Same, value))
}

// property binds a local variable from the end of its declaration.
func (w *walker) property(n *cst.Node) {
	value := w.initial(n)
	if name := w.bare(n.Find("variable_declaration").Find("simple_identifier")); name != nil {
		w.bind(w.Str(name), name.Start, n.End, value)
	}
	w.variables(n.Find("multi_variable_declaration"), 0)
}

// variables binds a variable, or each of several, to its declared type or else to a value.
func (w *walker) variables(n *cst.Node, value syntax.ExprID) {
	if n.Is("variable_declaration") {
		w.local(n.Find("simple_identifier"), cmp.Or(w.walk(after(n, ":")), value))
		return
	}
	for _, part := range n.All() {
		w.variables(part, 0)
	}
}

func (w *walker) local(name *cst.Node, value syntax.ExprID) {
	if name != nil {
		w.bind(w.Str(w.bare(name)), name.Start, name.Start, value)
	}
}

func (w *walker) bind(name string, pos, from int32, value syntax.ExprID) {
	w.locals[name] = value
	w.Bind(name, syntax.Binding{Value: value, Pos: pos, From: from, Space: syntax.ValueSpace})
}
