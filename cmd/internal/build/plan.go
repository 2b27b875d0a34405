package build

import (
	"context"
	"errors"

	"github.com/alecthomas/kong"

	"example.com/codegraph/indexer"
)

// Plan is `cg plan`.
type Plan struct {
	Dir    string `arg:"" optional:"" default:"." help:"The repository."`
	Shards int    `short:"n" default:"4" help:"The most shards to make; none is left empty."`
	Trust  bool   `help:"As for cg index."`
	JSON   bool   `hidden:"" help:"The plan is always JSON."`
}

// Validate makes a count below one a usage error.
func (c *Plan) Validate() error {
	if c.Shards < 1 {
		return errors.New("--shards must be 1 or more")
	}
	return nil
}

// Run prints the shards on one line, as the value of a GitHub Actions matrix.
func (c *Plan) Run(ctx context.Context, k *kong.Context) error {
	shards, err := indexer.Plan(ctx, indexer.Options{Dir: c.Dir, Trust: c.Trust}, c.Shards)
	if err != nil {
		return err
	}
	return printJSON(k.Stdout, map[string]any{"include": shards})
}
