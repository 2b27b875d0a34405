package resolve

import (
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A Tracer writes down what only a dependency's types could tell, as formulas.
//
// An unknown value keeps the expression at which it was lost, also through variables,
// results and containers. So for
//
//	root := cmd.Root()  // cmd is a *cobra.Command
//	root.Name()
//
// the value of root leads back to the call, and that to the dependency's Command.Root.
type Tracer struct {
	*Program
	// IsOutside reports whether a dependency's symbol may be declared in another repository.
	IsOutside func(*Symbol) bool
	// Key returns a symbol's key in the graph, or zero if it has none.
	Key func(*Symbol) graph.Key

	traced map[Expression]*graph.Formula
	depths map[*graph.Formula]int
	calls  int // of [Tracer.Meant], under way
}

// Forget frees what was traced so far.
func (t *Tracer) Forget() { t.traced, t.depths = nil, nil }

// formula returns nil for one that nests too deep.
func (t *Tracer) formula(f graph.Formula) *graph.Formula {
	depth := 1
	for _, operand := range f.Of {
		depth = max(depth, t.depths[operand]+1)
	}
	if depth > graph.MaxFormulaDepth {
		return nil
	}
	if t.depths == nil {
		t.depths = map[*graph.Formula]int{}
	}
	t.depths[&f] = depth
	return &f
}

// step returns nil if its operand is not known.
func (t *Tracer) step(op graph.FormulaOp, of *graph.Formula, n int32) *graph.Formula {
	if of == nil {
		return nil
	}
	return t.formula(graph.Formula{Op: op, N: n, Of: []*graph.Formula{of}})
}

// oneOf joins the formulas that are known by [graph.FirstOf] or [graph.UnionOf].
func (t *Tracer) oneOf(op graph.FormulaOp, all ...*graph.Formula) *graph.Formula {
	switch all = slices.DeleteFunc(all, isNil); len(all) {
	case 0:
		return nil
	case 1:
		return all[0]
	}
	return t.formula(graph.Formula{Op: op, Of: all})
}

func isNil(f *graph.Formula) bool { return f == nil }

var composites = map[ValueKind]graph.FormulaOp{
	List: graph.ListOf, Mapping: graph.MapOf, Function: graph.FuncOf, Promise: graph.PromiseOf, Tuple: graph.TupleOf,
}

// describe returns a value's formula, or nil if no repository can declare a member of it or of its parts.
func (t *Tracer) describe(v Value, depth int) *graph.Formula {
	switch {
	case depth == 0:
		return nil
	case v.Kind == Unknown, v.Kind == Imported:
		return t.lead(v, depth)
	}
	parts := make([]*graph.Formula, len(v.Args))
	for i, arg := range v.Args {
		parts[i] = t.describe(arg, depth-1)
	}
	for len(parts) > 0 && parts[len(parts)-1] == nil {
		parts = parts[:len(parts)-1]
	}
	switch {
	case v.Kind == Union:
		return t.oneOf(graph.UnionOf, parts...)
	case v.Kind == Param:
		return t.formula(graph.Formula{Op: graph.TypeParam, N: v.index, Of: parts})
	case v.IsComposite() && len(parts) > 0:
		return t.formula(graph.Formula{Op: composites[v.Kind], Of: parts})
	case v.Kind != Named && v.Kind != Instance, v.Symbol.External() && !t.IsOutside(v.Symbol), t.Key(v.Symbol) == 0:
		return nil
	case v.Kind == Named:
		return t.formula(graph.Formula{Op: graph.Named, Symbol: t.Key(v.Symbol), Of: parts})
	}
	return t.formula(graph.Formula{Op: graph.InstanceOf, Symbol: t.Key(v.Symbol), Of: parts})
}

// lead returns the side of a value that only a dependency knows, or nil if it has none.
// For a type of the repository, that is its bases there.
func (t *Tracer) lead(v Value, depth int) *graph.Formula {
	leads := func(values []Value) (all []*graph.Formula) {
		for _, part := range values {
			all = append(all, t.lead(part, depth-1))
		}
		return all
	}
	switch {
	case depth == 0:
		return nil
	case v.Kind == Unknown && v.file != nil:
		return t.Meant(v.file, syntax.ExprID(v.index))
	case v.Kind == Imported:
		return t.lead(t.whole(v.module).Value, depth-1)
	case v.Kind == Param, v.Kind == Union:
		return t.oneOf(graph.UnionOf, leads(v.Args)...)
	case v.Kind != Named && v.Kind != Instance && v.Kind != Super:
		return nil
	case v.Symbol.External():
		return t.describe(v, MaxNesting)
	}
	above := slices.Clone(t.Bases(v.Symbol))
	if v.Symbol.Kind.IsType() {
		above = append(above, t.typeOf(v.Symbol))
	}
	for i := range above {
		above[i] = above[i].Given(v.Args)
	}
	return t.oneOf(graph.FirstOf, leads(above)...)
}

var stepOps = map[syntax.Op]graph.FormulaOp{
	syntax.Call: graph.ResultOf, syntax.Index: graph.IndexOf, syntax.Key: graph.KeyOf, syntax.Each: graph.EachOf,
	syntax.Nth: graph.NthOf, syntax.Part: graph.PartOf, syntax.Await: graph.Awaited, syntax.Entered: graph.Entered,
	syntax.Expected: graph.ParameterOf, syntax.Input: graph.InputOf,
}

// Meant returns the formula of an expression whose value is not known, or nil if it leads to no dependency.
func (t *Tracer) Meant(f *File, id syntax.ExprID) *graph.Formula {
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
		formula = t.bareName(f, id)
	case e.Op == syntax.Member:
		formula = t.selected(f, id)
	case isStep:
		formula = t.step(op, t.operand(f, e.X), int32(e.Y))
	}
	t.calls--
	t.traced[at] = formula
	return formula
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

// operand is [Tracer.lead] for an expression. A name also tells how it is called.
func (t *Tracer) operand(f *File, id syntax.ExprID) *graph.Formula {
	v := t.Eval(f, id).Value
	switch e := &f.Exprs[id]; {
	case v.Kind == Named && !v.Symbol.External() && f.Exprs[id].Use == graph.UseCall:
		return nil // whatever it inherits, its own declaration says what it takes and gives
	case v.Kind == Named && v.Symbol.External() && len(v.Args) == 0 && e.IsSite():
		return t.named(v.Symbol, f, e)
	}
	return t.lead(v, MaxNesting)
}

// named returns the formula of a dependency's symbol at a site.
func (t *Tracer) named(s *Symbol, f *File, site *syntax.Expr) *graph.Formula {
	if s == nil || !s.External() || !t.IsOutside(s) || t.Key(s) == 0 {
		return nil
	}
	return t.formula(graph.Formula{Op: graph.Named, Symbol: t.Key(s), N: countAt(f, site)})
}

func (t *Tracer) memberOf(receiver *graph.Formula, f *File, site *syntax.Expr) *graph.Formula {
	if receiver == nil || site.Flags&syntax.Quoted != 0 { // a string is no name, and may be a secret
		return nil
	}
	return t.formula(graph.Formula{Op: graph.MemberOf, Name: f.NameOf(site), N: countAt(f, site), Of: []*graph.Formula{receiver}})
}

// countAt returns the [graph.Formula.N] of a name.
func countAt(f *File, site *syntax.Expr) int32 {
	if arguments, ok := f.Arguments[site.Pos]; ok && f.Rules.Overloads && site.Use == graph.UseCall {
		return int32(len(arguments)) + 1
	}
	return 0
}

// selected traces x.name: a member of x, an extension that the file imports, or a method of a container.
func (t *Tracer) selected(f *File, id syntax.ExprID) *graph.Formula {
	e := &f.Exprs[id]
	if f.Exprs[e.X].Op == syntax.Keywords {
		return nil
	}
	receiver := t.operand(f, e.X)
	member := t.memberOf(receiver, f, e)
	if receiver == nil || len(receiver.Of) == 0 && f.Rules.Accessors[f.NameOf(e)] == syntax.None {
		if known := t.named(t.Eval(f, id).Symbol, f, e); known != nil {
			member = known
		}
	}
	var accessor *graph.Formula
	if op := f.Rules.Accessors[f.NameOf(e)]; op == syntax.Same {
		accessor = t.step(graph.ContainerOf, receiver, 0)
	} else if op != syntax.None {
		accessor = t.step(stepOps[op], receiver, 0)
	}
	return t.oneOf(graph.FirstOf, member, t.named(t.ImportedExtension(f, e), f, e), t.step(graph.FuncOf, accessor, 0))
}

// ImportedExtension returns the dependency's symbol that a file imports under the name of a site x.name,
// if that can mean an extension. Else it returns nil.
func (p *Program) ImportedExtension(f *File, site *syntax.Expr) *Symbol {
	if bound := f.Top[f.NameOf(site)]; f.ScopedExtensions && site.Op == syntax.Member && site.Use != graph.UseImport && len(bound) == 1 {
		if s := p.Binding(f, bound[0], QueryAt(f, site)).Symbol; s != nil && s.External() {
			return s
		}
	}
	return nil
}

// bareName traces a name that nothing in the repository declares: a member of a receiver
// or of a type around it, or one of the names that a wildcard imports.
func (t *Tracer) bareName(f *File, id syntax.ExprID) *graph.Formula {
	e := &f.Exprs[id]
	known := t.Eval(f, id).Symbol
	if t.IsDefaultImport(f, id, known) {
		return t.formula(graph.Formula{Op: graph.MemberOf, Name: graph.ExportDefault, Of: []*graph.Formula{t.module(known)}})
	}
	if known != nil || e.X != 0 {
		return t.named(known, f, e)
	}
	var scopes []*graph.Formula
	for _, r := range slices.Backward(f.Receivers) {
		if r.Start <= e.Pos && e.Pos < r.End && e.Space() != syntax.TypeSpace {
			scopes = append(scopes, t.lead(t.memo(f, r.Value), MaxNesting))
		}
	}
	for s, depth := f.Symbol(e.In), 0; s != nil && depth < maxDepth && f.Rules.ImplicitSelf; s, depth = s.Holder, depth+1 {
		if s.BaseExprs != nil {
			scopes = append(scopes, t.lead(Value{Kind: Instance, Symbol: s}, MaxNesting))
		}
	}
	for _, w := range f.Wildcards {
		if w.Visible && (w.End == 0 || w.Start <= e.Pos && e.Pos < w.End) {
			if from := t.Eval(f, w.From).Symbol; from != nil && from.External() {
				scopes = append(scopes, t.module(from))
			}
		}
	}
	return t.memberOf(t.oneOf(graph.FirstOf, scopes...), f, e)
}

// module returns the formula of a dependency's symbol whose names an import takes.
func (t *Tracer) module(s *Symbol) *graph.Formula {
	if !t.IsOutside(s) || t.Key(s) == 0 {
		return nil
	}
	return t.formula(graph.Formula{Op: graph.Module, Symbol: t.Key(s)})
}
