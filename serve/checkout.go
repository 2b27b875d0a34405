package serve

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/gitdir"
	"example.com/codegraph/serve/internal/worktree"
)

// sampleSize is how many indexed paths tell whether a folder is worth a walk.
const sampleSize = 32

// A checkout finds and follows the folder that an artifact describes.
type checkout struct {
	roots  []string // where it may be, the likeliest first
	trees  map[string]*worktree.Tree
	found  *worktree.Tree
	graph  worktree.Graph
	sample []string
}

// expect names the artifact that is about to be opened, and starts on its likeliest root.
func (c *checkout) expect(path, root string) (err error) {
	if c.roots, err = rootsOf(path, root); err != nil {
		return err
	}
	c.found, c.sample = nil, nil
	c.tree(c.roots[0])
	return nil
}

func (c *checkout) tree(root string) *worktree.Tree {
	if c.trees == nil {
		c.trees = map[string]*worktree.Tree{}
	}
	if c.trees[root] == nil {
		c.trees[root] = worktree.Open(root)
	}
	return c.trees[root]
}

// changes returns the root, and how it differs from the graph: nil if no folder is the checkout.
func (c *checkout) changes(ctx context.Context) (root string, changes *worktree.Changes, err error) {
	if first := c.tree(c.roots[0]); c.found == nil && first.Known(c.graph.Digest) {
		c.found = first
	}
	if c.found != nil {
		if changes, err = c.found.Changes(ctx, c.graph); changes != nil || err != nil {
			return c.found.Root, changes, err
		}
		c.found = nil
	}
	if c.sample == nil {
		if c.sample, err = c.graph.DB.SamplePaths(sampleSize); err != nil {
			return c.roots[0], nil, err
		}
	}
	for _, root := range c.roots {
		if !worktree.Resembles(root, c.sample) {
			continue
		}
		if changes, err = c.tree(root).Changes(ctx, c.graph); changes != nil || err != nil {
			c.found = c.tree(root)
			return root, changes, err
		}
	}
	c.roots = c.roots[:1] // the rest were guesses, not worth a look at every call
	return c.roots[0], nil, nil
}

func (c *checkout) close() {
	for _, t := range c.trees {
		t.Close()
	}
	*c = checkout{}
}

// rootsOf returns the root that was given. Without one, the checkout is where
// the artifact lies, or else at or above the working folder.
//
// An artifact chooses among these by the paths that it lists, and all of the
// chosen folder can then be read. So they stop at [ceiling], and below the user's home.
func rootsOf(path, given string) ([]string, error) {
	dir, errDir := filepath.Abs(cmp.Or(given, "."))
	home, errHome := filepath.Abs(filepath.Dir(path))
	if err := cmp.Or(errDir, errHome); err != nil || given != "" {
		return []string{dir}, err
	}
	if filepath.Base(home) == artifact.Dir {
		home = filepath.Dir(home)
	}
	roots := []string{inLinkedWorktree(home, dir)}
	for last := ceiling(home, dir); dir != filepath.Dir(dir) && !holdsUserHome(dir); dir = filepath.Dir(dir) {
		if !slices.Contains(roots, dir) {
			roots = append(roots, dir)
		}
		if dir == last {
			break
		}
	}
	return roots, nil
}

// ceiling returns the top of the project around dir: that of its git checkout,
// else the artifact's folder, home, which may lie elsewhere.
func ceiling(home, dir string) string {
	if top, ok := gitdir.Top(dir); ok && !holdsUserHome(top) {
		return top
	}
	if isWithin(dir, home) {
		return dir
	}
	return home
}

func holdsUserHome(dir string) bool {
	home, err := os.UserHomeDir()
	return err == nil && isWithin(dir, home)
}

func isWithin(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// inLinkedWorktree returns the folder that matches home, if that is in a main
// worktree and dir in one linked to it. Otherwise it returns home.
func inLinkedWorktree(home, dir string) string {
	top, ok := gitdir.Top(dir)
	if !ok {
		return home
	}
	main, ok := gitdir.MainWorktree(top)
	if own, _ := gitdir.Top(home); !ok || own == top {
		return home
	}
	if rel, err := filepath.Rel(main, home); err == nil && filepath.IsLocal(rel) {
		return filepath.Join(top, rel)
	}
	return home
}
