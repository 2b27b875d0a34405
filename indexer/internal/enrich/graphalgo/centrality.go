package graphalgo

import "slices"

// Cores returns each node's core number in an undirected graph without loops, by
// peeling off the nodes with the fewest neighbours.
func (g *Graph) Cores() []int32 {
	degree := make([]int32, g.Len())
	buckets := make([][]int32, g.Len())
	for v := range g.Len() {
		degree[v] = int32(len(g.Out(v)))
		buckets[degree[v]] = append(buckets[degree[v]], v)
	}
	for k := range g.Len() {
		for i := 0; i < len(buckets[k]); i++ {
			if v := buckets[k][i]; degree[v] == k {
				for _, e := range g.Out(v) {
					if degree[e.To] > k {
						degree[e.To]--
						buckets[degree[e.To]] = append(buckets[degree[e.To]], e.To)
					}
				}
			}
		}
	}
	return degree
}

const (
	betweennessSteps = 1 << 21 // nodes and edges, over all the searches
	leastSources     = 16
	mostPaths        = 1e200 // a count of paths stops here, short of infinity
)

// Betweenness says how many of 10,000 shortest paths pass through each node, by
// Brandes's algorithm. In a large graph it follows only the paths from evenly
// spaced nodes. Weights are ignored.
//
// Take 0→1→2. The search from 0 finds the paths to 1 and 2; going back from the
// farthest node, it credits 1 with the path to 2. The search from 1 finds one more
// path, with no node inside. So 1 lies on one path of three: [0 3333 0].
func (g *Graph) Betweenness() []int32 {
	n := int(g.Len())
	sources := slices.DeleteFunc(nodes(g.Len()), func(v int32) bool { return len(g.Out(v)) == 0 })
	samples := min(len(sources), max(betweennessSteps/(n+len(g.Edges)+1), leastSources))
	through, paths, onward, distance := make([]float64, n), make([]float64, n), make([]float64, n), make([]int32, n)
	var queue []int32
	pairs := 0
	for i := range samples {
		source := sources[i*len(sources)/samples]
		queue, paths[source], distance[source] = append(queue[:0], source), 1, 1
		for j := 0; j < len(queue); j++ {
			v := queue[j]
			for _, e := range g.Out(v) {
				if distance[e.To] == 0 {
					distance[e.To], queue = distance[v]+1, append(queue, e.To)
				}
				if distance[e.To] == distance[v]+1 {
					paths[e.To] = min(paths[e.To]+paths[v], mostPaths)
				}
			}
		}
		for _, v := range slices.Backward(queue[1:]) {
			for _, e := range g.Out(v) {
				if distance[e.To] == distance[v]+1 {
					onward[v] += float64(paths[v] / paths[e.To] * (1 + onward[e.To])) // the conversion forbids fusing
				}
			}
			onward[v] = min(onward[v], float64(len(queue))) // it could be more only where paths were cut short
			through[v] += onward[v]
		}
		pairs += len(queue) - 1
		for _, v := range queue {
			paths[v], onward[v], distance[v] = 0, 0, 0
		}
	}
	shares := make([]int32, n)
	for v, sum := range through {
		shares[v] = int32(min(sum*10000/float64(max(pairs, 1)), 10000))
	}
	return shares
}
