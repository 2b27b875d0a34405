package build

import (
	"context"
	"fmt"

	"github.com/alecthomas/kong"

	"example.com/codegraph/indexer"
)

// Key is `cg key`.
type Key struct {
	Dir      string `arg:"" optional:"" default:"." help:"The repository."`
	Runtime  string `enum:"auto,container,host,none" default:"auto" help:"As for cg index: ${enum}."`
	Trust    bool   `help:"As for cg index."`
	NoSource bool   `help:"As for cg index."`
	NoFetch  bool   `help:"As for cg index."`

	SCIP     []string      `name:"scip" placeholder:"FILE" sep:"none" help:"As for cg index."`
	Coverage coverageFiles `placeholder:"FILE" help:"As for cg index."`
	Meaning  Meaning       `embed:""`

	PackageVersion []string `placeholder:"[PACKAGE@]VERSION" help:"As for cg index."`
}

// Run prints the key.
func (c *Key) Run(ctx context.Context, k *kong.Context) error {
	key, err := indexer.Key(ctx, indexer.Options{
		Dir: c.Dir, Runtime: c.Runtime, Trust: c.Trust, NoSource: c.NoSource, NoFetch: c.NoFetch,
		SCIP: c.SCIP, Coverage: c.Coverage, PackageVersions: c.PackageVersion, Meaning: indexer.Meaning(c.Meaning),
	})
	if err == nil {
		_, err = fmt.Fprintln(k.Stdout, key)
	}
	return err
}
