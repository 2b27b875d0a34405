package indexer

import "example.com/codegraph/internal/graph"

// describe fills in what the report says of the linked graph.
func (r *run) describe(g *graph.Graph) {
	report := &r.report
	report.Files, report.Example = len(g.Files), example(g)
	for _, f := range g.Files {
		if f.IsCode() {
			report.SourceFiles++
		}
		if f.Tier == graph.TierPrecise {
			report.PreciseFiles++
		}
	}
	for i := range g.Symbols {
		if s := &g.Symbols[i]; s.File != 0 && s.Kind != graph.KindFile {
			report.Symbols++
		}
	}
	for i, linked := range g.Units { // in the order of the tasks
		u := &report.Units[i]
		u.Status, u.Cause, u.Calls, u.Unresolved = string(linked.Status), string(linked.Cause), linked.Calls, linked.Unresolved
	}
}

// example returns a target that gives a first query a good answer: the name of
// the product's most called function, of those whose callers fit on a screen.
func example(g *graph.Graph) string {
	const screenful = 12
	calls := make([]int, len(g.Symbols)+1)
	for _, o := range g.Occurrences {
		if o.Use == graph.UseCall {
			calls[o.Symbol]++
		}
	}
	named := make(map[string]int, len(g.Symbols))
	for i := range g.Symbols {
		named[g.Symbols[i].Name]++
	}
	best, most := "", 0
	for i := range g.Symbols {
		s := &g.Symbols[i]
		if n := calls[s.Key]; n > most && n <= screenful && named[s.Name] == 1 && s.File != 0 && g.File(s.File).Flags == 0 {
			best, most = s.Qualified, n
		}
	}
	return best
}
