package java

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

func (w *walker) expression(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "identifier":
		return w.Ident(n)
	case "this":
		return w.This()
	case "super":
		return w.Mark(w.Super(n), graph.UseRead, syntax.Silent)
	case "field_access", "scoped_identifier":
		owner, name := w.walk(n.At(0)), cmp.Or(n.Get("field"), n.Get("name"))
		if name.Is("this") {
			return w.Op(syntax.Same, w.Op(syntax.Instance, owner))
		}
		return w.Member(owner, name)
	case "method_invocation":
		callee := w.callee(n)
		return w.CallWith(callee, n.End, w.arguments(callee, n.Get("arguments")))
	case "explicit_constructor_invocation":
		w.walk(n.Get("object"))
		w.Delegate(n.Get("constructor"), n.End, cst.Each(n.Get("arguments"), w.walk))
	case "object_creation_expression":
		return w.creation(n)
	case "method_reference":
		if owner := w.walk(n.At(0)); n.Has("new") {
			w.Mark(owner, graph.UseValue, 0)
		} else {
			w.Mark(w.Member(owner, n.Kids[len(n.Kids)-1]), graph.UseValue, 0)
		}
	case "marker_annotation", "annotation":
		w.Named(w.walk(n.Get("name")))
		w.walk(n.Get("arguments"))
	case "element_value_pair":
		w.Member(0, n.Get("key"))
		w.walk(n.Get("value"))
	case "assignment_expression":
		w.walk(n.Get("right"))
		return w.Op(syntax.Same, w.Mark(w.walk(n.Get("left")), graph.UseWrite, 0))
	case "update_expression":
		return w.Op(syntax.Same, w.Mark(w.walk(n.At(0)), graph.UseWrite, 0))
	case "lambda_expression":
		w.lambda(n, 0)
	case "instanceof_expression", "type_pattern", "record_pattern_component":
		w.typeTest(n)
	case "cast_expression":
		w.walk(n.Get("value"))
		return w.Op(syntax.Same, w.walk(n.Get("type")))
	case "parenthesized_expression", "unary_expression":
		return w.Op(syntax.Same, w.Children(n))
	case "ternary_expression":
		w.walk(n.Get("condition"))
		return w.Op(syntax.Same, cmp.Or(w.walk(n.Get("consequence")), w.walk(n.Get("alternative"))))
	case "binary_expression":
		return w.binary(n)
	case "array_access":
		w.walk(n.Get("index"))
		return w.Op(syntax.Index, w.Op(syntax.Same, w.walk(n.Get("array"))))
	case "array_creation_expression":
		return w.Op(syntax.List, cmp.Or(cst.Each(n, w.walk)...))
	case "class_literal":
		return w.Apply(w.Builtin("Class"), cst.Each(n, w.walk))
	default:
		return w.typeOrLiteral(n)
	}
	return 0
}

func (w *walker) callee(n *cst.Node) syntax.ExprID {
	w.walk(n.Get("type_arguments"))
	if object := n.Get("object"); object != nil {
		return w.Member(w.walk(object), n.Get("name"))
	}
	return w.Mark(w.Ident(n.Get("name")), graph.UseRead, syntax.NotLocal)
}

func (w *walker) creation(n *cst.Node) syntax.ExprID {
	if outer := n.At(0); outer != nil && outer.Start == n.Start { // outer.new Inner()
		w.walk(outer)
	}
	class, arguments := w.walk(n.Get("type")), n.Get("arguments")
	w.CallWith(class, cmp.Or(arguments, n).End, w.arguments(class, arguments))
	if body := n.Find("class_body"); body != nil {
		return w.anonymous(class, body)
	}
	return w.Op(syntax.Same, class)
}

// arguments walks those of a call, and tells each lambda what the callee takes in its place.
func (w *walker) arguments(callee syntax.ExprID, list *cst.Node) (values []syntax.ExprID) {
	for i, n := range list.All() {
		if values = append(values, 0); n.Is("lambda_expression") {
			w.lambda(n, w.Expected(callee, i))
		} else {
			values[i] = w.walk(n)
		}
	}
	return values
}

// lambda walks one that stands for a function. As in Kotlin, input 0 of that is its receiver.
func (w *walker) lambda(n *cst.Node, function syntax.ExprID) {
	w.Open(syntax.BlockScope)
	defer w.Close()
	if parameters := n.Get("parameters"); parameters.Is("identifier") {
		w.Local(parameters, w.Input(function, 1))
	}
	for i, parameter := range n.Get("parameters").All() {
		if parameter.Is("identifier") {
			w.Local(parameter, w.Input(function, 1+i))
		} else {
			w.parameter(parameter)
		}
	}
	w.walk(n.Get("body"))
}

// typeTest walks a test for a type, which may bind a name to the value.
func (w *walker) typeTest(n *cst.Node) {
	var value syntax.ExprID
	for _, kid := range n.All() {
		if kid.Is("identifier") && kid.Field != "left" {
			w.Local(kid, value)
		} else {
			value = w.walk(kid)
		}
	}
}

func (w *walker) binary(n *cst.Node) syntax.ExprID {
	left, right := w.walk(n.Get("left")), w.walk(n.Get("right"))
	switch {
	case n.Has("==", "!=", "<", ">", "<=", ">=", "&&", "||"):
		return w.Builtin("boolean")
	case w.Exprs[right].Op == syntax.Builtin && w.Modules[w.Exprs[right].X] == "String":
		return right
	case w.Exprs[left].Op == syntax.Builtin && w.Modules[w.Exprs[left].X] == "char": // a number or a string, and never a char
		return 0
	case w.Exprs[left].Op == syntax.Builtin:
		return left
	}
	return w.Op(syntax.Same, left)
}

// typeOrLiteral returns a value of a type, or of a literal's. Any other node is only walked.
func (w *walker) typeOrLiteral(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "type_identifier":
		return w.Named(w.Ident(n))
	case "scoped_type_identifier":
		return w.Named(w.Member(w.walk(n.At(0)), n.Kids[len(n.Kids)-1]))
	case "generic_type":
		return w.Apply(w.walk(n.At(0)), cst.Each(n.Find("type_arguments"), w.walk))
	case "array_type":
		return w.Op(syntax.List, w.walk(n.Get("element")))
	case "annotated_type", "wildcard", "catch_type":
		return w.Children(n)
	case "integral_type", "floating_point_type", "boolean_type":
		return w.Builtin(w.Str(n))
	case "string_literal":
		return w.Builtin("String")
	case "character_literal":
		return w.Builtin("char")
	case "true", "false":
		return w.Builtin("boolean")
	case "decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal":
		return w.number(n, "lL", "long", "int")
	case "decimal_floating_point_literal":
		return w.number(n, "fF", "float", "double")
	}
	w.Children(n)
	return 0
}

func (w *walker) number(n *cst.Node, suffixes, suffixed, plain string) syntax.ExprID {
	if strings.ContainsAny(w.Text[max(n.End-1, n.Start):n.End], suffixes) {
		return w.Builtin(suffixed)
	}
	return w.Builtin(plain)
}
