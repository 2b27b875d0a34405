package enrich

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
)

// tallyDependencies counts each file's uses of every other file and outside package.
func tallyDependencies(g *graph.Graph) {
	packages := map[string]graph.Key{}
	for _, s := range slices.Backward(g.Symbols) {
		if s.External() {
			packages[s.Path] = s.Key
		}
	}
	var all []graph.Dependency
	places := map[graph.Dependency]int{} // in all, by the two ends alone
	for i := range g.Occurrences {
		o := &g.Occurrences[i]
		s := g.Symbol(o.Symbol)
		if s.File == o.File || o.Use == graph.UseMention {
			continue
		}
		ends := graph.Dependency{From: o.File, To: s.File}
		if s.External() {
			ends.Package = packages[s.Path]
		}
		place, seen := places[ends]
		if !seen {
			place, places[ends] = len(all), len(all)
			ends.Confidence = o.Confidence
			all = append(all, ends)
		}
		d := &all[place]
		d.Confidence = min(d.Confidence, o.Confidence)
		if o.Use != graph.UseImport {
			d.Uses++
		}
	}
	slices.SortFunc(all, func(a, b graph.Dependency) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Package, b.Package))
	})
	g.Dependencies = all
}
