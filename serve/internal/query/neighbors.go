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

// Rank returns a symbol's PageRank among the uses in product code. In a graph
// without ranks, every symbol has [graph.MeanRank].
func (v *View) Rank(symbol graph.Key) graph.Rank {
	if v.ranks == nil {
		ranks, err := v.DB.Ranks()
		v.Check(err)
		v.ranks = append([]graph.Rank{0}, ranks...)
	}
	if symbol < 0 || int(symbol) >= len(v.ranks) {
		return graph.MeanRank
	}
	return v.ranks[symbol]
}

// Dependencies returns what each file depends on, in order of that file. The
// caller must not change it.
func (v *View) Dependencies() []graph.Dependency {
	if v.dependencies == nil {
		all, err := v.DB.Dependencies()
		v.Check(err)
		v.dependencies = all
	}
	return v.dependencies
}

// Outgoing returns the symbols that a symbol's own code names, those of
// dependencies too, in order of key. What a member or a nested function names is
// that symbol's, and relations are for [View.Above].
func (v *View) Outgoing(symbol graph.Key) []Neighbor {
	return neighbors(v.OccurrencesWithin(symbol), func(o *graph.Occurrence) graph.Key { return o.Symbol })
}

// Incoming is the reverse of [View.Outgoing]. It follows no dispatch.
func (v *View) Incoming(symbol graph.Key) []Neighbor {
	return neighbors(v.OccurrencesOf(symbol), func(o *graph.Occurrence) graph.Key { return o.Within })
}

func neighbors(occurrences []graph.Occurrence, otherEnd func(*graph.Occurrence) graph.Key) (all []Neighbor) {
	for i := range occurrences {
		if o := &occurrences[i]; o.Symbol != o.Within {
			all = append(all, Neighbor{otherEnd(o), 1, o.Use, o.Confidence})
		}
	}
	return mergeNeighbors(all)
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
	return merged
}

// UsersOnce returns a [View.Incoming] that adds the callers that reach a symbol without
// naming it: through dispatch, or through its class. It gives such a call only for
// the first of the symbols that it may run.
func (v *View) UsersOnce() func(graph.Key) []Neighbor {
	follows := AtMost(1)
	return func(symbol graph.Key) []Neighbor {
		s, all := v.Symbol(symbol), v.Incoming(symbol)
		if s.Kind != graph.KindMethod && s.Kind != graph.KindConstructor {
			return all
		}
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
	return len(v.ranks) > 1
}
