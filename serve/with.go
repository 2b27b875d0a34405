package serve

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/checkout/fswatch"
	"example.com/codegraph/internal/checkout/others"
)

// company is the other repositories' artifacts, as they were when last looked at.
type company struct {
	root  string       // the folder whose configuration lists some
	list  *others.List // nil until a call needs them
	files map[string]otherFile
}

// An otherFile is what came of opening an artifact: a graph, or an error.
type otherFile struct {
	stamp fswatch.Stamp
	graph *openGraph
	err   error
}

// isLasting reports whether the same file would give the same again, which is not so of a full disk.
func (f otherFile) isLasting() bool {
	return f.err == nil || errors.Is(f.err, artifact.ErrCorrupt) || errors.Is(f.err, artifact.ErrTruncated)
}

// listAt turns to the configuration in a folder.
func (c *company) listAt(root string) {
	if root != c.root {
		c.list.Close()
		c.root, c.list = root, nil
	}
}

// refresh follows the list and its files. It opens only what is new, and not the local artifact again.
func (c *company) refresh(ctx context.Context, options Options, local *openGraph, localPath string) error {
	if c.list != nil && c.list.Holds() {
		return nil
	}
	list, files := others.Find(others.Options{Root: c.root, Flags: options.With, Trust: options.Trust}), map[string]otherFile{}
	var paths []string
	for i := range list.Sources {
		s := &list.Sources[i]
		if _, seen := files[s.Path]; seen || s.Fault != nil {
			continue
		}
		switch was, stamp := c.files[s.Path], list.Stamp(s); {
		case s.Path == localPath:
			files[s.Path] = otherFile{graph: local.hold()}
		case was.stamp == stamp && stamp != fswatch.Untrusted && was.isLasting():
			files[s.Path] = otherFile{stamp, was.graph.hold(), was.err}
		default:
			files[s.Path], paths = otherFile{stamp: stamp}, append(paths, s.Path)
		}
	}
	for i, opened := range c.open(ctx, paths) {
		opened.stamp = files[paths[i]].stamp
		files[paths[i]] = opened
	}
	next := company{c.root, list, files}
	if ctx.Err() != nil {
		return errors.Join(ctx.Err(), next.close())
	}
	err := c.close()
	*c = next
	return err
}

// open opens artifacts side by side. A graph that is open already is shared.
func (c *company) open(ctx context.Context, paths []string) []otherFile {
	if len(paths) == 0 {
		return nil
	}
	known := map[string]*openGraph{}
	for _, f := range c.files {
		if f.graph != nil {
			known[f.graph.digest] = f.graph
		}
	}
	opened := make([]otherFile, len(paths))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, u := range artifact.UnpackOthers(ctx, paths...) {
		if g := known[u.Digest]; g != nil {
			opened[i].graph = g.hold()
			continue
		}
		group.Go(func() error {
			g, err := openOther(u)
			if err != nil && u.Err == nil { // the copy went with another artifact that had the same graph
				g, err = openOther(artifact.UnpackOthers(ctx, paths[i])[0])
			}
			opened[i] = otherFile{graph: g, err: err}
			return nil
		})
	}
	_ = group.Wait() // each has its own error
	return opened
}

func openOther(u artifact.Unpacked) (*openGraph, error) {
	if u.Err != nil {
		return nil, u.Err
	}
	g, err := open(u.Database, u.Digest)
	if err != nil {
		return nil, err
	}
	if _, err := g.packages(); err != nil {
		return nil, cmp.Or(err, g.release())
	}
	return g, nil
}

func (c *company) close() (err error) {
	c.list.Close()
	for _, f := range c.files {
		err = errors.Join(err, f.graph.release())
	}
	*c = company{}
	return err
}

// faultOf says why a source gave no graph, or returns nil if it did.
func (c *company) faultOf(s *others.Source) *others.Fault {
	if s.Fault != nil {
		return s.Fault
	}
	err, again := c.files[s.Path].err, "get it again, or rebuild it with `cg index`"
	if s.Ref != "" {
		again = "run `" + s.PullCommand() + "`"
	}
	refusal, refused := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, artifact.ErrNotFound) && s.Ref != "":
		return &others.Fault{Cause: "never pulled", Remedy: again}
	case errors.Is(err, artifact.ErrNotFound):
		return others.Missing
	case errors.Is(err, artifact.ErrTooNew):
		return &others.Fault{Cause: "in a newer format", Remedy: "upgrade cg"}
	case errors.Is(err, artifact.ErrTruncated):
		return &others.Fault{Cause: "damaged: it is truncated", Remedy: again}
	case errors.Is(err, artifact.ErrCorrupt):
		_, detail, _ := strings.Cut(err.Error(), artifact.ErrCorrupt.Error())
		return &others.Fault{Cause: "damaged or no artifact" + detail, Remedy: again}
	case refused && refusal.Path == s.Path:
		return others.Unreadable(err)
	}
	return &others.Fault{Cause: "not unpacked: " + strings.TrimPrefix(err.Error(), s.Path+": "), Remedy: "free some space, or set CG_CACHE_DIR"}
}

// listRoot returns the folder whose configuration lists the others: the checkout, or if that is a guess, the likeliest with one.
func listRoot(roots []candidate) string {
	if roots[0].claim == meant {
		return roots[0].path
	}
	possible := slices.DeleteFunc(slices.Clone(roots), func(root candidate) bool { return root.claim == barred })
	if len(possible) == 0 {
		return ""
	}
	return possible[max(slices.IndexFunc(possible, func(root candidate) bool { return others.IsConfigured(root.path) }), 0)].path
}
