package indexer

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/codegraph/artifact"
	"example.com/codegraph/indexer/internal/precise/cache"
	"example.com/codegraph/indexer/internal/precise/schedule"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
)

// Key returns a hash of all that [Run] would make its artifact from, to name a
// cache in CI. It runs no indexer, and installs and builds nothing.
func Key(ctx context.Context, opts Options) (string, error) {
	r, tree, err := inspect(ctx, opts)
	if err != nil {
		return "", err
	}
	r.loadStats()
	c := r.newUnitIndexes(ctx, tree, r.plan(tree))
	if _, err := schedule.Run(ctx, tree, c.tasks, schedule.Options{Runtime: r.Runtime, Cache: keysOnly{c}}, nil, nil); err != nil {
		return "", err
	}
	models, err := r.Meaning.identity()
	if err != nil {
		return "", err
	}
	inputs := r.inputs(tree)
	for _, file := range r.Coverage { // a file's name may be that of its test
		inputs += fmt.Sprintf(" %q %x", filepath.Base(file), r.seen.See(cache.Look{Aspect: cache.Content, Path: file}))
	}
	return fmt.Sprintf("%x", cache.Hash(c.program(), models, inputs, r.NoSource, r.PackageVersions, c.recipes)), nil
}

// keysOnly claims to have every index, so that no indexer runs.
type keysOnly struct{ *unitIndexes }

func (k keysOnly) Load(_ context.Context, a schedule.Attempt) bool {
	k.note(a)
	return true
}

// inspect starts a run that writes nothing.
func inspect(ctx context.Context, opts Options) (*run, *repo.Tree, error) {
	r, err := newRun(opts)
	if err != nil {
		return nil, nil, err
	}
	tree, err := r.scan(ctx)
	if err != nil {
		return nil, nil, err
	}
	return r, tree, r.importSCIP(ctx, tree)
}

// A Freshness compares an artifact with the repository. If it is not Current and
// no file differs, then it is Interim, or the configuration or an index of [Options.SCIP] does.
type Freshness struct {
	Path    string   `json:"path"` // of the artifact, absolute
	Digest  string   `json:"digest"`
	Current bool     `json:"current"`
	Interim bool     `json:"interim,omitempty"` // see [Options.Interim]
	Added   []string `json:"added"`
	Changed []string `json:"changed"`
	Removed []string `json:"removed"`
}

// Check tells whether the artifact that [Run] would replace was made from
// today's files and configuration. It needs no toolchain.
func Check(ctx context.Context, opts Options) (*Freshness, error) {
	r, tree, err := inspect(ctx, opts)
	if err != nil {
		return nil, err
	}
	database, info, err := artifact.Unpack(ctx, r.output)
	if errors.Is(err, artifact.ErrNotFound) {
		return nil, remedied{err, "Run `cg index`, or name the artifact with -o."}
	} else if err != nil {
		return nil, err
	}
	db, err := graphdb.Open(database)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	stored, metaErr := db.Meta(graph.MetaInputs)
	files, filesErr := db.Files()
	if err := errors.Join(metaErr, filesErr); err != nil {
		return nil, err
	}

	f := &Freshness{r.output, info.Digest, stored == r.inputs(tree), stored == interimInputs, []string{}, []string{}, []string{}}
	indexed := map[string]uint64{}
	for _, file := range files {
		indexed[file.Path] = file.Hash
	}
	for _, file := range graphFiles(tree) {
		if hash, ok := indexed[file.Path]; !ok {
			f.Added = append(f.Added, file.Path)
		} else if hash != graph.HashText(file.Saved()) {
			f.Changed = append(f.Changed, file.Path)
		}
		delete(indexed, file.Path)
	}
	f.Removed = slices.AppendSeq(f.Removed, maps.Keys(indexed))
	slices.Sort(f.Removed)
	return f, nil
}

// inputs is the value of [graph.MetaInputs]. Other versions of cg compare it, so
// its form is part of the format.
func (r *run) inputs(tree *repo.Tree) string {
	inputs := fmt.Sprintf("%x %x", repo.SumOf(graphFiles(tree)), r.config.Sum)
	if r.imported != nil {
		inputs += fmt.Sprintf(" %x", r.imported.Sum())
	}
	if unshared := tree.Unshared(); len(unshared) > 0 {
		inputs += fmt.Sprintf(" untracked %x", sha256.Sum256([]byte(strings.Join(unshared, "\x00"))))
	}
	return inputs
}

// graphFiles leaves out images and the like, of which a graph knows nothing.
func graphFiles(tree *repo.Tree) []*repo.File {
	return slices.DeleteFunc(slices.Clone(tree.Whole().Files), (*repo.File).IsAsset)
}
