package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/checkout/config"
)

// Init is `cg init`.
type Init struct {
	Dir    string `arg:"" optional:"" default:"." help:"The repository."`
	Schema bool   `help:"Print the JSON Schema of cg.yaml, and write nothing."`
}

// Run writes a cg.yaml in which every setting is a comment.
func (c *Init) Run(ctx context.Context, k *kong.Context) error {
	if c.Schema {
		_, err := k.Stdout.Write(config.Schema)
		return err
	}
	if existing, err := config.Load(c.Dir); err == nil && existing.File != "" {
		return fmt.Errorf("%s exists and was left as it is; edit it, or delete it first", existing.File)
	}
	shards, err := indexer.Plan(ctx, indexer.Options{Dir: c.Dir}, 1) // it explains a missing folder or a broken file
	if err != nil {
		return err
	}
	path := filepath.Join(c.Dir, "cg.yaml")
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(template(shards[0].Units))
	if err := errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	_, err = fmt.Fprintf(k.Stdout, "Wrote %s. Next: cg index\n", path)
	return err
}

func template(units []indexer.PlannedUnit) string {
	const mostUnits = 8
	var b strings.Builder
	b.WriteString(`# Settings for cg. All are optional: take the "# " from a line to use it.
# "cg init --schema" prints a JSON Schema for your editor.

## Files to leave out, beyond those in .gitignore and .cgignore.
# exclude: [docs/archive, "*.min.js"]

## To commit the graph with the code.
# output: graph.db.zst

## Other repositories to answer from as well. "cg pull" gets those in a registry.
# with: [graphs, oci://registry.example/team/billing]
`)
	if len(units) > 0 {
		b.WriteString("\n## What was found. An entry can also set fetch, timeout, tags and indexer.\n# units:\n")
	}
	for _, u := range units[:min(len(units), mostUnits)] {
		fmt.Fprintf(&b, "#   - {root: %s, language: %s, skip: false} # files: %d\n", strconv.Quote(u.Root), u.Language, u.Files)
	}
	if len(units) > mostUnits {
		fmt.Fprintf(&b, "## and %d more, which \"cg doctor\" lists.\n", len(units)-mostUnits)
	}
	return b.String()
}
