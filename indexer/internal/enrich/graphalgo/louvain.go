package graphalgo

import (
	"cmp"
	"slices"
)

// These bound the work; real graphs settle sooner.
const (
	mostLevels = 12
	mostSweeps = 12
)

// Communities divides an undirected graph by the Louvain method, and numbers the
// parts from zero. A resolution above 100 percent favours smaller ones.
//
// Take the triangles 0-1-2 and 3-4-5, joined by the edge 2-3. Each node starts
// alone, and moves to the neighbouring part to which it is tied most beyond chance.
// That gathers each triangle. Each then becomes one node, and the moves are tried
// again; one edge is too weak to merge the two. The result is [0 0 0 1 1 1].
func (g *Graph) Communities(resolution int64) (community []int32, count int) {
	community, count = nodes(g.Len()), int(g.Len())
	for range mostLevels {
		moved := g.settle(resolution)
		n := renumber(moved)
		if n == count {
			break
		}
		for v, c := range community {
			community[v] = moved[c]
		}
		g, count = g.Merged(moved, n), n
	}
	return community, count
}

// settle moves each node in turn to the neighbouring community that raises modularity most.
func (g *Graph) settle(resolution int64) []int32 {
	community, strength, ties := nodes(g.Len()), g.strengths(), make([]int64, g.Len())
	totals, whole := slices.Clone(strength), int64(0)
	for _, s := range strength {
		whole += s
	}
	var near []int32
	for sweep, moved := 0, true; moved && sweep < mostSweeps; sweep++ {
		moved = false
		for v := range g.Len() {
			home := community[v]
			near = append(near[:0], home)
			for _, e := range g.Out(v) {
				if c := community[e.To]; e.To != v {
					if ties[c] == 0 {
						near = append(near, c)
					}
					ties[c] += e.Weight
				}
			}
			totals[home] -= strength[v]
			gain := func(c int32) float64 { // the conversions forbid fusing
				return float64(float64(100*ties[c])*float64(whole)) - float64(float64(resolution*strength[v])*float64(totals[c]))
			}
			best := slices.MaxFunc(near, func(a, b int32) int { return cmp.Compare(gain(a), gain(b)) })
			for _, c := range near {
				ties[c] = 0
			}
			totals[best] += strength[v]
			community[v], moved = best, moved || best != home
		}
	}
	return community
}

func (g *Graph) strengths() []int64 {
	strength := make([]int64, g.Len())
	for _, e := range g.Edges {
		strength[e.From] += e.Weight
	}
	return strength
}

// Absorb joins each community whose nodes' sizes add up to less than least with the one
// that it is tied to most, until none that has a neighbour is so small. It returns
// the new count.
func (g *Graph) Absorb(community []int32, count int, size []int64, least int64) int {
	for {
		merged, sizes, into := g.Merged(community, count), make([]int64, count), nodes(int32(count))
		for v, c := range community {
			sizes[c] += size[v]
		}
		root := func(c int32) int32 {
			for ; into[c] != c; c = into[c] {
				into[c] = into[into[c]]
			}
			return c
		}
		for c := range int32(count) {
			best := Edge{To: c}
			for _, e := range merged.Out(c) {
				if e.Weight > best.Weight && root(e.To) != c {
					best = e
				}
			}
			if to := root(best.To); sizes[c] < least && to != c {
				into[c] = to
				sizes[to] += sizes[c]
			}
		}
		for v, c := range community {
			community[v] = root(c)
		}
		before := count
		count = renumber(community)
		if count == before {
			return count
		}
	}
}

// renumber numbers the groups in the order in which they appear, and counts them.
func renumber(group []int32) int {
	number, count := make([]int32, len(group)), int32(0)
	for v, c := range group {
		if number[c] == 0 {
			count++
			number[c] = count
		}
		group[v] = number[c] - 1
	}
	return int(count)
}
