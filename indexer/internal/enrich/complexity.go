package enrich

import (
	"example.com/codegraph/indexer/internal/position"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// measureComplexity gives each of the product's functions one, and one more for each
// branch on its lines. A named function within it has its own lines to itself:
//
//	def outer(a, b):       outer has 1
//	    def inner():       inner has 1
//	        return a or b  inner has 2
//	    if a: inner()      outer has 2
func measureComplexity(g *graph.Graph, parsed syntax.Files) {
	g.Complexity = make([]int32, len(g.Symbols))
	for _, f := range productFiles(g) {
		owners := make([]graph.Key, f.Lines+2) // by line
		for _, s := range g.SymbolsIn(f.Key) { // outer before inner
			if (s.Kind.Callable() || s.Kind == graph.KindProperty) && s.Flags&graph.Abstract == 0 {
				g.Complexity[s.Key-1] = 1
				for line := s.StartLine; line <= s.EndLine; line++ {
					owners[line] = s.Key
				}
			}
		}
		if parsed[f.Path] == nil {
			continue
		}
		table := position.New(f.Text)
		for _, branch := range parsed[f.Path].Branches {
			if owner := owners[table.Line(branch)]; owner != 0 {
				g.Complexity[owner-1]++
			}
		}
	}
}
