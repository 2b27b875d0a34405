package swift

import (
	"cmp"
	"unicode"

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
		if w.Text[n.Start] == '#' { // a macro
			return 0
		}
		return w.Ident(w.unwrapped(n))
	case "attribute":
		w.attribute(n)
	case "self_expression":
		return w.self()
	case "super_expression":
		return w.Super(n)
	case "navigation_expression":
		return w.Member(w.operand(n.At(0)), w.unwrapped(n.Get("suffix").Find("simple_identifier")))
	case "prefix_expression":
		if isImplicit(n) {
			return w.expecting(n, 0)
		}
		w.Children(n)
	case "call_expression", "constructor_expression":
		return w.call(n, 0)
	case "assignment", "equality_expression":
		left := w.walk(cmp.Or(n.Get("target").At(0), n.At(0)))
		w.expecting(n.At(1), left)
		if n.Is("assignment") {
			w.Mark(left, graph.UseWrite, 0)
		}
	case "control_transfer_statement":
		for _, kid := range n.All() {
			w.expecting(kid, w.result)
		}
	case "switch_statement":
		w.switchOn(n)
	case "parameter":
		w.parameter(n, 0)
	case "lambda_literal":
		w.lambda(n, 0)
	case "statements", "switch_entry", "catch_block":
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
	case "nil_coalescing_expression":
		return w.Op(syntax.Same, cmp.Or(cst.Each(n, w.walk)...))
	case "postfix_expression":
		return w.Op(syntax.Same, w.walk(n.At(0)))
	case "value_argument_label":
	default:
		return w.typ(n)
	}
	return 0
}

// unwrapped returns the name of the property that $name, or a wrapper's _name, stands for. Any other name stays.
func (w *walker) unwrapped(n *cst.Node) *cst.Node {
	name := w.Str(n)
	if len(name) > 1 && (name[0] == '$' && !unicode.IsDigit(rune(name[1])) || name[0] == '_' && w.wrapped[name[1:]]) {
		return &cst.Node{Kind: n.Kind, Start: n.Start + 1, End: n.End}
	}
	return n
}

// attribute walks one that is named like a type, as a property wrapper, a result builder or a macro is.
func (w *walker) attribute(n *cst.Node) {
	if !isCustom(w.Str(n)) {
		return
	}
	w.Call(w.walk(n.At(0)), n.End)
	for i, kid := range n.Kids {
		if isLabel := i+1 < len(n.Kids) && n.Kids[i+1].Is(":"); kid.Named && kid != n.At(0) && !isLabel {
			w.walk(kid)
		}
	}
}

func isCustom(attribute string) bool {
	return len(attribute) > 1 && unicode.IsUpper(rune(attribute[1]))
}

func (w *walker) self() syntax.ExprID { return w.Op(syntax.Same, cmp.Or(w.extended, w.This())) }

func (w *walker) typ(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "user_type":
		var value syntax.ExprID
		for _, part := range n.All() {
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
	case "tuple_type":
		if n.At(1) == nil { // as in (any P)?
			return w.Children(n.At(0))
		}
	case "array_type":
		return w.Op(syntax.List, w.Children(n))
	case "array_literal":
		return w.Op(syntax.List, cmp.Or(cst.Each(n, w.walk)...))
	case "dictionary_type":
		return w.Op2(syntax.Map, w.walk(n.At(0)), w.walk(n.At(1)))
	case "function_type":
		inputs := cst.Each(n.At(0), w.Children)
		return w.Op2(syntax.Func, w.walk(n.Kids[len(n.Kids)-1]), w.Tuple(inputs))
	case "protocol_composition_type":
		return w.Union(w.walk(n.At(0)), w.walk(n.At(1)))
	case "line_string_literal":
		w.Children(n)
		return w.Builtin("String")
	case "integer_literal":
		return w.Builtin("Int")
	case "real_literal":
		return w.Builtin("Double")
	case "boolean_literal":
		return w.Builtin("Bool")
	}
	w.Children(n)
	return 0
}

// conditions walks an if, a guard or a while, in which let binds a name to the
// value after it, or to what the name already meant.
func (w *walker) conditions(n *cst.Node) {
	for rest := n.Kids; len(rest) > 0; rest = rest[1:] {
		kid := rest[0]
		if kid.Is(".") && len(rest) > 1 { // a case of an enum
			rest = rest[1:]
			w.Member(0, rest[0])
			continue
		}
		if kid.Field != "bound_identifier" {
			w.walk(kid)
			continue
		}
		var declared syntax.ExprID
		if len(rest) > 1 && rest[1].Is("type_annotation") {
			declared, rest = w.walk(rest[1]), rest[1:]
		}
		if len(rest) > 2 && rest[1].Is("=") {
			rest = rest[2:]
			w.Bind(w.Str(kid), syntax.Binding{Value: cmp.Or(declared, w.walk(rest[0])), Pos: kid.Start, From: rest[0].End, Space: syntax.ValueSpace})
		} else {
			w.Ident(kid)
		}
	}
}

// bindAll binds the names of a pattern. Only a lone name gets the value.
func (w *walker) bindAll(pattern *cst.Node, value syntax.ExprID, from int32) {
	for _, kid := range pattern.All() {
		switch {
		case kid.Is("pattern"):
			outer := w.subject
			w.subject = 0
			w.bindAll(kid, 0, from)
			w.subject = outer
		case !kid.Is("simple_identifier"):
			w.walk(kid)
		case pattern.Has("."): // a case of an enum
			w.Member(w.Op(syntax.Class, w.subject), kid)
		default:
			w.Bind(w.Str(kid), syntax.Binding{Value: value, Pos: kid.Start, From: from, Space: syntax.ValueSpace})
		}
	}
}
