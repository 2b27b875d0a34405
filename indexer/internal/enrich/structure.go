package enrich

import (
	"example.com/codegraph/indexer/internal/enrich/structure"
	"example.com/codegraph/internal/graph"
)

func findStructure(g *graph.Graph) {
	g.Structure = structure.Find(g, func(f *graph.File) bool { return isProduct(g, g.Symbol(f.Symbol)) })
}
