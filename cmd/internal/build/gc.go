package build

import (
	"context"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"example.com/codegraph/cmd/internal/cli"
	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/checkout/others"
)

// GC is `cg gc`.
type GC struct {
	All  bool `help:"Empty the cache folder, installed indexers and dependencies included. Pulled artifacts stay."`
	JSON bool `help:"Print the result as one JSON object."`
}

// Run trims the caches.
func (c *GC) Run(ctx context.Context, k *kong.Context) error {
	done, err := indexer.GC(ctx, c.All)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(k.Stdout, done)
	}
	table := tabwriter.NewWriter(k.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "In %s:\n", cli.OneLine(done.Dir))
	for _, part := range done.Parts {
		if part.Busy {
			fmt.Fprintf(table, "  %s\tleft alone while `cg index` runs\n", part.Name)
		} else {
			fmt.Fprintf(table, "  %s\tfreed %s, kept %s\n", part.Name, size(part.Freed), size(part.Kept))
		}
	}
	for _, tag := range done.Images {
		fmt.Fprintf(table, "Removed the image %s\n", tag)
	}
	if dir, err := others.PulledDir(); err == nil {
		if copies, _ := os.ReadDir(dir); len(copies) > 0 {
			fmt.Fprintf(table, "Kept %s that `cg pull` got of other repositories; to drop them, delete %s\n", count(len(copies), "artifact"), cli.OneLine(dir))
		}
	}
	return table.Flush()
}
