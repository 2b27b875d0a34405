package enrich

import (
	"math"

	"example.com/codegraph/internal/graph"
)

const (
	dampingPercent = 85
	rounds         = 30      // leave an error of at most 0.85^30, under 1%
	startMass      = 1 << 24 // of a symbol; 2^31 symbols times 100 percent still fit 64 bits
)

// An arc passes rank from one symbol to another, both counted from zero.
type arc struct {
	from, to int32
	weight   uint64
}

// rankSymbols computes PageRank over the uses in product code. Tests, generated
// and vendored code pass on no rank, or their helpers would lead every list.
// Dependencies get none, so it all stays in the repository.
func rankSymbols(g *graph.Graph) {
	n := len(g.Symbols)
	if n == 0 {
		return
	}
	arcs, out := arcsOf(g), make([]uint64, n)
	for _, a := range arcs {
		out[a.from] += a.weight
	}
	mass, share := make([]uint64, n), make([]uint64, n)
	for i := range mass {
		mass[i] = startMass
	}
	for range rounds {
		// What no arc carries is spread evenly, so the total stays the same.
		rest := uint64(n) * startMass
		for i := range mass {
			if out[i] > 0 {
				share[i] = mass[i] * dampingPercent / 100 / out[i]
				rest -= share[i] * out[i]
			}
		}
		for i := range mass {
			mass[i] = rest / uint64(n)
		}
		for _, a := range arcs {
			mass[a.to] += share[a.from] * a.weight
		}
	}
	g.Ranks = make([]graph.Rank, n)
	for i, m := range mass {
		g.Ranks[i] = graph.Rank(min((m*uint64(graph.MeanRank)+startMass/2)/startMass, math.MaxUint32))
	}
}

// arcsOf counts a use once for each symbol that it stands in: ten calls in one
// function say less than one call in each of ten.
func arcsOf(g *graph.Graph) []arc {
	var arcs []arc
	lastArc := make([]int, len(g.Symbols)) // to each symbol, counted from 1
	add := func(from, to graph.Key, weight int32) {
		if from == 0 || to == 0 || from == to || weight == 0 || g.Symbol(to).External() || !isProduct(g, g.Symbol(from)) {
			return
		}
		a := arc{int32(from - 1), int32(to - 1), uint64(weight)}
		if i := lastArc[a.to] - 1; i >= 0 && arcs[i].from == a.from {
			arcs[i].weight = max(arcs[i].weight, a.weight)
			return
		}
		arcs = append(arcs, a)
		lastArc[a.to] = len(arcs)
	}
	for i := range g.Occurrences {
		o := &g.Occurrences[i]
		add(o.Within, o.Symbol, o.Use.Weight())
	}
	for _, r := range g.Relations {
		// Calling a class runs its constructor, and calling a method may run what overrides it.
		if r.Kind == graph.Constructs || r.Kind == graph.Overrides && r.Direct && isProduct(g, g.Symbol(r.From)) {
			add(r.To, r.From, graph.UseCall.Weight())
		}
	}
	for i := range g.Symbols {
		// To use a member is to use its type.
		if s := &g.Symbols[i]; s.Parent != 0 && g.Symbol(s.Parent).Kind.IsType() {
			add(s.Key, s.Parent, graph.UseType.Weight())
		}
	}
	return arcs
}

func isProduct(g *graph.Graph, s *graph.Symbol) bool {
	if s.External() {
		return false
	}
	f := g.File(s.File)
	return f.Flags&(graph.TestFile|graph.Generated|graph.Vendored) == 0 && f.Cause != graph.Fixture
}
