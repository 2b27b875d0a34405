// Package enrich adds to a linked graph what can be worked out from it.
//
// A pass is one file and one line of [passes]. It reads the graph and the results
// of the passes before it, and sets its own part of [graph.Derived]. It does no
// I/O and computes in integers, so that every machine stores the same bytes.
package enrich

import (
	"context"

	"example.com/codegraph/internal/graph"
)

var passes = []func(*graph.Graph){
	rankSymbols,
	tallyDependencies,
	findSignals,
	tagFlutter,
	findStructure,
	measureComplexity,
	findDead,
	findLikenesses,
}

// Run runs every pass. It fails only if ctx ends.
func Run(ctx context.Context, g *graph.Graph) error {
	for _, pass := range passes {
		if err := ctx.Err(); err != nil {
			return err
		}
		pass(g)
	}
	return nil
}
