package repomap

import (
	"cmp"
	"math"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// A Landmark is a symbol worth knowing.
type Landmark struct {
	*graph.Symbol
	Files int             // of the product's other files, how many use it
	Leads []*graph.Symbol // a type's most used methods, or the calls that an entry point leads to
}

// Highest returns the keys of the scope's symbols of the highest rank.
func (s *Survey) Highest() []graph.Key { return head(s.ranked, 200) }

// Hubs orders symbols by their rank, their size and how many files use them. Rank
// alone favours whatever small thing ends a long chain of helpers. Fields are left
// to their types.
func (s *Survey) Hubs(keys []graph.Key) []Landmark {
	var hubs []Landmark
	for _, key := range keys {
		if symbol := s.Symbol(key); symbol.Kind != graph.KindField && symbol.Qualified != "" && !symbol.External() {
			hubs = append(hubs, Landmark{Symbol: symbol, Files: s.spread(symbol)})
		}
	}
	score := func(l Landmark) float64 {
		return (float64(l.Files) + 1) * math.Sqrt(float64(s.Rank(l.Key))) * math.Log(float64(max(l.EndLine-l.StartLine, 0))+2)
	}
	slices.SortStableFunc(hubs, func(a, b Landmark) int { return cmp.Compare(score(b), score(a)) })
	return hubs
}

func (s *Survey) spread(symbol *graph.Symbol) (files int) {
	var last graph.FileKey
	for _, n := range s.Incoming(symbol.Key) { // in order of key, and so of file
		if f := s.FileAround(n.Symbol); f.Key != last && f.Key != symbol.File && s.own[f.Key] {
			last, files = f.Key, files+1
		}
	}
	return files
}

// Around returns the product's symbols on one side of a group, the most tied first.
// A field counts for its type.
func (s *Survey) Around(group []graph.Key, side func(graph.Key) []query.Neighbor, inside func(*graph.Symbol) bool) []Landmark {
	ties := map[graph.Key]int{}
	for _, n := range query.Around(slices.Sorted(slices.Values(group)), side) {
		if s.own[s.FileAround(n.Symbol).Key] && n.Use != graph.UseImport {
			ties[n.Symbol] = int(n.Count * n.Use.Weight())
		}
	}
	var around []Landmark
	for _, key := range head(heaviest(ties), 150) {
		symbol := s.Symbol(key)
		if symbol.Kind == graph.KindField {
			symbol = s.Symbol(symbol.Parent)
		}
		if !symbol.External() && !inside(symbol) && !slices.ContainsFunc(around, func(l Landmark) bool { return l.Key == symbol.Key }) {
			around = append(around, Landmark{Symbol: symbol})
		}
	}
	return around
}
