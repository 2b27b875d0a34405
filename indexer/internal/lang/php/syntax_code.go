package php

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// code walks a statement, an expression or a type, and returns its value. A
// variable's name keeps its $, so it never meets a function's.
func (w *walker) code(n *cst.Node) syntax.ExprID {
	if n == nil {
		return 0
	}
	switch n.Kind {
	case "variable_name":
		if w.Str(n) == "$this" {
			return w.This()
		}
		return w.Ident(n)
	case "name", "qualified_name", "relative_scope":
		return w.path(n)
	case "member_access_expression", "nullsafe_member_access_expression", "member_call_expression", "nullsafe_member_call_expression",
		"scoped_call_expression", "scoped_property_access_expression", "class_constant_access_expression":
		return w.called(w.member(n), n)
	case "function_call_expression":
		return w.called(w.code(n.Get("function")), n)
	case "object_creation_expression":
		return w.creation(n)
	case "argument":
		w.walk(n.Kids[len(n.Kids)-1])
	case "assignment_expression", "augmented_assignment_expression", "reference_assignment_expression":
		w.assign(n.Get("left"), cmp.Or(w.documented(n, "@var", w.Str(n.Get("left"))), w.walk(n.Get("right"))), n)
	case "simple_parameter", "variadic_parameter", "property_promotion_parameter":
		w.parameter(n, 0)
	case "anonymous_function_creation_expression", "anonymous_function", "arrow_function":
		w.Block(n)
	case "foreach_statement":
		each := w.Op(syntax.Index, w.Op(syntax.Same, w.walk(n.At(0))))
		variable := cmp.Or(n.Find("pair").At(1), n.At(1))
		w.assign(variable, cmp.Or(w.documented(n, "@var", w.Str(variable)), each), n.At(0))
		w.walk(n.Get("body"))
	case "if_statement":
		w.conditional(n)
	case "binary_expression":
		if left := w.walk(n.Get("left")); n.Has("instanceof") {
			w.class(n.Get("right"))
		} else if right := w.walk(n.Get("right")); n.Has("??") {
			return w.Op(syntax.Same, cmp.Or(left, right))
		}
	case "conditional_expression":
		tested, then := w.walk(n.Get("condition")), w.walk(n.Get("body"))
		if n.Get("body") == nil { // as in a ?: b
			then = tested
		}
		return w.Op(syntax.Same, w.Union(then, w.walk(n.Get("alternative"))))
	case "array_creation_expression":
		w.array(n)
	case "catch_clause":
		w.Local(n.Get("name"), w.walk(n.Get("type")))
		w.walk(n.Get("body"))
	case "subscript_expression":
		w.walk(n.At(1))
		return w.Op(syntax.Index, w.Op(syntax.Same, w.walk(n.At(0))))
	case "named_type", "attribute":
		w.walk(n.Get("parameters"))
		return w.class(n.At(0))
	case "union_type", "intersection_type", "type_list":
		return w.Either(n)
	case "optional_type", "parenthesized_expression", "clone_expression":
		return w.Op(syntax.Same, w.Children(n))
	default:
		w.Children(n)
	}
	return 0
}

// path adds the site of a class, function or constant.
func (w *walker) path(n *cst.Node) syntax.ExprID {
	switch text := w.Str(n); {
	case text == "self" || text == "static":
		return w.Op(syntax.Same, w.Declared(w.Class))
	case text == "parent":
		return w.Super(n)
	case strings.HasPrefix(text, `\`):
		return w.absolute("", n)
	case strings.HasPrefix(text, `namespace\`):
		return w.Ident(lastName(n))
	case n.Is("qualified_name"):
		var value syntax.ExprID
		for _, part := range n.At(0).At(0).All() {
			if value == 0 {
				value = w.Ident(part)
			} else {
				value = w.Member(value, part)
			}
		}
		return w.Member(value, lastName(n))
	}
	return w.Ident(n)
}

// class returns an instance of the class that a node names.
func (w *walker) class(n *cst.Node) syntax.ExprID {
	if !n.Is("name", "qualified_name", "relative_scope") {
		return w.walk(n)
	}
	return w.Named(w.path(n))
}

func (w *walker) member(n *cst.Node) syntax.ExprID {
	owner, name := w.walk(n.At(0)), n.At(1)
	switch {
	case name.Is("name") && w.Str(name) != "class":
		return w.Member(owner, name)
	case name.Is("variable_name") && n.Is("scoped_property_access_expression"):
		return w.Member(owner, name.At(0))
	case !name.Is("name"): // a computed name
		w.walk(name)
	default:
		w.Mark(owner, graph.UseType, 0)
	}
	return 0
}

// called marks a call, if n is one. f(...) only takes the function as a value.
func (w *walker) called(callee syntax.ExprID, n *cst.Node) syntax.ExprID {
	arguments := n.Find("arguments")
	if arguments == nil {
		return callee
	}
	if arguments.Has("variadic_placeholder") {
		return w.Mark(callee, graph.UseValue, 0)
	}
	w.Children(arguments)
	return w.Call(callee, n.End)
}

func (w *walker) creation(n *cst.Node) syntax.ExprID {
	w.Children(n.Find("arguments"))
	if body := n.Find("declaration_list"); body != nil && n.Has("class") {
		id := w.Declare(w.NewDecl(graph.KindClass, n.Find("class"), n, body))
		w.typeBody(id, n, body)
		return w.Op(syntax.Instance, w.Declared(id))
	}
	var class syntax.ExprID
	if name := n.At(0); w.Class != 0 && (w.Str(name) == "self" || w.Str(name) == "static") {
		class = w.Op(syntax.Instance, w.Own(name))
	} else {
		class = w.class(name)
	}
	w.Call(class, n.End)
	return w.Op(syntax.Same, class)
}

// assign gives a variable a value from the end of a statement on. A property
// with no declared type takes that of its first value.
func (w *walker) assign(target *cst.Node, value syntax.ExprID, statement *cst.Node) {
	if target.Is("variable_name") {
		if bound := w.Bound(w.Str(target)); bound == nil || !bound.Fixed {
			w.Bind(w.Str(target), syntax.Binding{Value: value, Pos: target.Start, From: statement.End})
		}
		return
	}
	if name := target.Get("name"); name.Is("name") && w.Str(target.Get("object")) == "$this" && w.Decl(w.Current()).Kind == graph.KindConstructor {
		d := w.NewDecl(graph.KindField, name, statement, nil)
		d.Parent, d.Type = w.Class, value
		w.Imply(d)
	}
	w.Write(target)
}
