package repomap

import (
	"slices"

	"example.com/codegraph/internal/graph"
)

// EntryPoints returns where programs start, those that reach most of the code first.
func (s *Survey) EntryPoints() []Landmark {
	var entries []Landmark
	for _, name := range []string{"main", "__main__.py"} {
		for _, m := range s.Keep(s.DB.SymbolsNamed(name)) {
			if s.scoped[m.File] && (m.Kind == graph.KindFile || m.Kind == graph.KindFunction && m.Qualified == "main") {
				entries = append(entries, Landmark{Symbol: m})
			}
		}
	}
	entries = head(entries, 64)
	uses, reach := map[graph.FileKey][]graph.FileKey{}, map[graph.Key]int{}
	for _, d := range s.Dependencies() {
		if len(entries) > 1 && s.scoped[d.From] && s.scoped[d.To] {
			uses[d.From] = append(uses[d.From], d.To)
		}
	}
	for i, e := range entries {
		reach[e.Key], entries[i].Leads = reached(e.File, uses), s.descent(e.Key)
	}
	slices.SortStableFunc(entries, func(a, b Landmark) int { return reach[b.Key] - reach[a.Key] })
	return entries
}

func reached(from graph.FileKey, uses map[graph.FileKey][]graph.FileKey) int {
	queue, seen := []graph.FileKey{from}, map[graph.FileKey]bool{from: true}
	for i := 0; i < len(queue); i++ {
		for _, next := range uses[queue[i]] {
			if !seen[next] {
				queue, seen[next] = append(queue, next), true
			}
		}
	}
	return len(queue)
}

// descent follows, for two calls, the callee that itself names the most.
func (s *Survey) descent(from graph.Key) (chain []*graph.Symbol) {
	for range 2 {
		busy := map[graph.Key]int{}
		for _, n := range s.Outgoing(from) {
			if n.Use == graph.UseCall && !s.Symbol(n.Symbol).External() {
				busy[n.Symbol] = len(s.Outgoing(n.Symbol))
			}
		}
		if len(busy) == 0 {
			break
		}
		from = heaviest(busy)[0]
		chain = append(chain, s.Symbol(from))
	}
	return chain
}
