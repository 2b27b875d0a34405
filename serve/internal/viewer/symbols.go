package viewer

import (
	"math"

	"example.com/codegraph/internal/graph"
)

// A symbolGraph is the repository's own symbols and the links among them.
type symbolGraph struct {
	Symbols []symbol   `json:"symbols,omitempty"`
	Links   [][5]int32 `json:"links,omitempty"` // from, to, linkKind, confidence, count
}

type symbol struct {
	Key        graph.Key     `json:"key"`
	File       graph.FileKey `json:"file"`
	Parent     graph.Key     `json:"parent"`
	Name       string        `json:"name"` // qualified
	Namesake   int           `json:"namesake,omitempty"`
	Kind       graph.Kind    `json:"kind"`
	Start      int32         `json:"start"`
	End        int32         `json:"end"`
	Rank       graph.Rank    `json:"rank"`
	Complexity int32         `json:"complexity,omitempty"`
	Dead       bool          `json:"dead,omitempty"`
	Test       bool          `json:"test,omitempty"`
}

type linkKind int32

const (
	uses         linkKind = iota
	calls                 // or passes as a value
	callsExactly          // and never dispatches, as in super.m()
	leadsTo               // from a method to one that overrides it, or from a class to its constructor
)

func kindOf(o *graph.Occurrence) linkKind {
	switch {
	case o.Use != graph.UseCall && o.Use != graph.UseValue:
		return uses
	case o.Exact:
		return callsExactly
	}
	return calls
}

func (s *site) symbols() (g symbolGraph) {
	ranks, complexity, dead := s.analysis()
	known, keys := map[graph.Key]bool{}, make([][]graph.Key, len(s.files))
	for i, f := range s.files {
		for _, y := range s.SymbolsIn(f.Key) {
			if !s.has(y) {
				continue
			}
			known[y.Key], keys[i] = true, append(keys[i], y.Key)
			g.Symbols = append(g.Symbols, symbol{
				Key: y.Key, File: y.File, Parent: y.Parent, Name: y.Qualified, Namesake: y.Namesake, Kind: y.Kind, Start: y.StartLine, End: y.EndLine,
				Rank: at(ranks, y.Key), Complexity: at(complexity, y.Key), Dead: dead[y.Key], Test: y.Flags&graph.Test != 0,
			})
		}
	}
	places := map[[3]int32]int{}
	link := func(from, to graph.Key, kind linkKind, confidence graph.Confidence) {
		if !known[from] || !known[to] {
			return
		}
		id := [3]int32{int32(from), int32(to), int32(kind)}
		place, seen := places[id]
		if !seen {
			place = len(g.Links)
			places[id], g.Links = place, append(g.Links, [5]int32{id[0], id[1], id[2], int32(confidence)})
		}
		l := &g.Links[place]
		l[3], l[4] = min(l[3], int32(confidence)), l[4]+1
	}
	for i, f := range s.files {
		for _, o := range s.OccurrencesIn(f.Key, 0, math.MaxInt32) {
			if o.Use != graph.UseMention {
				link(o.Within, o.Symbol, kindOf(&o), o.Confidence)
			}
		}
		relations, err := s.DB.RelationsFromAny(keys[i])
		s.Check(err)
		for _, r := range relations {
			switch {
			case r.Kind == graph.Overrides:
				link(r.To, r.From, leadsTo, max(r.Confidence, graph.Dispatch))
			case r.Kind == graph.Constructs:
				link(r.To, r.From, leadsTo, r.Confidence)
			case r.Direct:
				link(r.From, r.To, uses, r.Confidence)
			}
		}
	}
	return g
}
