package resolve

import (
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// MayChain reports whether a site may have a formula that tells more than the resolver's answer.
func (p *Program) MayChain(f *File, id syntax.ExprID, answer Answer) bool {
	e := &f.Exprs[id]
	mayExtend := e.Op == syntax.Member && f.ScopedExtensions && f.Top[f.NameOf(e)] != nil
	switch s := answer.Symbol; {
	case e.Op != syntax.Name && e.Op != syntax.Member:
		return false
	case s == nil:
		return !answer.Local || f.CallsVariable(e) || mayExtend
	case s.External():
		return e.Use != graph.UseImport && p.IsDefaultImport(f, id, s) || mayExtend
	}
	return e.Op == syntax.Member && f.Rules.SharedFields && f.Precise && f.Exprs[e.X].Op == syntax.Member
}

// Chain returns the formula of a site for which [Program.MayChain] holds, or nil.
func (t *Tracer) Chain(f *File, id syntax.ExprID) *graph.Formula {
	if s := t.Eval(f, id).Symbol; s != nil && !s.External() && t.declaredField(f, &f.Exprs[id]) == nil {
		return nil
	}
	return t.meant(f, id)
}

var stepOps = map[syntax.Op]graph.FormulaOp{
	syntax.Index: graph.IndexOf, syntax.Key: graph.KeyOf, syntax.Each: graph.EachOf,
	syntax.Nth: graph.NthOf, syntax.Part: graph.PartOf, syntax.Await: graph.Awaited, syntax.Entered: graph.Entered,
	syntax.Expected: graph.ParameterOf, syntax.Input: graph.InputOf,
}

// meant returns the formula of an expression whose value is not known, or nil if it leads to no dependency.
func (t *Tracer) meant(f *File, id syntax.ExprID) *graph.Formula {
	at, e := Expression{f, id}, &f.Exprs[id]
	if formula, ok := t.traced[at]; ok || t.calls > graph.MaxFormulaDepth {
		return formula
	}
	if t.traced == nil {
		t.traced = map[Expression]*graph.Formula{}
	}
	t.traced[at] = nil // so that a cycle ends here
	t.calls++
	var formula *graph.Formula
	switch op, isStep := stepOps[e.Op]; {
	case f.CallsVariable(e):
		formula = t.held(f, id)
	case e.Op == syntax.Name:
		formula = t.overload(t.bareName(f, id), f, e)
	case e.Op == syntax.Member:
		formula = t.overload(t.selected(f, id), f, e)
	case e.Op == syntax.Call:
		formula = t.result(f, id)
	case isStep:
		formula = t.step(op, t.operand(f, e.X), int32(e.Y))
	}
	t.calls--
	t.traced[at] = formula
	return formula
}

// operand is [Tracer.lead] for an expression. A name also tells how it is called.
func (t *Tracer) operand(f *File, id syntax.ExprID) *graph.Formula {
	v := t.Eval(f, id).Value
	switch e := &f.Exprs[id]; {
	case v.Kind == Named && !v.Symbol.External() && f.Exprs[id].Use == graph.UseCall:
		return nil // whatever it inherits, its own declaration says what it takes and gives
	case v.Kind == Named && v.Symbol.External() && len(v.Args) == 0 && e.IsSite():
		return t.overload(t.named(v.Symbol, f, e), f, e)
	}
	return t.lead(v, MaxNesting)
}

// result traces a call, with the class that it is given as its first argument.
// One that is given a class of the repository by keyword, as in command(cls=Mine), may make that instead of what it declares.
func (t *Tracer) result(f *File, call syntax.ExprID) *graph.Formula {
	callee := t.operand(f, f.Exprs[call].X)
	at, isListed := slices.BinarySearchFunc(f.Calls, call, func(c syntax.Invocation, id syntax.ExprID) int { return int(c.Result - id) })
	if callee == nil || !isListed || !f.Rules.ReadsCalls {
		return t.step(graph.ResultOf, callee, 0)
	}
	operands := []*graph.Formula{callee}
	for i, argument := range f.Calls[at].Args {
		switch v := t.Eval(f, argument.Value).Value; {
		case v.Kind != Named || v.Symbol.Kind.Callable():
		case argument.Key != "" && !v.Symbol.External():
			return nil
		case argument.Key == "" && i == 0:
			operands = append(operands, t.describe(v, 1))
		}
	}
	return t.formula(graph.Formula{Op: graph.ResultOf, Of: operands})
}

// CallsVariable reports whether a site calls what a parameter or a local variable holds.
func (f *File) CallsVariable(e *syntax.Expr) bool { return e.Use == graph.UseCall && f.isVariable(e) }

// held traces a variable that may hold a function of a dependency.
func (t *Tracer) held(f *File, id syntax.ExprID) *graph.Formula {
	if v := t.Eval(f, id).Value; v.Kind == Unknown || v.Kind == Named && v.Symbol.External() {
		return t.lead(v, MaxNesting)
	}
	return nil
}
