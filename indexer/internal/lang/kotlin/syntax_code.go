package kotlin

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

func (w *walker) expression(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "simple_identifier", "interpolated_identifier":
		return w.Ident(w.bare(n))
	case "this_expression":
		return cmp.Or(w.labels[w.Str(n.At(0))], w.self)
	case "super_expression":
		w.Children(n)
		return w.Mark(w.Super(n), graph.UseRead, syntax.Silent)
	case "navigation_expression", "indexing_expression", "directly_assignable_expression":
		return w.suffixed(n)
	case "call_expression":
		return w.call(n)
	case "constructor_invocation": // of an annotation
		w.arguments(n, w.Head(w.walk(n.At(0))), 0)
	case "infix_expression":
		return w.CallWith(w.Member(w.walk(n.At(0)), n.At(1)), n.End, []syntax.ExprID{w.walk(n.At(2))})
	case "callable_reference":
		return w.reference(n)
	case "assignment":
		w.walk(n.At(1))
		w.Write(n.At(0))
	case "prefix_expression", "postfix_expression":
		value := w.Children(n)
		if n.Has("++", "--") {
			w.Mark(value, graph.UseWrite, 0)
		}
		return w.Op(syntax.Same, value)
	case "as_expression", "parenthesized_expression", "control_structure_body":
		return w.Op(syntax.Same, w.Children(n))
	case "elvis_expression", "try_expression":
		return w.Op(syntax.Same, cmp.Or(cst.Each(n, w.walk)...))
	case "object_literal":
		return w.objectLiteral(n)
	case "lambda_literal":
		return w.Op(syntax.Func, w.lambda(n, 0))
	case "if_expression":
		return w.conditional(n)
	case "when_expression":
		w.when(n)
	case "for_statement", "catch_block", "anonymous_function":
		w.binder(n)
	default:
		return w.typeOrLiteral(n)
	}
	return 0
}

// suffixed walks a value and the members and indexes after it.
func (w *walker) suffixed(n *cst.Node) (value syntax.ExprID) {
	for _, kid := range n.All() {
		switch kid.Kind {
		case "navigation_suffix":
			value = w.Member(value, w.bare(kid.Find("simple_identifier")))
			if kid.Has("::") {
				w.Mark(value, graph.UseValue, 0)
			}
		case "indexing_suffix":
			w.Children(kid)
			value = w.Op(syntax.Index, w.Op(syntax.Same, value))
		default:
			value = w.walk(kid)
		}
	}
	return value
}

func (w *walker) reference(n *cst.Node) syntax.ExprID {
	owner, name := w.Ident(n.Find("type_identifier")), w.bare(n.Find("simple_identifier"))
	switch {
	case n.Has("class"):
		class := w.Apply(w.Builtin("Class"), []syntax.ExprID{w.Op(syntax.Instance, owner)})
		return w.Op(syntax.Same, class)
	case owner != 0:
		w.Mark(w.Member(owner, name), graph.UseValue, 0)
	default:
		w.Mark(w.Ident(name), graph.UseValue, 0)
	}
	return 0
}

// binder walks a construct that binds names for its body.
func (w *walker) binder(n *cst.Node) {
	w.Open(syntax.BlockScope)
	defer w.Close()
	switch n.Kind {
	case "for_statement":
		element := w.Op(syntax.Each, w.CallImplicitly(w.walk(after(n, "in")), n.Start, "iterator"))
		w.variables(n.Find("variable_declaration", "multi_variable_declaration"), element)
	case "catch_block":
		w.local(n.Find("simple_identifier"), w.walk(after(n, ":")))
	default:
		w.parameters(n.Find("function_value_parameters"))
	}
	w.walk(n.Find("control_structure_body", "statements", "function_body"))
}

func (w *walker) conditional(n *cst.Node) (value syntax.ExprID) {
	var subject *cst.Node
	var tested syntax.ExprID
	for _, kid := range n.All() {
		if kid == n.At(0) && kid.Is("check_expression") && kid.Has("is") {
			subject = kid.At(0)
			w.walk(subject)
			tested = w.walk(kid.At(1))
		} else if branch := w.narrowed(kid, subject, tested); kid != n.At(0) {
			value, subject = cmp.Or(value, branch), nil
		}
	}
	return value
}

func (w *walker) when(n *cst.Node) {
	w.Open(syntax.BlockScope)
	defer w.Close()
	head := n.Find("when_subject")
	subject := head.At(0)
	if variable := head.Find("variable_declaration"); variable != nil {
		subject = variable.At(0)
		w.property(head)
	} else {
		w.Children(head)
	}
	for _, entry := range n.All() {
		var tested syntax.ExprID
		for _, kid := range entry.All() {
			switch test := kid.Find("type_test"); {
			case entry == head:
			case !kid.Is("when_condition"):
				w.narrowed(kid, subject, tested)
			case test.Has("is") && entry.At(2) == nil:
				tested = w.Children(test)
			default:
				w.Children(kid)
			}
		}
	}
}

// narrowed walks a branch in which a local variable is known to have a type.
func (w *walker) narrowed(branch, subject *cst.Node, tested syntax.ExprID) syntax.ExprID {
	w.Open(syntax.BlockScope)
	defer w.Close()
	if _, isLocal := w.locals[w.Str(subject)]; isLocal && tested != 0 && subject.Is("simple_identifier") {
		w.local(subject, tested)
	}
	return w.walk(branch)
}

// javaName returns what Java calls one of Kotlin's basic types, or "".
func javaName(name string) string {
	switch name {
	case "Int", "Long", "Short", "Byte", "Char", "Float", "Double", "Boolean":
		return strings.ToLower(name)
	case "Any":
		return "Object"
	}
	return ""
}

// typeOrLiteral returns a value of a type, or of a literal's. Any other node is only walked.
func (w *walker) typeOrLiteral(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "user_type":
		return w.userType(n)
	case "type_identifier":
		return w.Named(w.Ident(w.bare(n)))
	case "nullable_type", "parenthesized_type", "type_projection":
		return w.Children(n)
	case "function_type":
		return w.functionType(n)
	case "parameter": // of a function type
		return w.walk(after(n, ":"))
	case "string_literal":
		w.Children(n)
		return w.Builtin("String")
	case "character_literal":
		return w.Builtin("char")
	case "long_literal":
		return w.Builtin("long")
	case "integer_literal", "hex_literal":
		return w.Builtin("int")
	case "real_literal":
		if strings.ContainsAny(w.Str(n), "fF") {
			return w.Builtin("float")
		}
		return w.Builtin("double")
	case "boolean_literal", "comparison_expression", "equality_expression", "conjunction_expression", "disjunction_expression":
		w.Children(n)
		return w.Builtin("boolean")
	}
	w.Children(n)
	return 0
}

func (w *walker) userType(n *cst.Node) (value syntax.ExprID) {
	if name := w.Str(n); javaName(name) != "" && w.Top[name] == nil {
		return w.Builtin(javaName(name))
	}
	var site syntax.ExprID
	for _, part := range n.All() {
		switch {
		case part.Is("type_arguments"):
			value = w.Apply(value, cst.Each(part, w.walk))
			continue
		case site == 0:
			site = w.Ident(w.bare(part))
		default:
			site = w.Member(site, w.bare(part))
		}
		value = w.Named(site)
	}
	return value
}
