package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
)

// ErrUnavailable marks a failure of the runtime itself, not of the indexer.
var ErrUnavailable = errors.New("the runtime cannot run")

// A Runtime runs the jobs of one toolchain: [NewHost] or [NewContainer].
type Runtime interface {
	// Version is that of the language toolchain, such as "go1.27.3".
	Version() string
	// Ready reports whether Provision has nothing to do.
	Ready(context.Context) bool
	// Provision installs the indexer or builds its image.
	Provision(context.Context) error

	// prepare readies a staged folder, and reports whether it then has its dependencies.
	prepare(*Workspace) (installed bool, err error)
	// places gives the values of the placeholders.
	places(*Workspace) places
	// exec runs a command whose placeholders are replaced. Fetch is nil in an index step.
	exec(ctx context.Context, w *Workspace, c Command, fetch *access) error
}

// places are a job's folders as its commands see them.
type places struct{ job, tool, cache string }

// expand uses forward slashes, which need no escape in a generated file.
func (p places) expand(text string) string {
	return strings.NewReplacer(
		JobDir, filepath.ToSlash(p.job), ToolDir, filepath.ToSlash(p.tool), CacheDir, filepath.ToSlash(p.cache),
	).Replace(text)
}

func (p places) command(c Command) Command {
	out := Command{Dir: cmp.Or(p.expand(c.Dir), p.job)}
	for _, arg := range c.Args {
		out.Args = append(out.Args, p.expand(arg))
	}
	for _, setting := range c.Env {
		out.Env = append(out.Env, p.expand(setting))
	}
	return out
}

// A Workspace is a job with its staged folder.
type Workspace struct {
	runtime   Runtime
	job       Job
	tree      *repo.Tree
	folder    *folder
	installed bool
}

// Stage copies the tree's named files to a disposable folder. The name tells
// one unit from another: the same name gets the same folder while that is free.
func Stage(ctx context.Context, rt Runtime, name string, tree *repo.Tree, files []string, job Job) (*Workspace, error) {
	folder, err := claimFolder(name)
	if err != nil {
		return nil, fmt.Errorf("make a job folder: %w", err)
	}
	w := &Workspace{runtime: rt, job: job, tree: tree, folder: folder}
	err = w.stage(ctx, files)
	if err == nil {
		w.installed, err = rt.prepare(w)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("stage the files: %w", err), w.Close())
	}
	return w, nil
}

// NeedsFetch reports whether there are dependencies to get.
func (w *Workspace) NeedsFetch() bool { return len(w.job.Fetch) > 0 && !w.installed }

// Fetch runs the job's fetch step, which alone has a network and the credentials.
func (w *Workspace) Fetch(ctx context.Context, credentials Credentials) error {
	err := credentials.provide(func(fetch *access) error { return w.run(ctx, w.job.Fetch, fetch) })
	if w.job.Amender != nil {
		err = errors.Join(err, w.amend())
	}
	return err
}

// Index runs the job's index step.
func (w *Workspace) Index(ctx context.Context) error { return w.run(ctx, w.job.Index, nil) }

func (w *Workspace) run(ctx context.Context, commands []Command, fetch *access) error {
	for _, c := range commands {
		if err := w.runtime.exec(ctx, w, w.runtime.places(w).command(c), fetch); err != nil {
			return err
		}
	}
	return nil
}

// Output returns the path of the index, which lasts until Close.
func (w *Workspace) Output() (string, error) {
	file := filepath.Join(w.folder.dir, strings.TrimPrefix(cmp.Or(w.job.Output, Output), JobDir))
	// A link would let a container have the host read any file.
	direct, _ := filepath.EvalSymlinks(file)
	if info, err := os.Lstat(file); err != nil || direct != file || !info.Mode().IsRegular() || info.Size() == 0 {
		return "", errors.New("the indexer wrote no index")
	}
	return file, nil
}

// Close removes the staged folder.
func (w *Workspace) Close() error { return w.folder.release() }
