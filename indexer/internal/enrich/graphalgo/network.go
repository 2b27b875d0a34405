// Package graphalgo holds the algorithms that find the shape of a weighted graph
// whose nodes are numbered from zero.
//
// Each takes near-linear time, does not recurse, and gives the same result on
// every processor: it visits nodes in order, and computes in integers or in
// floating point that may not be fused.
package graphalgo

import (
	"cmp"
	"slices"
)

// An Edge leads from one node to another, and has a positive weight.
type Edge struct {
	From, To int32
	Weight   int64
}

// A Graph is directed, with at most one edge from a node to another.
type Graph struct {
	Edges []Edge // by From, then To
	first []int  // the place of each node's first edge, and then the end
}

// New returns a graph of n nodes. It adds up the edges that have the same ends.
func New(n int, edges []Edge) *Graph {
	g := &Graph{Edges: make([]Edge, 0, len(edges)), first: make([]int, n+1)}
	ends := make([]int, n+1)
	for _, e := range edges {
		ends[e.From+1]++
	}
	for v := range n {
		ends[v+1] += ends[v]
	}
	grouped := make([]Edge, len(edges))
	for _, e := range edges {
		grouped[ends[e.From]] = e
		ends[e.From]++
	}
	start := 0
	for v := range n {
		own := grouped[start:ends[v]]
		slices.SortFunc(own, func(a, b Edge) int { return cmp.Compare(a.To, b.To) })
		for i, e := range own {
			if i > 0 && e.To == own[i-1].To {
				g.Edges[len(g.Edges)-1].Weight += e.Weight
			} else {
				g.Edges = append(g.Edges, e)
			}
		}
		start, g.first[v+1] = ends[v], len(g.Edges)
	}
	return g
}

// Len returns the number of nodes.
func (g *Graph) Len() int32 { return int32(len(g.first) - 1) }

// Out returns the edges that leave a node.
func (g *Graph) Out(v int32) []Edge { return g.Edges[g.first[v]:g.first[v+1]] }

// Undirected returns the graph with each edge leading both ways.
func (g *Graph) Undirected() *Graph { return New(int(g.Len()), append(g.reversed(), g.Edges...)) }

func (g *Graph) reversed() []Edge {
	edges := make([]Edge, len(g.Edges))
	for i, e := range g.Edges {
		edges[i] = Edge{e.To, e.From, e.Weight}
	}
	return edges
}

// Merged returns the graph of n groups. An edge within a group becomes a loop.
func (g *Graph) Merged(group []int32, n int) *Graph {
	edges := make([]Edge, len(g.Edges))
	for i, e := range g.Edges {
		edges[i] = Edge{group[e.From], group[e.To], e.Weight}
	}
	return New(n, edges)
}

// nodes returns 0 to n-1.
func nodes(n int32) []int32 {
	all := make([]int32, n)
	for v := range n {
		all[v] = v
	}
	return all
}
