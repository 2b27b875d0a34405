package graphalgo

import (
	"cmp"
	"container/heap"
	"slices"
)

// Components numbers the strongly connected components by Tarjan's algorithm, so
// that no edge leads to a higher number.
//
// Take 0→1, 1→2, 2→1 and 2→3. The search enters 0, 1, 2 and 3. Nothing leads back
// from 3, so it is component 0. From 2 an edge leads back to 1, so 2 waits until
// the search leaves 1, and both are component 1. Last comes 0: [2 1 1 0].
func (g *Graph) Components() (component []int32, count int) {
	n := g.Len()
	component = slices.Repeat([]int32{-1}, int(n))
	entered, low, next := make([]int32, n), make([]int32, n), slices.Clone(g.first)
	var path, open []int32
	var clock int32
	enter := func(v int32) {
		clock++
		entered[v], low[v], path, open = clock, clock, append(path, v), append(open, v)
	}
	for root := range n {
		if entered[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			v := path[len(path)-1]
			if next[v] < g.first[v+1] {
				to := g.Edges[next[v]].To
				if entered[to] == 0 {
					enter(to) // the edge is looked at again on the way back
					continue
				}
				next[v]++
				if component[to] < 0 {
					low[v] = min(low[v], low[to])
				}
				continue
			}
			path = path[:len(path)-1]
			if low[v] == entered[v] {
				for component[v] < 0 {
					component[open[len(open)-1]], open = int32(count), open[:len(open)-1]
				}
				count++
			}
		}
	}
	return component, count
}

// Layers returns, for each component, the length of the longest chain of others under it.
func (g *Graph) Layers(component []int32, count int) []int32 {
	layers := make([]int32, count)
	for _, e := range g.Merged(component, count).Edges {
		if e.From != e.To {
			layers[e.From] = max(layers[e.From], layers[e.To]+1)
		}
	}
	return layers
}

// Feedback returns edges without which the graph has no cycle, the lightest first.
// The lightest such set is too hard to find; this takes the edges that run against
// the order of Eades, Lin and Smyth, less those that prove needless.
//
// Take 0→1 and 1→2 of weight 5, and 2→0 of weight 1. Node 0 has the most weight
// out less weight in, so it goes first, and the order is 0, 1, 2. Only 2→0 runs
// against it. Putting that back would close a cycle, so it is the result.
func (g *Graph) Feedback(component []int32) []Edge {
	inner := New(int(g.Len()), slices.DeleteFunc(slices.Clone(g.Edges), func(e Edge) bool { return component[e.From] != component[e.To] }))
	place := inner.lineUp()
	var against []Edge
	kept := make([][]int32, g.Len())
	for _, e := range inner.Edges {
		if place[e.From] >= place[e.To] {
			against = append(against, e)
		} else {
			kept[e.From] = append(kept[e.From], e.To)
		}
	}
	slices.SortStableFunc(against, func(a, b Edge) int { return cmp.Compare(b.Weight, a.Weight) })
	seen, round, steps := make([]int, g.Len()), 0, 1<<21 // past these steps, the rest all stay
	against = slices.DeleteFunc(against, func(e Edge) bool {
		round++
		for queue := []int32{e.To}; len(queue) > 0; queue = queue[1:] {
			steps -= len(kept[queue[0]])
			if queue[0] == e.From || steps < 0 {
				return false
			}
			for _, to := range kept[queue[0]] {
				if seen[to] != round {
					seen[to], queue = round, append(queue, to)
				}
			}
		}
		kept[e.From] = append(kept[e.From], e.To)
		return true
	})
	slices.Reverse(against)
	return against
}

// lineUp gives each node a place such that most weight leads to later places. It takes
// sinks to the back and sources to the front, and else the node with the most surplus.
func (g *Graph) lineUp() []int32 {
	n, back := g.Len(), New(int(g.Len()), g.reversed())
	out, in := make([]int64, n), make([]int64, n)
	for _, e := range g.Edges {
		out[e.From] += e.Weight
		in[e.To] += e.Weight
	}
	urge := func(v int32) int64 {
		if out[v] == 0 || in[v] == 0 {
			return 1 << 62
		}
		return out[v] - in[v]
	}
	place, head, tail := make([]int32, n), int32(1), n
	queue := &bids{}
	for v := range n {
		heap.Push(queue, bid{v, urge(v)})
	}
	lighten := func(edges []Edge, weights []int64) {
		for _, e := range edges {
			weights[e.To] -= e.Weight
			if place[e.To] == 0 {
				heap.Push(queue, bid{e.To, urge(e.To)})
			}
		}
	}
	for head <= tail {
		b := heap.Pop(queue).(bid)
		switch v := b.node; {
		case place[v] != 0 || b.urge != urge(v):
			continue
		case out[v] == 0:
			place[v], tail = tail, tail-1
		default:
			place[v], head = head, head+1
		}
		lighten(g.Out(b.node), in)
		lighten(back.Out(b.node), out)
	}
	return place
}

type bid struct {
	node int32
	urge int64
}

// bids is a heap with the highest bid on top.
type bids []bid

func (b bids) Len() int      { return len(b) }
func (b bids) Swap(i, j int) { b[i], b[j] = b[j], b[i] }
func (b *bids) Push(x any)   { *b = append(*b, x.(bid)) }

func (b bids) Less(i, j int) bool {
	return b[i].urge > b[j].urge || b[i].urge == b[j].urge && b[i].node < b[j].node
}

func (b *bids) Pop() any {
	last := (*b)[len(*b)-1]
	*b = (*b)[:len(*b)-1]
	return last
}
