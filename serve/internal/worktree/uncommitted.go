package worktree

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/codegraph/internal/checkout/gitdir"
	"example.com/codegraph/internal/graph"
)

// Uncommitted is the work that the graph holds and git's last commit does not. No
// comparison of the checkout with the graph shows it.
type Uncommitted struct {
	Known  bool     // there is a git index to go by
	Paths  []string // edited, new or deleted, and not staged
	Staged bool     // there may be staged changes too
}

// Uncommitted compares the graph's files with git's index. Indexed returns a file's text in the graph.
func (c *Changes) Uncommitted(files []graph.File, indexed func(graph.FileKey) []byte) (u Uncommitted) {
	top, ok := gitdir.Top(c.root)
	if !ok {
		return u
	}
	git, err := gitdir.Open(top)
	if git == nil || err != nil {
		return u
	}
	u.Known, u.Staged = true, git.Staged
	prefix := strings.TrimPrefix(filepath.ToSlash(c.root[len(top):])+"/", "/")
	inGraph, nested := map[*gitdir.Entry]bool{}, map[string]bool{}
	for i := range files {
		f := &files[i]
		e := git.Find(prefix + f.Path)
		inGraph[e] = true
		switch today := c.state.File(f.Path); {
		case today == nil || today.Outcome != isText:
		case e == nil:
			if f.IsCode() && !c.inOtherRepository(path.Dir(f.Path), top, nested) {
				u.Paths = append(u.Paths, f.Path)
			}
		case c.isEdited(git, e, f.Path) && (c.Of(f) == nil || !e.Holds(indexed(f.Key))):
			u.Paths = append(u.Paths, f.Path)
		}
	}
	for i := range git.Entries() {
		e := &git.Entries()[i]
		if name, under := strings.CutPrefix(e.Path, prefix); under && !inGraph[e] && e.Kind == gitdir.File && !e.Sparse {
			if _, err := os.Lstat(filepath.Join(c.root, name)); os.IsNotExist(err) {
				u.Paths = append(u.Paths, name)
			}
		}
	}
	slices.Sort(u.Paths)
	u.Paths = slices.Compact(u.Paths)
	return u
}

func (c *Changes) isEdited(git *gitdir.Checkout, e *gitdir.Entry, name string) bool {
	stat, err := os.Lstat(filepath.Join(c.root, name))
	return err == nil && !git.Untouched(e, stat) && !e.Holds(c.Read(name).Bytes)
}

// inOtherRepository reports whether a folder lies in a submodule, say.
func (c *Changes) inOtherRepository(dir, top string, known map[string]bool) bool {
	if _, asked := known[dir]; !asked {
		own, _ := gitdir.Top(filepath.Join(c.root, dir))
		known[dir] = own != top
	}
	return known[dir]
}
