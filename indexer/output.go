package indexer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"example.com/codegraph/artifact"
	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/checkout/walk"
	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/disk/safefile"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
)

// newRun settles where a run reads and writes, so that a mistake in either
// shows before the slow work and not after it.
func newRun(opts Options) (*run, error) {
	r := &run{Options: opts, report: Report{Units: []Unit{}, Warnings: []Warning{}}}
	err := checkTags(opts.PackageVersions)
	if err != nil {
		return nil, err
	}
	if r.root, err = resolveRoot(cmp.Or(opts.Dir, ".")); err != nil {
		return nil, err
	}
	if r.config, err = config.Load(r.root); err != nil {
		return nil, err
	}
	if r.credentials, err = runner.ReadCredentials(opts.FetchEnv, opts.FetchSecrets); err != nil {
		return nil, err
	}
	r.config.OS, r.config.Arch = cmp.Or(r.config.OS, "linux"), cmp.Or(r.config.Arch, "amd64")
	if r.output, err = config.ArtifactPath(r.root, r.Output, r.Trust); err != nil {
		return nil, err
	}
	r.SCIP = slices.Clone(opts.SCIP)
	for i, file := range r.SCIP {
		if r.SCIP[i], err = filepath.Abs(file); err != nil {
			return nil, err
		}
	}
	if r.Coverage, err = coverageFiles(opts.Coverage); err != nil {
		return nil, err
	}
	return r, nil
}

func resolveRoot(dir string) (string, error) {
	const remedy = "Give the repository's folder."
	switch stat, err := os.Stat(dir); {
	case err != nil:
		return "", remedied{fmt.Errorf("cannot index %s: %w", dir, withoutPath(err)), remedy}
	case !stat.IsDir():
		return "", remedied{fmt.Errorf("cannot index %s, which is a file", dir), remedy}
	}
	root, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(root)
}

// checkWritable tries the nearest folder above path that exists.
func checkWritable(path string) error {
	if err := artifact.CheckReplaceable(path); err != nil {
		return withoutPath(err)
	}
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		probe, err := os.CreateTemp(dir, cachedir.OwnTempPrefix())
		if err == nil {
			return errors.Join(probe.Close(), os.Remove(probe.Name()))
		}
		if !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
			return withoutPath(err)
		}
	}
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// storeList puts a list into the graph's meta as JSON, unless it is empty.
func storeList[T any](g *graph.Graph, key string, list []T) error {
	if len(list) == 0 {
		return nil
	}
	data, err := json.Marshal(list)
	g.Meta[key] = string(data)
	return err
}

func (r *run) write(ctx context.Context, g *graph.Graph, inputs string, enriched func() error) error {
	g.Meta[graph.MetaPlatform], g.Meta[graph.MetaInputs] = r.config.OS+"/"+r.config.Arch, inputs
	maps.Copy(g.Meta, r.models)
	before, _ := safefile.Stat(r.output)
	info, err := r.publish(ctx, g, enriched)
	if ctx.Err() != nil && err != nil {
		return ctx.Err()
	}
	if err != nil {
		remedy := "If the disk is full, free some space; or choose another place with -o."
		if errors.Is(err, safefile.ErrHeld) {
			remedy = "Close that program, or choose another place with -o."
		}
		return remedied{fmt.Errorf("cannot write %s: %w", r.output, withoutPath(err)), remedy}
	}
	r.report.Digest, r.report.Path, r.report.Size = info.Digest, r.output, info.PackedSize
	after, _ := os.Stat(r.output)
	r.report.Unchanged = os.SameFile(before, after)
	return nil
}

// publish builds the database beside the output: the temporary folder may be
// small, or held in memory.
func (r *run) publish(ctx context.Context, g *graph.Graph, enriched func() error) (artifact.Info, error) {
	if err := config.PrepareOutput(r.root, r.output); err != nil {
		return artifact.Info{}, err
	}
	database, err := os.CreateTemp(filepath.Dir(r.output), cachedir.OwnTempPrefix())
	if err != nil {
		return artifact.Info{}, err
	}
	defer os.Remove(database.Name())
	if err := errors.Join(database.Close(), graphdb.WriteEarly(ctx, database.Name(), g, enriched)); err != nil {
		return artifact.Info{}, err
	}
	return artifact.PackWith(ctx, database.Name(), r.output, artifact.PackOptions{Fast: !walk.WouldCommit(r.output), Unpacked: true})
}
