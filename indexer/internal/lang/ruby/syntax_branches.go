package ruby

import (
	"cmp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

// branching walks a statement or a list of them, and returns its value.
func (w *walker) branching(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "if", "elsif", "conditional", "if_modifier":
		return w.conditional(n, true)
	case "unless", "unless_modifier":
		return w.conditional(n, false)
	case "case":
		return w.cases(n)
	case "body_statement", "begin":
		return w.rescued(n)
	case "then", "else", "block_body", "parenthesized_statements":
		return w.Op(syntax.Same, w.Children(n))
	case "rescue_modifier":
		return w.AnyOf(cst.Each(n, w.walk)...)
	case "next", "break":
		w.Children(n)
		return w.Nothing()
	case "while", "until", "for", "while_modifier", "until_modifier":
		w.walk(n.Get("condition"))
		if n.Is("for") {
			w.assign(n.Get("pattern"), w.Op(syntax.Index, w.Op(syntax.Same, w.Children(n.Get("value")))), cmp.Or(n.Get("value"), n))
		}
		b := w.Branches(w.leaves)
		b.Add(n.Get("body"), n.End, func(from int32) { w.Doubt(n.Start, n.End, from) })
		b.Add(nil, n.End, nil)
		b.Walk(n.End)
	default:
		w.Children(n)
	}
	return 0
}

func lastStatement(body *cst.Node) *cst.Node {
	if body.Is("body_statement", "then", "else") {
		return body.Last()
	}
	return body
}

// leaves reports whether the code after a body is never reached from its end.
func (w *walker) leaves(body *cst.Node) bool {
	n := lastStatement(body)
	return n.Is("return", "next", "break") || n.Get("receiver") == nil && w.Str(n.Get("method")) == "raise"
}

// conditional walks an if or an unless, whose first arm runs when its condition has a truth.
func (w *walker) conditional(n *cst.Node, truth bool) syntax.ExprID {
	condition, b := n.Get("condition"), w.Branches(w.leaves)
	w.walk(condition)
	b.Add(cmp.Or(n.Get("consequence"), n.Get("body")), n.End, func(from int32) { w.assume(condition, truth, from) })
	b.Add(n.Get("alternative"), n.End, func(from int32) { w.assume(condition, !truth, from) })
	return b.Walk(n.End)
}

// assume narrows the variables that a condition tests, given its truth.
func (w *walker) assume(condition *cst.Node, truth bool, from int32) {
	w.Spend(1)
	switch {
	case condition.Is("parenthesized_statements"):
		w.assume(condition.Last(), truth, from)
	case condition.Is("unary") && condition.Has("!", "not"):
		w.assume(condition.Get("operand"), !truth, from)
	case condition.Is("binary") && (truth && condition.Has("&&", "and") || !truth && condition.Has("||", "or")):
		w.assume(condition.Get("left"), truth, from)
		w.assume(condition.Get("right"), truth, from)
	case truth:
		w.narrow(condition.Get("receiver"), w.tested[condition], from)
	}
}

func (w *walker) narrow(tested *cst.Node, instance syntax.ExprID, from int32) {
	if _, isLocal := w.Variable(w.Str(tested)); isLocal {
		w.Narrow(tested, instance, from)
	}
}

func (w *walker) binary(n *cst.Node) syntax.ExprID {
	left, b := w.walk(n.Get("left")), w.Branches(w.leaves)
	if both := n.Has("&&", "and"); both || n.Has("||", "or") {
		b.Add(n.Get("right"), n.End, func(from int32) { w.assume(n.Get("left"), both, from) })
		b.Add(nil, n.End, nil)
		if both {
			return b.Walk(n.End)
		}
		return w.AnyOf(left, b.Walk(n.End))
	}
	switch right := w.walk(n.Get("right")); {
	case n.Has("<<"):
		w.addTo(n.Get("left"), left, w.Op(syntax.List, right), n)
	case n.Has("+", "|") && (n.Get("left").Is("array") || n.Get("right").Is("array")):
		return w.AnyOf(left, right)
	case n.Has("==", "!=", "<", ">", "<=", ">="):
		return w.Nothing()
	}
	return 0
}

// cases walks a case. In the arm of a class, what it tests is an instance of that.
func (w *walker) cases(n *cst.Node) syntax.ExprID {
	b := w.Branches(w.leaves)
	w.walk(n.Get("value"))
	for _, when := range n.All("when") {
		var instances []syntax.ExprID
		for _, pattern := range when.All("pattern") {
			instances = append(instances, w.Op(syntax.Instance, w.Children(pattern)))
		}
		b.Add(when.Get("body"), when.End, func(from int32) {
			if when.Get("pattern").At(0).Is("constant", "scope_resolution") {
				w.narrow(n.Get("value"), w.AnyOf(instances...), from)
			}
		})
	}
	b.Add(n.Find("else"), n.End, nil)
	return b.Walk(n.End)
}

// rescued walks a body with its rescue, else and ensure.
func (w *walker) rescued(n *cst.Node) syntax.ExprID {
	last, b := w.Nothing(), w.Branches(w.leaves)
	b.Add(nil, n.Start, nil)
	end := n.End
	for _, part := range n.All() {
		switch part.Kind {
		case "ensure":
			end = part.Start
		case "rescue":
			b.Add(part.Get("body"), part.End, func(int32) {
				w.Doubt(n.Start, n.Find("rescue").Start, part.Start)
				raised := w.Op(syntax.Instance, w.AnyOf(cst.Each(part.Get("exceptions"), w.walk)...))
				if variable := part.Get("variable"); variable != nil {
					w.assign(variable.At(0), raised, variable)
				}
			})
		default:
			last = w.walk(part)
		}
	}
	value := w.AnyOf(last, b.Walk(end))
	w.Children(n.Find("ensure"))
	return value
}
