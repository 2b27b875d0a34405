// Package structure finds the shape of the dependencies among a graph's files:
// communities, layers, cycles, coupling and the files that tie the rest together.
package structure

import (
	"cmp"
	"path"
	"slices"

	"example.com/codegraph/indexer/internal/enrich/graphalgo"
	"example.com/codegraph/internal/graph"
)

// A survey holds the product's files as the nodes of a network.
type survey struct {
	*graph.Graph
	graph.Structure
	files []*graph.File // by node
	node  []int32       // by file key; -1 for a file outside the product
	net   *graphalgo.Graph
}

// Find works from [graph.Derived.Dependencies]. It looks at the product's files of
// code, or at all code if there are none.
func Find(g *graph.Graph, product []*graph.File) graph.Structure {
	s := &survey{Graph: g, files: product, node: slices.Repeat([]int32{-1}, len(g.Files)+1)}
	for i := range g.Files {
		if len(product) == 0 && g.Files[i].IsCode() {
			s.files = append(s.files, &g.Files[i])
		}
	}
	for v, f := range s.files {
		s.node[f.Key] = int32(v)
	}
	var edges []graphalgo.Edge
	for _, d := range g.Dependencies {
		if from, to := s.node[d.From], s.node[d.To]; from >= 0 && to >= 0 {
			edges = append(edges, graphalgo.Edge{From: from, To: to, Weight: int64(max(d.Uses, 1))})
		}
	}
	s.net, s.Places = graphalgo.New(len(s.files), edges), make([]graph.Place, len(g.Files))
	betweenness, cores, coupling := s.net.Betweenness(), s.net.Undirected().Cores(), couplingOf(s.net)
	for v := range s.net.Len() {
		*s.place(v) = graph.Place{Betweenness: betweenness[v], Core: cores[v], Coupling: coupling[v]}
	}
	s.layerFolders()
	s.layerFiles()
	s.findCommunities()
	s.findSurprises()
	return s.Structure
}

func (s *survey) place(v int32) *graph.Place { return &s.Places[s.files[v].Key-1] }

func (s *survey) tie(e graphalgo.Edge) graph.Tie {
	return graph.Tie{From: s.files[e.From].Key, To: s.files[e.To].Key, Uses: int32(e.Weight)}
}

func couplingOf(net *graphalgo.Graph) []graph.Coupling {
	all := make([]graph.Coupling, net.Len())
	for _, e := range net.Edges {
		all[e.From].Out++
		all[e.To].In++
	}
	return all
}

func (s *survey) layerFolders() {
	var firsts []*graph.File
	folderOf, numbers := make([]int32, len(s.files)), map[string]int32{}
	for v, f := range s.files {
		folder := path.Dir(f.Path)
		if numbers[folder] == 0 {
			firsts = append(firsts, f)
			numbers[folder] = int32(len(firsts))
		}
		folderOf[v] = numbers[folder] - 1
	}
	var edges []graphalgo.Edge
	strongest := map[[2]int32]graphalgo.Edge{}
	for _, e := range s.net.Edges {
		if ends := [2]int32{folderOf[e.From], folderOf[e.To]}; ends[0] != ends[1] {
			edges = append(edges, graphalgo.Edge{From: ends[0], To: ends[1], Weight: e.Weight})
			if e.Weight > strongest[ends].Weight {
				strongest[ends] = e
			}
		}
	}
	net := graphalgo.New(len(firsts), edges)
	layers, cycles := untangle(net, firsts, func(e graphalgo.Edge) graph.Tie {
		tie := s.tie(strongest[[2]int32{e.From, e.To}])
		tie.Uses = int32(e.Weight)
		return tie
	})
	for v, coupling := range couplingOf(net) {
		s.Folders = append(s.Folders, graph.Folder{Path: path.Dir(firsts[v].Path), Layer: layers[v], Coupling: coupling})
	}
	slices.SortFunc(s.Folders, func(a, b graph.Folder) int { return cmp.Compare(a.Path, b.Path) })
	for _, c := range cycles {
		c.Folders = true
		s.Cycles = append(s.Cycles, c)
	}
}

// layerFiles ignores ties within a package such as Go's or Java's, whose files
// share one scope and need no import to use each other.
func (s *survey) layerFiles() {
	net := graphalgo.New(len(s.files), slices.DeleteFunc(slices.Clone(s.net.Edges), func(e graphalgo.Edge) bool {
		from, to := s.files[e.From], s.files[e.To]
		return from.Package != "" && from.Package == to.Package
	}))
	layers, cycles := untangle(net, s.files, s.tie)
	for v := range net.Len() {
		s.place(v).Layer = layers[v]
	}
	for _, c := range cycles {
		s.Cycles = append(s.Cycles, c)
		for _, file := range c.Members {
			s.Places[file-1].Cycle = int32(len(s.Cycles))
		}
	}
}

// untangle returns each node's layer, and the cycles, the largest first.
func untangle(net *graphalgo.Graph, files []*graph.File, tie func(graphalgo.Edge) graph.Tie) (layers []int32, cycles []graph.Cycle) {
	component, count := net.Components()
	heights, cycles := net.Layers(component, count), make([]graph.Cycle, count)
	for v, c := range component {
		layers, cycles[c].Members = append(layers, heights[c]), append(cycles[c].Members, files[v].Key)
	}
	for _, e := range net.Feedback(component) {
		c := &cycles[component[e.From]]
		c.Breaks = append(c.Breaks, tie(e))
	}
	cycles = slices.DeleteFunc(cycles, func(c graph.Cycle) bool { return len(c.Members) < 2 })
	slices.SortFunc(cycles, func(a, b graph.Cycle) int {
		return cmp.Or(len(b.Members)-len(a.Members), cmp.Compare(a.Members[0], b.Members[0]))
	})
	return layers, cycles
}
