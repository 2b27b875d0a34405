package indexer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/codegraph/artifact"
	"example.com/codegraph/indexer/internal/runner"
	"example.com/codegraph/internal/config"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graphdb"
	"example.com/codegraph/internal/walk"
)

// newRun settles where a run reads and writes, so that a mistake in either
// shows before the slow work and not after it.
func newRun(opts Options) (*run, error) {
	r := &run{Options: opts, report: Report{Units: []Unit{}, Warnings: []Warning{}}}
	var err error
	if r.root, err = resolveRoot(cmp.Or(opts.Dir, ".")); err != nil {
		return nil, err
	}
	if r.config, err = config.Load(r.root); err != nil {
		return nil, err
	}
	if r.lent, err = runner.ReadCredentials(opts.FetchEnv, opts.FetchSecrets); err != nil {
		return nil, err
	}
	r.config.OS, r.config.Arch = cmp.Or(r.config.OS, "linux"), cmp.Or(r.config.Arch, "amd64")
	if r.output, err = r.chooseOutput(); err != nil {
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

func (r *run) chooseOutput() (string, error) {
	if path := r.Output; path != "" {
		if stat, err := os.Stat(path); err == nil && stat.IsDir() || os.IsPathSeparator(path[len(path)-1]) {
			path = filepath.Join(path, artifact.Name)
		}
		return filepath.Abs(path)
	}
	if path, err := r.config.OutputPath(r.root, r.Trust); path != "" || err != nil {
		return path, err
	}
	dir := filepath.Join(r.root, artifact.Dir)
	if stat, err := os.Lstat(dir); err == nil && stat.Mode()&fs.ModeSymlink != 0 && !r.Trust && !config.Inside(r.root, dir) {
		return "", fmt.Errorf("%s is a link that leaves the repository, so %w", dir, config.ErrNeedsTrust)
	}
	return filepath.Join(dir, artifact.Name), nil
}

// checkWritable tries the nearest folder above path that exists.
func checkWritable(path string) error {
	if stat, err := os.Stat(path); err == nil && !stat.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		probe, err := os.CreateTemp(dir, walk.TempPrefix)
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

func (r *run) write(ctx context.Context, g *graph.Graph, inputs string) error {
	g.Meta[graph.MetaPlatform], g.Meta[graph.MetaInputs] = r.config.OS+"/"+r.config.Arch, inputs
	if r.NoSource {
		g.Meta[graph.MetaSource] = "none"
		for i := range g.Files {
			g.Files[i].Text = nil
		}
	}
	before, _ := os.Stat(r.output)
	info, err := r.publish(ctx, g)
	if ctx.Err() != nil && err != nil {
		return ctx.Err()
	}
	if err != nil {
		return remedied{fmt.Errorf("cannot write %s: %w", r.output, withoutPath(err)),
			"If the disk is full, free some space; or choose another place with -o."}
	}
	r.report.Digest, r.report.Path, r.report.Size = info.Digest, r.output, info.PackedSize
	after, _ := os.Stat(r.output)
	r.report.Unchanged = os.SameFile(before, after)
	return nil
}

// publish builds the database beside the output: the temporary folder may be
// small, or held in memory.
func (r *run) publish(ctx context.Context, g *graph.Graph) (artifact.Info, error) {
	dir := filepath.Dir(r.output)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return artifact.Info{}, err
	}
	if dir == filepath.Join(r.root, artifact.Dir) {
		if err := ignoreInGit(dir); err != nil {
			return artifact.Info{}, err
		}
	}
	database, err := os.CreateTemp(dir, walk.TempPrefix)
	if err != nil {
		return artifact.Info{}, err
	}
	defer os.Remove(database.Name())
	if err := errors.Join(database.Close(), graphdb.Write(ctx, database.Name(), g)); err != nil {
		return artifact.Info{}, err
	}
	return artifact.Pack(ctx, database.Name(), r.output)
}

// ignoreInGit makes dir ignore itself, unless it has rules of the user's.
func ignoreInGit(dir string) error {
	path := filepath.Join(dir, ".gitignore")
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	if err := os.WriteFile(path, []byte("*\n"), 0o666); err != nil {
		os.Remove(path) // an empty one would pass for the user's
		return err
	}
	return nil
}
