package setup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/codegraph/artifact"
	"example.com/codegraph/cmd/internal/cli"
	"example.com/codegraph/indexer"
)

// Doctor is `cg doctor`.
type Doctor struct {
	Dir     string `arg:"" optional:"" default:"." help:"The repository."`
	Runtime string `enum:"auto,container,host" default:"auto" help:"As for cg index: ${enum}."`
	Trust   bool   `help:"As for cg index."`
	JSON    bool   `help:"Print one JSON object."`
}

// Run lists the units, and says whether there is a sound artifact.
func (c *Doctor) Run(ctx context.Context, k *kong.Context) error {
	units, err := indexer.Diagnose(ctx, indexer.Options{Dir: c.Dir, Runtime: c.Runtime, Trust: c.Trust})
	if err != nil {
		return err
	}
	path, err := artifact.Find(c.Dir)
	if err == nil {
		_, err = artifact.Verify(ctx, path)
	}
	state := path + " is sound; `cg index --check` says whether it is current"
	if errors.Is(err, artifact.ErrNotFound) {
		state = "none yet; run `cg index`"
	} else if err != nil {
		state, _ = cli.Explain(err)
	}
	if c.JSON {
		return json.NewEncoder(k.Stdout).Encode(map[string]any{"units": units, "artifact": state})
	}
	var b strings.Builder
	for _, u := range units {
		fmt.Fprintf(&b, "%s in %s, files: %d\n  runtime: %s (%s)\n", u.Language, cli.OneLine(u.Root), u.Files, u.Runtime, cli.OneLine(u.Why))
		if u.Command != "" {
			fmt.Fprintf(&b, "  to make it precise: %s\n", u.Command)
		}
	}
	if len(units) == 0 {
		b.WriteString("No file here is in a language that has a precise indexer, so no toolchain is needed.\n")
	}
	_, err = fmt.Fprintf(k.Stdout, "%sartifact: %s\n", b.String(), cli.OneLine(state))
	return err
}
