package enrich

import (
	"example.com/codegraph/indexer/internal/enrich/flutter"
	"example.com/codegraph/indexer/internal/enrich/routes"
	"example.com/codegraph/internal/graph"
)

func findSignals(g *graph.Graph) {
	g.Signals = routes.Find(g, func(f *graph.File) bool { return isProduct(g, g.Symbol(f.Symbol)) })
}

func tagFlutter(g *graph.Graph) { g.Tags, g.Registrations = flutter.Find(g) }
