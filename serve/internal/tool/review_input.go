package tool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/text/patch"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/review"
)

// Access says what a call may read, beyond the inputs under the root.
type Access struct {
	AnyPath bool      // the caller is the user, who could read any file anyway
	Stdin   io.Reader // what the path "-" means; nil for nothing
	Stderr  io.Writer // for what a patch leaves to do; if nil, that opens the patch
	Flags   []string  // those that a command needs to find the same graph
}

func reviewEdits(c *Call, args *reviewArgs, base *graphdb.DB) ([]review.Edit, error) {
	switch {
	case base != nil:
		return review.BaseEdits(c.View, base)
	case args.Diff != "":
		data, err := readDiff(c, args.Diff)
		if err != nil {
			return nil, err
		}
		files, err := patch.Parse(data)
		if err != nil {
			return nil, fmt.Errorf("the diff is malformed at %w; give the whole output of `git diff` or `diff -u`", err)
		}
		return review.PatchEdits(c.View, files), nil
	case c.Changes() == nil:
		return nil, usagef("review: %s is not a readable checkout of this graph; give --root, --diff or --base", c.Root)
	}
	return review.TreeEdits(c.View), nil
}

func readDiff(c *Call, diff string) ([]byte, error) {
	switch {
	case strings.Contains(diff, "\n"):
		return []byte(diff), nil
	case diff == "-" && c.Access.Stdin != nil:
		return readBounded(c.Access.Stdin)
	case c.Access.AnyPath:
		file, err := os.Open(diff)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return readBounded(file)
	}
	if text := c.Changes().Read(filepath.ToSlash(fromRoot(c, diff))); text.Count() > 0 {
		return text.Bytes, nil
	}
	return nil, usagef("review: %q is no file under the root, or is empty, ignored or secret; pass the text of the diff instead", diff)
}

func readBounded(diff io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(diff, maxDiff+1))
	if len(data) > maxDiff {
		return nil, usagef("review: a diff may have %d MB; leave vendored and generated files out of it, or use --base", maxDiff>>20)
	}
	return data, err
}

// fromRoot makes a path relative to the root and clean, without asking the system.
func fromRoot(c *Call, path string) string {
	if rel, err := filepath.Rel(c.Root, path); err == nil {
		return rel
	}
	return filepath.Clean(path)
}

// reviewBase opens the artifact that a review compares with, if it has one.
func reviewBase(c *Call, args *reviewArgs) (*graphdb.DB, error) {
	path := args.Base
	switch {
	case path == "":
		return nil, nil
	case args.Diff != "":
		return nil, usagef("review: give diff or base, not both")
	case !c.Access.AnyPath:
		// Its spelling is judged first: on Windows, even a look at \\host\share makes a connection.
		rel := fromRoot(c, path)
		path = filepath.Join(c.Root, rel)
		if !filepath.IsLocal(rel) || !config.Inside(c.Root, path) {
			return nil, usagef("review: base must be an artifact under the root, %s", c.Root)
		}
	}
	return OpenBase(c.Context, path)
}

// OpenBase opens an artifact to compare with.
func OpenBase(ctx context.Context, path string) (*graphdb.DB, error) {
	database, _, err := artifact.Unpack(ctx, path)
	if errors.Is(err, artifact.ErrNotFound) { // whose usual remedy is about the graph itself
		return nil, fmt.Errorf("%w: base: %w; `cg pull -o FILE` gets an earlier one", ErrUsage, err)
	}
	if err != nil {
		return nil, fmt.Errorf("base: %w", err)
	}
	base, err := graphdb.Open(database)
	if err != nil {
		return nil, fmt.Errorf("base: %w", err)
	}
	return base, nil
}

// addUnreviewed says what a review of the checkout cannot see: the edits that a watcher,
// a hook or the user has already indexed.
func addUnreviewed(c *Call, reply *render.Reply, edits int) {
	const remedy = "; give the output of `git diff HEAD` as --diff"
	u := c.Changes().Uncommitted(c.Files(), func(file graph.FileKey) []byte { return c.IndexedText(file).Bytes })
	reply.Lines[0] += " since indexing"
	var missed []string
	if n := len(u.Paths); n > 0 {
		reply.Fields = append(reply.Fields, query.Field{Name: "unreviewed", Value: u.Paths})
		missed = append(missed, fmt.Sprintf("uncommitted work in %s (%s)", render.Count(n, "file"), some(u.Paths[:min(n, reviewPlaces)], n)))
	}
	if u.Staged {
		missed = append(missed, "any staged work")
	}
	switch {
	case missed != nil:
		reply.Notes = append(reply.Notes, "not reviewed, as far as it is already indexed: "+strings.Join(missed, ", and ")+remedy)
	case edits == 0 && !u.Known:
		reply.Notes = append(reply.Notes, "edits that are already indexed are not reviewed; give them as --diff, or an older artifact as --base")
	}
}
