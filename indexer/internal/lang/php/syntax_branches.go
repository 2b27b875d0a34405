package php

import (
	"cmp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

// branching walks a statement, or an expression of which only a part may run, and returns its value.
func (w *walker) branching(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "expression_statement":
		w.hint(n, n.At(0).Get("left"))
		w.Children(n)
	case "if_statement":
		w.hint(n, nil)
		w.conditional(n, n.All("else_if_clause", "else_clause"), n.End)
	case "conditional_expression":
		return w.ternary(n)
	case "binary_expression":
		return w.binary(n)
	case "switch_statement", "match_expression":
		return w.cases(n)
	case "try_statement":
		w.try(n)
	case "foreach_statement":
		variable := cmp.Or(n.Find("pair").At(1), n.At(1))
		w.hint(n, variable)
		each := w.Op(syntax.Each, w.Op(syntax.Same, w.walk(n.At(0))))
		w.assign(n.Find("pair").At(0), 0, n.At(0))
		w.assign(variable, w.hinted(n, variable, each), n.At(0))
		w.loop(n, n.Get("body"), nil)
	case "while_statement":
		w.walk(n.Get("condition"))
		w.loop(n, n.Get("body"), n.Get("condition"))
	case "for_statement":
		for _, part := range n.All() {
			if part == n.Last() {
				w.loop(n, part, nil)
			} else {
				w.walk(part)
			}
		}
	case "do_statement":
		w.Doubt(n.Start, n.End, n.Start)
		w.Children(n)
	default:
		w.Children(n)
	}
	return 0
}

// leaves reports whether the code after a statement is never reached from its end.
func leaves(n *cst.Node) bool {
	if n.Is("compound_statement", "colon_block", "case_statement", "default_statement") {
		n = n.Last()
	}
	return n.Is("return_statement", "continue_statement", "exit_statement") || n.At(0).Is("throw_expression")
}

func (w *walker) loop(n, body, condition *cst.Node) {
	b := w.Branches(leaves)
	b.Add(body, n.End, func(from int32) {
		if n.Is("for_statement") { // its head assigns both the first value and the next
			w.Doubt(n.Start, n.End, from)
		} else {
			w.Doubt(from, n.End, from)
		}
		w.assume(condition, true, from)
	})
	b.Add(nil, n.End, nil)
	b.Walk(n.End)
}

// conditional walks an if or an elseif, and the clauses after it.
func (w *walker) conditional(n *cst.Node, rest []*cst.Node, end int32) {
	condition, b := n.Get("condition"), w.Branches(leaves)
	w.walk(condition)
	b.Add(n.Get("body"), end, func(from int32) { w.assume(condition, true, from) })
	otherwise := func(from int32) { w.assume(condition, false, from) }
	switch {
	case len(rest) == 0:
		b.Add(nil, end, otherwise)
	case rest[0].Is("else_clause"):
		b.Add(rest[0].Get("body"), end, otherwise)
	default:
		b.Add(nil, end, func(int32) {
			otherwise(rest[0].Start)
			w.conditional(rest[0], rest[1:], end)
		})
	}
	b.Walk(end)
}

func (w *walker) ternary(n *cst.Node) syntax.ExprID {
	condition, b := n.Get("condition"), w.Branches(leaves)
	if tested := w.walk(condition); n.Get("body") == nil { // as in a ?: b
		return w.AnyOf(tested, w.walk(n.Get("alternative")))
	}
	b.Add(n.Get("body"), n.End, func(from int32) { w.assume(condition, true, from) })
	b.Add(n.Get("alternative"), n.End, func(from int32) { w.assume(condition, false, from) })
	return b.Walk(n.End)
}

func (w *walker) binary(n *cst.Node) syntax.ExprID {
	switch left, both := w.walk(n.Get("left")), n.Has("&&", "and"); {
	case n.Has("instanceof"):
		w.tested[n] = w.class(n.Get("right"))
	case both || n.Has("||", "or"):
		b := w.Branches(leaves)
		b.Add(n.Get("right"), n.End, func(from int32) { w.assume(n.Get("left"), both, from) })
		b.Add(nil, n.End, nil)
		b.Walk(n.End)
	case n.Has("??", "+"):
		return w.AnyOf(left, w.walk(n.Get("right")))
	default:
		w.walk(n.Get("right"))
	}
	return w.Nothing()
}

// assume narrows the variables that a condition tests, given its truth.
func (w *walker) assume(condition *cst.Node, truth bool, from int32) {
	w.Spend(1)
	switch {
	case condition.Is("parenthesized_expression"):
		w.assume(condition.At(0), truth, from)
	case condition.Is("unary_op_expression") && condition.Has("!"):
		w.assume(condition.At(0), !truth, from)
	case truth && condition.Has("&&", "and"), !truth && condition.Has("||", "or"):
		w.assume(condition.Get("left"), truth, from)
		w.assume(condition.Get("right"), truth, from)
	case truth:
		w.narrow(condition.Get("left"), w.tested[condition], from)
	}
}

// narrow records that a variable, which may be assigned where it is tested, is an instance of a class.
func (w *walker) narrow(tested *cst.Node, instance syntax.ExprID, from int32) {
	if tested.Is("parenthesized_expression") && tested.At(0).Is("assignment_expression") {
		tested = tested.At(0).Get("left")
	}
	if tested.Is("variable_name") && w.Str(tested) != "$this" {
		w.Narrow(tested, instance, from)
	}
}

// cases walks a switch or a match. That on true is a list of conditions.
func (w *walker) cases(n *cst.Node) syntax.ExprID {
	b := w.Branches(leaves)
	w.walk(n.Get("condition"))
	entry := n.End // of the first case that may fall through to the present one
	for _, arm := range n.Get("body").All() {
		conditions, above := arm.Get("conditional_expressions"), entry
		if entry = min(entry, arm.Start); n.Is("match_expression") || leaves(arm) || arm.Last().Is("break_statement") {
			entry = n.End
		}
		w.walk(conditions)
		b.Add(cmp.Or(arm.Get("return_expression"), arm), arm.End, func(from int32) {
			w.Doubt(above, arm.Start, from)
			if w.Str(n.Get("condition").At(0)) == "true" && conditions.At(1) == nil {
				w.assume(conditions.At(0), true, from)
			}
		})
	}
	if !n.Get("body").Has("default_statement") {
		b.Add(nil, n.End, nil)
	}
	return b.Walk(n.End)
}

func (w *walker) try(n *cst.Node) {
	w.walk(n.Get("body"))
	b, last := w.Branches(leaves), n.Find("finally_clause")
	b.Add(nil, n.Start, nil)
	for _, clause := range n.All("catch_clause") {
		b.Add(clause.Get("body"), clause.End, func(int32) {
			w.Doubt(n.Start, n.Get("body").End, clause.Start)
			if caught, name := w.walk(clause.Get("type")), clause.Get("name"); name != nil {
				w.Set(name, caught, name.Start)
			}
		})
	}
	b.Walk(cmp.Or(last, &cst.Node{Start: n.End}).Start)
	w.walk(last)
}
