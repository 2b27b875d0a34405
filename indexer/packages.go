package indexer

import (
	"encoding/json"

	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// storePackages records what the repository provides and requires, even if that is nothing.
func (r *run) storePackages(g *graph.Graph, tree *repo.Tree) error {
	packages := lang.Packages(tree, g)
	data, err := json.Marshal(packages)
	g.Meta[graph.MetaPackages] = string(data)
	return err
}
