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

	traced      map[Expression]*graph.Formula
	depths      map[*graph.Formula]int
	firstParams map[*Symbol]syntax.ExprID // of the functions of one file, on first use
	calls       int                       // of [Tracer.meant], under way
}

// Forget frees what was traced so far. It comes between two files.
func (t *Tracer) Forget() { t.traced, t.depths, t.firstParams = nil, nil, nil }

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
// For a type of the repository, that is its bases there, and for a function what its decorators make of it.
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
		return t.meant(v.file, syntax.ExprID(v.index))
	case v.Kind == Imported:
		return t.lead(t.whole(v.module).Value, depth-1)
	case v.Kind == Param, v.Kind == Union:
		return t.oneOf(graph.UnionOf, leads(v.Args)...)
	case v.Kind != Named && v.Kind != Instance && v.Kind != Super:
		return nil
	case v.Symbol.External():
		return t.describe(v, MaxNesting)
	}
	above := append(slices.Clone(t.Bases(v.Symbol)), t.memo(v.Symbol.File, v.Symbol.Wrapped))
	if v.Symbol.Kind.IsType() {
		above = append(above, t.typeOf(v.Symbol))
	}
	for i := range above {
		above[i] = above[i].Given(v.Args)
	}
	return t.oneOf(graph.FirstOf, leads(above)...)
}
