package indexer

import (
	"encoding/json"

	"example.com/codegraph/internal/graph"
)

// storeBoundaries puts the configured rules into the graph, so that a reader can
// check them with no checkout.
func storeBoundaries(g *graph.Graph, rules []graph.Boundary) error {
	if len(rules) == 0 {
		return nil
	}
	data, err := json.Marshal(rules)
	g.Meta[graph.MetaBoundaries] = string(data)
	return err
}
