// Package enrich adds to a linked graph what can be worked out from it.
//
// A pass is one file and one line of [passes]. It reads the graph, and sets its
// own part of [graph.Derived]. It does no I/O and computes in integers, so that
// every machine stores the same bytes.
package enrich

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"example.com/codegraph/internal/graph"
)

// Lines run side by side, the slowest first. A pass may read the results of those
// before it on its own line, and no others.
var passes = [][]func(*graph.Graph){
	{findLikenesses},
	{tallyDependencies, findStructure},
	{findSignals},
	{measureComplexity},
	{findDead},
	{rankSymbols},
	{tagFlutter},
}

// Run runs every pass. It fails only if ctx ends.
func Run(ctx context.Context, g *graph.Graph) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, line := range passes {
		group.Go(func() error {
			for _, pass := range line {
				if ctx.Err() == nil {
					pass(g)
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}
