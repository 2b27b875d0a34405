package build

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/alecthomas/kong"

	"example.com/codegraph/artifact"
	"example.com/codegraph/cmd/internal/cli"
	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/checkout/gitdir"
	"example.com/codegraph/internal/checkout/others"
)

// Readiness is the part of `cg install` that leaves a project with a graph, and hooks that keep it current.
type Readiness struct {
	From    string `xor:"graph" placeholder:"REF" help:"Pull the graph from here, as cg pull does, and do not build it."`
	NoIndex bool   `xor:"graph" help:"Get no graph."`
	NoHooks bool   `help:"Leave git's hooks as they are."`
	Upkeep
}

// Make sees to the graph and the hooks of the project around the working folder.
func (c *Readiness) Make(ctx context.Context, k *kong.Context, dryRun bool) error {
	root, err := projectRoot("")
	if err != nil {
		return err
	}
	if tooWide(root) {
		fmt.Fprintln(k.Stdout, "no graph and no hooks: this folder holds your home; run `cg install` in a project")
		return nil
	}
	return errors.Join(c.graph(ctx, k, root, dryRun), c.otherGraphs(ctx, k, root, dryRun), c.hooks(ctx, k, root, dryRun))
}

// otherGraphs pulls what the project lists. One that cannot be had is said, and leaves the project usable.
func (c *Readiness) otherGraphs(ctx context.Context, k *kong.Context, root string, dryRun bool) error {
	sources := others.Find(others.Options{Root: root}).Sources
	refs := slices.DeleteFunc(slices.Clone(sources), func(s others.Source) bool { return s.Ref == "" })
	switch {
	case c.NoIndex || c.NoFetch || len(refs) == 0:
	case dryRun:
		fmt.Fprintln(k.Stdout, "would be pulled: the graphs of the repositories that the project lists")
	default:
		printOthers(k, pullOthers(ctx, refs), false)
	}
	if slices.ContainsFunc(sources, func(s others.Source) bool { return s.Fault == others.Untrusted }) {
		fmt.Fprintln(k.Stdout, "not joined: what the project lists outside itself; to let an agent use that, add --trust after `serve` in its entry for cg")
	}
	return ctx.Err()
}

func (c *Readiness) graph(ctx context.Context, k *kong.Context, root string, dryRun bool) error {
	found, missing := artifact.Find(root)
	switch {
	case c.NoIndex:
	case c.From != "" && dryRun:
		fmt.Fprintln(k.Stdout, "would be pulled: the graph")
	case c.From != "":
		_, err := (&Pull{Ref: c.From}).own(ctx, k, root)
		return err
	case missing == nil && config.Inside(root, found) && isSound(ctx, found):
		fmt.Fprintln(k.Stdout, "unchanged:", cli.OneLine(shortPath(found)))
	case dryRun:
		fmt.Fprintln(k.Stdout, "would be built: the graph")
	default:
		index := c.index(root)
		if err := index.Run(ctx, k); !errors.Is(err, indexer.ErrEmpty) {
			return err
		}
		fmt.Fprintln(k.Stdout, "no graph: there is nothing to index yet")
	}
	return nil
}

func isSound(ctx context.Context, path string) bool {
	_, err := artifact.Verify(ctx, path)
	return err == nil
}

func (c *Readiness) hooks(ctx context.Context, k *kong.Context, root string, dryRun bool) error {
	if c.NoHooks {
		return nil
	}
	top, _ := gitdir.Top(root)
	switch repo, err := locateHooks(ctx, root); {
	case err != nil:
		fmt.Fprintln(k.Stdout, "no hooks: they need git and a checkout; `cg index --watch` does without")
	case repo.Installed(): // with the flags that the user chose then
		fmt.Fprintln(k.Stdout, "unchanged: git's hooks")
	case repo.Shared(top):
		fmt.Fprintln(k.Stdout, "no hooks: other repositories may share core.hooksPath; to set them there, run `cg hook install`")
	case dryRun:
		fmt.Fprintln(k.Stdout, "would be set: git's hooks")
	default:
		install := hookInstall{Dir: root, From: storeOf(c.From), Upkeep: c.Upkeep}
		if path, err := config.ArtifactPath(root, "", false); err == nil {
			install.Upkeep = c.following(ctx, path)
		}
		return install.Run(ctx, k)
	}
	return nil
}

// Undo takes out the hooks that Make would set. The graph stays.
func (c *Readiness) Undo(ctx context.Context, k *kong.Context, dryRun bool) error {
	root, err := projectRoot("")
	if err != nil || c.NoHooks {
		return err
	}
	top, _ := gitdir.Top(root)
	repo, err := locateHooks(ctx, root)
	inGit := err == nil
	switch {
	case !inGit || !repo.Installed() || repo.Shared(top):
	case dryRun:
		fmt.Fprintln(k.Stdout, "would be removed: cg's git hooks")
	default:
		return (&hookUninstall{Dir: root}).Run(ctx, k)
	}
	return nil
}
