package typescript

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// typeNode returns a value of a type. Any other node is only walked.
func (w *walker) typeNode(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "type_identifier":
		return w.Named(w.Ident(n))
	case "nested_type_identifier":
		return w.Named(w.Member(w.walk(n.Get("module")), n.Get("name")))
	case "generic_type":
		return w.genericType(n)
	case "lookup_type":
		return w.keys(w.walk(n.At(0)), n.At(1))
	case "type_annotation", "parenthesized_type", "readonly_type":
		return w.Children(n)
	case "array_type":
		return w.Op(syntax.List, w.walk(n.At(0)))
	case "union_type", "intersection_type":
		return w.Union(w.walk(n.At(0)), w.walk(n.At(1)))
	case "function_type", "constructor_type", "construct_signature", "call_signature", "method_signature":
		result, inputs := w.signature(n, 0, frame{})
		return w.Op2(syntax.Func, w.Union(result, w.walk(n.Get("type"))), w.Tuple(inputs))
	case "type_query":
		return w.Op(syntax.Same, w.Mark(w.walk(n.At(0)), graph.UseType, 0))
	case "this_type":
		return w.Op(syntax.Same, w.this)
	case "object_type":
		return w.record(n)
	case "infer_type", "mapped_type_clause":
		w.walk(n.At(1))
		w.walk(n.At(2))
		w.Bind(w.Str(n.At(0)), syntax.Binding{Space: syntax.TypeSpace, From: n.Start})
	case "conditional_type", "index_signature":
		w.Open(syntax.BlockScope)
		for _, kid := range n.All() {
			if kid.Field != "name" {
				w.walk(kid)
			}
		}
		w.Close()
	case "required_parameter", "optional_parameter": // a named part of a tuple
		w.walk(n.Get("type"))
	default:
		w.Children(n)
	}
	return 0
}

// record walks a type literal whose members are no symbols, such as a parameter's.
func (w *walker) record(n *cst.Node) (record syntax.ExprID) {
	for _, member := range n.All() {
		name := member.Get("name")
		switch {
		case name == nil || member.Is("index_signature"):
			w.walk(member)
		case member.Is("property_signature"):
			record = w.Record(record, name.Start, name.End, w.walk(member.Get("type")))
		default:
			record = w.Record(record, name.Start, name.End, w.walk(member))
		}
	}
	return record
}

// typeWithMembers walks a type whose literals declare members of the open
// declaration, and returns what remains of it.
func (w *walker) typeWithMembers(n *cst.Node) syntax.ExprID {
	switch {
	case n.Is("type_annotation", "parenthesized_type"):
		return w.typeWithMembers(n.At(0))
	case n.Is("union_type", "intersection_type"):
		return w.Union(w.typeWithMembers(n.At(0)), w.typeWithMembers(n.At(1)))
	case n.Is("object_type"):
		w.members(n)
		return 0
	}
	return w.walk(n)
}

func (w *walker) applied(generic syntax.ExprID, arguments *cst.Node) syntax.ExprID {
	return w.Apply(generic, cst.Each(arguments, w.walk))
}

// typeParameters binds those of a type, or of a function.
func (w *walker) typeParameters(n *cst.Node, ofType bool) {
	number := syntax.ExprID(-1)
	for _, parameter := range n.Get("type_parameters").All() {
		if ofType {
			number++
		}
		bound := w.walk(parameter.Get("constraint").At(0))
		w.walk(parameter.Get("value"))
		w.Bind(w.Str(parameter.Get("name")), syntax.Binding{Value: w.Op2(syntax.Param, bound, number), Space: syntax.TypeSpace})
	}
}
