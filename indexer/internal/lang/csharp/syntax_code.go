package csharp

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// code walks a statement or an expression, and returns its value.
func (w *walker) code(n *cst.Node) syntax.ExprID {
	if n == nil {
		return 0
	}
	switch n.Kind {
	case "block", "for_statement", "using_statement", "catch_clause", "switch_section", "switch_expression_arm":
		w.Block(n)
	case "lambda_expression", "anonymous_method_expression":
		w.lambda(n, 0)
	case "return_statement", "arrow_expression_clause":
		w.created(n.At(0), w.result)
	case "variable_declaration":
		declared := w.typ(n.Get("type"))
		for _, declarator := range n.All("variable_declarator") {
			w.Local(declarator.Get("name"), cmp.Or(declared, w.created(declarator.At(1), declared)))
		}
	case "parameter", "declaration_expression", "declaration_pattern", "catch_declaration":
		value := w.typ(n.Get("type"))
		w.Local(n.Get("name"), value)
		return value
	case "recursive_pattern":
		w.propertyPattern(n)
	case "foreach_statement":
		w.Open(syntax.BlockScope)
		w.Local(n.Get("left"), cmp.Or(w.typ(n.Get("type")), w.Op(syntax.Each, w.CallImplicitly(w.walk(n.Get("right")), n.Start, "GetEnumerator"))))
		w.walk(n.Get("body"))
		w.Close()
	case "attribute":
		w.Mark(w.typ(n.Get("name")), graph.UseType, 0)
		w.walk(n.Find("attribute_argument_list"))
	case "constructor_initializer":
		w.Delegate(n.Find("base", "this"), n.End, cst.Each(n.Find("argument_list"), w.walk))
	default:
		return w.expression(n)
	}
	return 0
}

func (w *walker) expression(n *cst.Node) syntax.ExprID {
	if n.Is("parenthesized_expression", "tuple_expression", "integer_literal") && strings.HasPrefix(w.Str(n), "[") { // see mend
		w.Children(n)
		return w.Op(syntax.List, 0)
	}
	switch n.Kind {
	case "identifier":
		return w.Ident(n)
	case "generic_name":
		return w.generic(w.Ident(n.At(0)), n)
	case "alias_qualified_name":
		return w.Mark(w.code(n.Get("name")), graph.UseRead, syntax.Global)
	case "this":
		return w.This()
	case "base":
		return w.Super(n)
	case "member_access_expression", "qualified_name":
		return w.selected(w.code(cmp.Or(n.Get("expression"), n.Get("qualifier"))), n.Get("name"))
	case "conditional_access_expression":
		return w.selected(w.code(n.Get("condition")), n.Find("member_binding_expression").Get("name"))
	case "invocation_expression":
		return w.call(n)
	case "argument":
		if value := w.walk(n.Kids[len(n.Kids)-1]); n.Get("name") == nil { // a named one's place tells nothing
			return value
		}
	case "anonymous_object_creation_expression":
		for i, kid := range n.Kids {
			if kid.Named && (i+1 == len(n.Kids) || !n.Kids[i+1].Is("=")) { // else it names a member
				w.walk(kid)
			}
		}
	case "object_creation_expression", "implicit_object_creation_expression":
		return w.created(n, 0)
	case "with_expression":
		value := w.Op(syntax.Same, w.walk(n.At(0)))
		for _, part := range n.All("with_initializer") {
			w.Mark(w.Member(value, part.At(0)), graph.UseWrite, 0)
			w.walk(part.At(1))
		}
		return value
	case "assignment_expression":
		w.Write(n.Get("left"))
		w.walk(n.Get("right"))
	case "conditional_expression":
		w.walk(n.Get("condition"))
		return w.Union(w.walk(n.Get("consequence")), w.walk(n.Get("alternative")))
	case "binary_expression":
		if left, right := w.walk(n.Get("left")), w.walk(n.Get("right")); n.Has("??") {
			return w.Op(syntax.Same, cmp.Or(left, right))
		}
	case "cast_expression":
		w.walk(n.Get("value"))
		return w.Op(syntax.Same, w.typ(n.Get("type")))
	case "as_expression", "is_expression":
		w.walk(n.Get("left"))
		return w.Op(syntax.Same, w.typ(n.Get("right")))
	case "typeof_expression", "default_expression":
		w.typ(n.At(0))
	case "element_access_expression":
		w.walk(n.Get("subscript"))
		return w.Op(syntax.Index, w.Op(syntax.Same, w.code(n.Get("expression"))))
	case "await_expression":
		return w.Op(syntax.Await, w.Children(n))
	case "parenthesized_expression", "postfix_unary_expression":
		return w.Op(syntax.Same, w.Children(n))
	case "predefined_type":
		return w.Builtin(w.Str(n))
	default:
		w.Children(n)
		if literals[n.Kind] != "" {
			return w.Builtin(literals[n.Kind])
		}
	}
	return 0
}

var literals = map[string]string{
	"string_literal": "string", "verbatim_string_literal": "string", "interpolated_string_expression": "string",
	"integer_literal": "int", "real_literal": "double", "boolean_literal": "bool", "character_literal": "char",
}

func (w *walker) selected(owner syntax.ExprID, name *cst.Node) syntax.ExprID {
	if name.Is("generic_name") {
		return w.generic(w.Member(owner, name.At(0)), name)
	}
	return w.Member(owner, name)
}

// created walks a value for a place of a declared type, which new() can leave out.
func (w *walker) created(n *cst.Node, declared syntax.ExprID) syntax.ExprID {
	if !n.Is("object_creation_expression", "implicit_object_creation_expression") {
		return w.walk(n)
	}
	arguments, value := cst.Each(n.Find("argument_list"), w.walk), declared
	if n.Get("type") != nil {
		value = w.typ(n.Get("type"))
		w.CallWith(value, cmp.Or(n.Find("argument_list"), n).End, arguments)
	} else if word := n.Find("new"); word != nil && declared != 0 {
		w.CallWith(w.Site(syntax.Implied, declared, word.Start, word.End), cmp.Or(n.Find("argument_list"), n).End, arguments)
	}
	for _, part := range n.Find("initializer_expression").All() {
		if name := part.Get("left"); part.Is("assignment_expression") && name.Is("identifier") {
			w.Mark(w.Member(value, name), graph.UseWrite, 0)
			part = part.Get("right")
		}
		w.walk(part)
	}
	return w.Op(syntax.Same, value)
}

// propertyPattern walks T { Name: pattern } variable.
func (w *walker) propertyPattern(n *cst.Node) {
	value := w.typ(n.Get("type"))
	for _, part := range n.Find("property_pattern_clause").All() {
		if part.At(0).Is("identifier") && part.Has(":") {
			w.Member(value, part.At(0))
		}
		w.walk(part.At(1))
	}
	w.Children(n.Find("positional_pattern_clause"))
	w.Local(n.Get("name"), value)
}

// typ returns a value of a type.
func (w *walker) typ(n *cst.Node) syntax.ExprID {
	switch {
	case n.Is("identifier", "generic_name", "qualified_name"):
		return w.delegate(n, w.Named(w.expression(n)))
	case n.Is("nullable_type", "ref_type", "pointer_type"):
		return w.typ(n.Get("type"))
	case n.Is("array_type"):
		return w.Op(syntax.List, w.typ(n.Get("type")))
	case n.Is("tuple_type"):
		return w.Tuple(cst.Each(n, func(part *cst.Node) syntax.ExprID { return w.typ(part.Get("type")) }))
	}
	return w.code(n)
}
