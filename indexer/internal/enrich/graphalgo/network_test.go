package graphalgo

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func anyGraph(t *rapid.T) *Graph {
	n := rapid.Int32Range(1, 12).Draw(t, "nodes")
	node := rapid.Int32Range(0, n-1)
	edges := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Edge {
		return Edge{node.Draw(t, "from"), node.Draw(t, "to"), rapid.Int64Range(1, 9).Draw(t, "weight")}
	}), 0, 30).Draw(t, "edges")
	return New(int(n), slices.DeleteFunc(edges, func(e Edge) bool { return e.From == e.To }))
}

func (g *Graph) reaches(from, to int32) bool {
	seen := []int32{from}
	for i := 0; i < len(seen); i++ {
		for _, e := range g.Out(seen[i]) {
			if !slices.Contains(seen, e.To) {
				seen = append(seen, e.To)
			}
		}
	}
	return slices.Contains(seen, to)
}

func TestComponentsAreMutualReachAndLayersDescend(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGraph(t)
		component, count := g.Components()
		for a := range g.Len() {
			for b := range g.Len() {
				if (component[a] == component[b]) != (g.reaches(a, b) && g.reaches(b, a)) {
					t.Fatalf("%d and %d in %v", a, b, component)
				}
			}
		}
		layers := g.Layers(component, count)
		for _, e := range g.Edges {
			if from, to := component[e.From], component[e.To]; from != to && layers[from] <= layers[to] {
				t.Fatalf("%v does not descend", e)
			}
		}
	})
}

func TestFeedbackBreaksEveryCycleAndIsAllNeeded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGraph(t)
		component, _ := g.Components()
		cut := g.Feedback(component)
		rest := New(int(g.Len()), slices.DeleteFunc(slices.Clone(g.Edges), func(e Edge) bool { return slices.Contains(cut, e) }))
		if _, count := rest.Components(); count != int(g.Len()) {
			t.Fatalf("a cycle is left without %v", cut)
		}
		for _, e := range cut {
			if !rest.reaches(e.To, e.From) {
				t.Fatalf("%v need not be cut", e)
			}
		}
	})
}

func TestCoresMatchPeeling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGraph(t).Undirected()
		want := make([]int32, g.Len())
		for k, left := int32(1), nodes(g.Len()); len(left) > 0; k++ {
			for range g.Len() {
				before := slices.Clone(left)
				left = slices.DeleteFunc(left, func(v int32) bool {
					return len(slices.DeleteFunc(slices.Clone(g.Out(v)), func(e Edge) bool { return !slices.Contains(before, e.To) })) < int(k)
				})
			}
			for _, v := range left {
				want[v] = k
			}
		}
		if got := g.Cores(); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestBetweennessSharesEqualPaths(t *testing.T) {
	// Of the five pairs in a diamond, one has two paths.
	got := New(4, []Edge{{0, 1, 1}, {0, 2, 1}, {1, 3, 1}, {2, 3, 1}}).Betweenness()
	if want := []int32{0, 1000, 1000, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCommunitiesPartTwoTriangles(t *testing.T) {
	g := New(6, []Edge{{0, 1, 1}, {1, 2, 1}, {2, 0, 1}, {2, 3, 1}, {3, 4, 1}, {4, 5, 1}, {5, 3, 1}}).Undirected()
	community, count := g.Communities(100)
	if want := []int32{0, 0, 0, 1, 1, 1}; !slices.Equal(community, want) {
		t.Errorf("got %v, want %v", community, want)
	}
	if count = g.Absorb(community, count, []int64{1, 1, 1, 5, 5, 5}, 4); count != 1 {
		t.Errorf("got %d communities after the small one was absorbed", count)
	}
}
