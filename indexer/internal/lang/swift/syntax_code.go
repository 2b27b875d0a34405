package swift

import (
	"cmp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// code walks a statement, an expression or a type, and returns its value.
func (w *walker) code(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "simple_identifier":
		if w.Str(n) == "Self" {
			return w.Op(syntax.Class, w.self())
		}
		return w.Ident(n)
	case "self_expression":
		return w.self()
	case "super_expression":
		return w.Super(n)
	case "navigation_expression":
		return w.Member(w.walk(n.At(0)), n.Get("suffix").Find("simple_identifier"))
	case "prefix_expression":
		if w.Str(n.Get("operation")) == "." { // a member of the type that is expected here
			return w.Member(0, n.Find("simple_identifier"))
		}
		w.Children(n)
	case "call_expression", "constructor_expression":
		return w.call(n)
	case "assignment":
		w.Write(n.Get("target").At(0))
		w.walk(n.Get("result"))
	case "parameter", "lambda_parameter":
		w.parameter(n)
	case "statements", "lambda_literal", "switch_entry", "catch_block":
		w.Block(n)
	case "if_statement", "while_statement":
		w.Open(syntax.BlockScope)
		w.conditions(n)
		w.Close()
	case "guard_statement":
		w.conditions(n)
	case "for_statement":
		w.Open(syntax.BlockScope)
		w.bindAll(n.Get("item"), w.Op(syntax.Each, w.walk(n.Get("collection"))), cmp.Or(n.Get("collection"), n).End)
		w.walk(n.Find("where_clause"))
		w.walk(n.Find("statements"))
		w.Close()
	case "pattern":
		w.bindAll(n, 0, n.End)
	case "try_expression", "await_expression", "as_expression", "tuple_expression":
		return w.Op(syntax.Same, w.Children(n))
	case "postfix_expression":
		return w.Op(syntax.Same, w.walk(n.At(0)))
	case "value_argument_label", "modifiers":
	default:
		return w.typ(n)
	}
	return 0
}

func (w *walker) self() syntax.ExprID { return w.Op(syntax.Same, cmp.Or(w.extended, w.This())) }

func (w *walker) typ(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "user_type":
		var value syntax.ExprID
		for part := range n.All() {
			switch {
			case part.Is("type_arguments"):
				value = w.Apply(value, cst.Each(part, w.walk))
			case w.Str(part) == "Self":
				value = w.self()
			case value == 0:
				value = w.Named(w.Ident(part))
			default:
				value = w.Named(w.Member(value, part))
			}
		}
		return value
	case "type_annotation", "optional_type", "opaque_type", "existential_type":
		return w.Children(n)
	case "array_type":
		return w.Op(syntax.List, w.Children(n))
	case "dictionary_type":
		return w.Op2(syntax.Map, w.walk(n.At(0)), w.walk(n.At(1)))
	case "function_type":
		return w.Op(syntax.Func, w.Children(n))
	case "protocol_composition_type":
		return w.Union(w.walk(n.At(0)), w.walk(n.At(1)))
	case "line_string_literal":
		w.Children(n)
		return w.Builtin("String")
	}
	w.Children(n)
	return 0
}

func (w *walker) call(n *cst.Node) syntax.ExprID {
	callee, suffix := w.walk(n.At(0)), n.At(1)
	var labels []string
	for part := range suffix.All() {
		if part.Is("lambda_literal") {
			labels = append(labels, syntax.AnyLabel)
		} else if !part.Is("value_arguments") {
			continue
		}
		for argument := range part.All() {
			if argument.Is("value_argument") {
				labels = append(labels, cmp.Or(w.Str(argument.Get("name")), "_"))
			}
		}
		w.walk(part)
	}
	if suffix.At(0).Has("[") {
		return w.Op(syntax.Index, w.Op(syntax.Same, callee))
	}
	w.Label(callee, labels)
	return w.CallWith(callee, n.End, make([]syntax.ExprID, len(labels)))
}

func (w *walker) parameter(n *cst.Node) {
	var name *cst.Node
	var value syntax.ExprID
	for kid := range n.All() {
		if kid.Is("simple_identifier") {
			name = kid
		} else {
			value = w.walk(kid)
		}
	}
	w.Local(name, value)
}

// conditions walks an if, a guard or a while, in which let binds a name to the
// value after it, or to what the name already meant.
func (w *walker) conditions(n *cst.Node) {
	for i := 0; i < len(n.Kids); i++ {
		kid := n.Kids[i]
		if kid.Field != "bound_identifier" {
			w.walk(kid)
		} else if i+2 < len(n.Kids) && n.Kids[i+1].Is("=") {
			i += 2
			w.Bind(w.Str(kid), syntax.Binding{Value: w.walk(n.Kids[i]), From: n.Kids[i].End, Space: syntax.ValueSpace})
		} else {
			w.Mark(w.Ident(kid), graph.UseRead, 0)
		}
	}
}

// bindAll binds the names of a pattern. Only a lone name gets the value.
func (w *walker) bindAll(pattern *cst.Node, value syntax.ExprID, from int32) {
	for kid := range pattern.All() {
		switch {
		case kid.Is("pattern"):
			w.bindAll(kid, 0, from)
		case !kid.Is("simple_identifier"):
			w.walk(kid)
		case pattern.Has("."): // a case of an enum
			w.Member(0, kid)
		default:
			w.Bind(w.Str(kid), syntax.Binding{Value: value, From: from, Space: syntax.ValueSpace})
		}
	}
}
