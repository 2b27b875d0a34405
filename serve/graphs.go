package serve

import (
	"sync"
	"sync/atomic"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
)

// An openGraph stays open while anything holds it, so that it outlasts a change of those that it is joined with.
type openGraph struct {
	db       *graphdb.DB
	digest   string
	packages func() (*graph.Packages, error)
	holders  atomic.Int32
	builds   map[build]bool // what [openGraph.hasOtherBuild] has found
}

// open returns a graph that its caller holds.
func open(database, digest string) (*openGraph, error) {
	db, err := graphdb.Open(database)
	if err != nil {
		return nil, err
	}
	return (&openGraph{db: db, digest: digest, packages: sync.OnceValues(db.Packages), builds: map[build]bool{}}).hold(), nil
}

// hold and release do nothing to nil.
func (g *openGraph) hold() *openGraph {
	if g != nil {
		g.holders.Add(1)
	}
	return g
}

func (g *openGraph) release() error {
	if g == nil || g.holders.Add(-1) > 0 {
		return nil
	}
	return g.db.Close()
}
