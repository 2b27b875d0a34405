package clang

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// A declarator is a name and what is written around it.
type declarator struct {
	name     *cst.Node // nil if it has none
	value    *cst.Node // its initializer
	function *cst.Node // the node with the parameters, if it is a function or points to one
	indirect bool      // it only points to that function
	marks    string    // a "*" for each pointer or array, and the marks of a reference
	sizes    []*cst.Node
}

func unwrap(n *cst.Node) (d declarator) {
	for n != nil {
		switch strings.TrimPrefix(n.Kind, "abstract_") {
		case "init_declarator":
			d.value = n.Get("value")
		case "function_declarator":
			d.function, d.indirect = n, false
		case "pointer_declarator", "array_declarator":
			d.marks, d.indirect, d.sizes = d.marks+"*", d.function != nil, append(d.sizes, n.Get("size"))
		case "reference_declarator":
			d.marks += n.Kids[0].Kind
		case "parenthesized_declarator", "attributed_declarator", "variadic_declarator":
		case "operator_cast":
			d.function = unwrap(n.Get("declarator")).function
			d.name = &cst.Node{Start: n.Start, End: cmp.Or(n.Get("type"), n).End}
			return d
		default:
			d.name = n
			return d
		}
		n = cmp.Or(n.Get("declarator"), n.At(0))
		if n.Is("parameter_list", "type_qualifier", "number_literal") {
			break
		}
	}
	return d
}

// shaped walks the rest of a variable's declarator, and returns the variable's value.
// Pointers and arrays count as what they hold.
func (w *walker) shaped(d declarator, of syntax.ExprID) syntax.ExprID {
	for _, size := range d.sizes {
		w.walk(size)
	}
	if d.function != nil {
		w.Block(d.function.Get("parameters"))
		return w.Op(syntax.Func, of)
	}
	if d.marks != "" && w.Exprs[of].Op == syntax.Builtin {
		return 0 // a string or a buffer, and no number
	}
	return of
}

func (w *walker) declaration(n *cst.Node) {
	local := w.Current() != 0 && !w.InClassBody()
	if named := unwrap(n.Get("declarator")); named.name != nil && named.function != nil && !named.indirect && (!local || n.Get("body") != nil) {
		w.function(n, named)
		return
	}
	if of := n.Get("type"); n.Get("declarator") == nil && of != nil {
		of.Comment = n.Comment
	}
	of := w.typ(n.Get("type"))
	for _, kid := range n.All() {
		switch named := unwrap(kid); {
		case kid.Field == "type":
		case kid.Field != "declarator":
			if kid.Field != "value" {
				w.walk(kid)
			}
		case named.name == nil:
		case local:
			named.value = cmp.Or(named.value, n.Get("value"))
			w.local(named, of)
		default:
			w.variable(n, named, of)
		}
	}
}

func (w *walker) local(d declarator, of syntax.ExprID) {
	if d.function != nil && !d.indirect { // T x(a), which the grammar takes for a prototype
		if w.dialect == plainC {
			return
		}
		d.value, d.function = d.function.Get("parameters"), nil
	}
	value := w.shaped(d, of)
	value = cmp.Or(value, w.Op(syntax.Same, w.initializer(d, of)))
	if !d.name.Is("structured_binding_declarator") {
		w.Local(d.name, value)
	}
	for _, part := range d.name.All() {
		w.Local(part, 0)
	}
}

// initializer walks what a variable starts with. In C++ that may call a constructor.
func (w *walker) initializer(d declarator, of syntax.ExprID) syntax.ExprID {
	switch {
	case d.value.Is("argument_list", "parameter_list") && d.marks == "":
		return w.CallWith(of, d.value.End, cst.Each(d.value, w.argument))
	case d.value.Is("initializer_list"):
		return w.braces(d.value, of)
	}
	return w.walk(d.value)
}

func (w *walker) variable(n *cst.Node, named declarator, of syntax.ExprID) {
	owner, name, qualifiers := w.qualified(named.name)
	if name == nil || name.Start == name.End {
		return
	}
	words := w.Words(n, "storage_class_specifier", "type_qualifier")
	d, _ := w.describe(graph.KindVariable, name, n, nil)
	if words["constexpr"] || words["const"] && named.marks == "" && (words["static"] || !w.InClassBody()) {
		d.Kind = graph.KindConstant
	} else if w.InClassBody() {
		d.Kind = graph.KindField
	}
	d.Sealed, d.Type = true, w.shaped(named, of)
	d.Flags = cst.Flag(words["static"] && w.InClassBody(), graph.Static)
	d.Forward = words["extern"] && named.value == nil || d.Flags&graph.Static != 0
	if d.Forward || !w.InClassBody() && !words["static"] {
		d.Identity = w.identity(&d, qualifiers, "variable")
	}
	if owner != 0 {
		d.Owner, d.Qualified = owner, joined(qualifiers, d.Name)
	}
	id := w.add(d, words["static"] && !w.header)
	w.Inside(id, func() { w.SetType(id, w.initializer(named, of)) })
}

func (w *walker) function(n *cst.Node, named declarator) {
	owner, name, qualifiers := w.qualified(named.name)
	if name == nil || name.Start == name.End {
		return
	}
	body, static := cmp.Or(n.Get("body"), n.Find("try_statement")), w.Words(n, "storage_class_specifier")["static"]
	d, template := w.describe(graph.KindFunction, name, n, cmp.Or(n.Find("field_initializer_list"), body))
	if body == nil {
		d.Signature, d.Forward = w.Signature(d.Start, d.End), !n.Has("default_method_clause", "delete_method_clause")
	}
	if w.InClassBody() || owner != 0 {
		d.Kind, d.Flags = graph.KindMethod, cst.Flag(static, graph.Static)|cst.Flag(n.Has("pure_virtual_clause"), graph.Abstract)
		d.Sealed = !n.Has("virtual") && !named.function.Has("virtual_specifier")
		if n.Get("type") == nil && name.Is("identifier", "field_identifier") {
			d.Kind = graph.KindConstructor
		}
	}
	if owner != 0 {
		d.Owner, d.Qualified = owner, joined(qualifiers, d.Name)
	}
	d.Identity = w.identity(&d, qualifiers, w.parameterKey(named.function))
	internal := static && d.Kind == graph.KindFunction && !w.header
	if d.Identity != "" && (internal || w.hidden) {
		d.Identity += w.path
	}
	id := w.add(d, internal)
	w.InFunction(id, func() {
		w.typeParameters(template, false)
		result := w.typ(cmp.Or(named.function.Find("trailing_return_type").At(0), n.Get("type")))
		w.SetType(id, w.shaped(declarator{marks: named.marks}, result))
		w.parameters(id, named.function.Get("parameters"))
		w.Children(n.Find("field_initializer_list"))
		w.walk(body)
	})
}

func (w *walker) parameters(id syntax.DeclID, list *cst.Node) {
	for _, parameter := range list.All() {
		if w.Str(parameter) == "void" {
			continue
		}
		value := w.code(parameter)
		w.Decl(id).AddParam(value, parameter.Is("optional_parameter_declaration"), strings.HasPrefix(parameter.Kind, "variadic"))
	}
	if list.Has("...") {
		w.Decl(id).AddParam(0, false, true)
	}
}

// parameterKey spells a function's parameters as its prototype and its definition both do.
func (w *walker) parameterKey(function *cst.Node) string {
	var key strings.Builder
	for _, parameter := range function.Get("parameters").All() {
		of, marks := parameter.Get("type"), unwrap(parameter.Get("declarator")).marks
		if of == nil || w.Str(parameter) == "void" {
			continue
		}
		for of.Get("name") != nil {
			of = of.Get("name")
		}
		fmt.Fprint(&key, w.Str(of), marks, strings.Contains(marks, "&") && parameter.Has("type_qualifier"), ",")
	}
	return key.String() + w.Str(function.Find("type_qualifier")) + w.Str(function.Find("ref_qualifier"))
}
