package query

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
)

// A Neighbor is a symbol at the other end of some occurrences.
type Neighbor struct {
	Symbol     graph.Key
	Count      int32            // of the occurrences
	Use        graph.Use        // the weightiest of their uses
	Confidence graph.Confidence // that of the most certain
}

// walks is what a view keeps for walking the graph.
type walks struct {
	ranks        []graph.Rank
	dependencies []graph.Dependency
	neighbors    map[side][]Neighbor
	kept         int
}

type side struct {
	symbol   graph.Key
	incoming bool
}

// Rank returns a symbol's PageRank among the uses in product code. In a graph
// without ranks, every symbol has [graph.MeanRank].
func (v *View) Rank(symbol graph.Key) graph.Rank {
	if v.walks.ranks == nil {
		ranks, err := v.DB.Ranks()
		v.Check(err)
		v.walks.ranks = append([]graph.Rank{0}, ranks...)
	}
	if symbol < 0 || int(symbol) >= len(v.walks.ranks) {
		return graph.MeanRank
	}
	return v.walks.ranks[symbol]
}

// Dependencies returns what each file depends on, in order of that file. The
// caller must not change it.
func (v *View) Dependencies() []graph.Dependency {
	if v.walks.dependencies == nil {
		all, err := v.DB.Dependencies()
		v.Check(err)
		v.walks.dependencies = all
	}
	return v.walks.dependencies
}

// Outgoing returns the symbols that a symbol's own code names, those of
// dependencies too, in order of key. What a member or a nested function names is
// that symbol's, and relations are for [View.Above]. The caller must not change it.
func (v *View) Outgoing(symbol graph.Key) []Neighbor { return v.neighbors(side{symbol, false}) }

// Incoming is the reverse of [View.Outgoing]. It follows no dispatch.
func (v *View) Incoming(symbol graph.Key) []Neighbor { return v.neighbors(side{symbol, true}) }

func (v *View) neighbors(of side) []Neighbor {
	w := &v.walks
	if found, ok := w.neighbors[of]; ok {
		return found
	}
	read := v.occurrencesWithin
	if of.incoming {
		read = v.OccurrencesOf
	}
	var all []Neighbor
	for _, o := range read(of.symbol) {
		n := Neighbor{o.Symbol, 1, o.Use, o.Confidence}
		if of.incoming {
			n.Symbol = o.Within
		}
		if n.Symbol != of.symbol {
			all = append(all, n)
		}
	}
	all = mergeNeighbors(all)
	if w.neighbors == nil {
		w.neighbors = map[side][]Neighbor{}
	}
	const entry = 6 // the neighbours that take as much memory as an entry of the map
	w.neighbors[of], w.kept = all, w.kept+len(all)+entry
	return all
}

func mergeNeighbors(all []Neighbor) []Neighbor {
	slices.SortFunc(all, func(a, b Neighbor) int {
		return int(cmp.Or(int32(a.Symbol-b.Symbol), b.Use.Weight()-a.Use.Weight(), int32(a.Use)-int32(b.Use)))
	})
	merged := all[:0]
	for _, n := range all {
		if last := len(merged) - 1; last >= 0 && merged[last].Symbol == n.Symbol {
			merged[last].Count += n.Count
			merged[last].Confidence = min(merged[last].Confidence, n.Confidence)
		} else {
			merged = append(merged, n)
		}
	}
	return slices.Clone(merged)
}

func (v *View) occurrencesWithin(symbol graph.Key) []graph.Occurrence {
	occurrences, err := v.DB.OccurrencesWithin(symbol)
	v.Check(err)
	return occurrences
}

// UsersOnce returns a [View.Incoming] that adds the callers that reach a symbol without
// naming it: through dispatch, or through its class. It gives such a call only for
// the first of the symbols that it may run.
func (v *View) UsersOnce() func(graph.Key) []Neighbor {
	follows := AtMost(1)
	return func(symbol graph.Key) []Neighbor {
		s := v.Symbol(symbol)
		if s.Kind != graph.KindMethod && s.Kind != graph.KindConstructor {
			return v.Incoming(symbol)
		}
		all := slices.Clone(v.Incoming(symbol))
		for _, o := range v.CallersThrough(Target{s}, follows) {
			if o.Symbol != symbol {
				all = append(all, Neighbor{o.Within, 1, o.Use, o.Confidence})
			}
		}
		return mergeNeighbors(all)
	}
}

// AtMost returns a test for [View.CallersThrough] that accepts n like relations to
// one symbol. Else a method's implementations would multiply its calls.
func AtMost(n int) func(graph.Relation) bool {
	taken := map[graph.Relation]int{}
	return func(r graph.Relation) bool {
		r.From, r.Direct = 0, false
		taken[r]++
		return taken[r] <= n
	}
}

// Around returns the neighbours of a sorted group of symbols that lie outside it.
func Around(group []graph.Key, neighbors func(graph.Key) []Neighbor) []Neighbor {
	var all []Neighbor
	for _, key := range group {
		for _, n := range neighbors(key) {
			if _, inside := slices.BinarySearch(group, n.Symbol); !inside {
				all = append(all, n)
			}
		}
	}
	return mergeNeighbors(all)
}

// Enriched reports whether the graph holds ranks and dependencies.
func (v *View) Enriched() bool {
	v.Rank(0)
	return len(v.walks.ranks) > 1
}
