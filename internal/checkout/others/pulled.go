package others

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"example.com/codegraph/internal/checkout/gitdir"
	"example.com/codegraph/internal/disk/cachedir"
)

// PulledDir returns the folder of the copies that `cg pull` makes. Nothing trims it, since
// getting one again takes a connection.
func PulledDir() (string, error) {
	dir, err := cachedir.Dir()
	return filepath.Join(dir, "pulled"), err
}

// pulled finds the place of a reference's copy. A repository has copies of its own, so that
// its list cannot lead to one that the user's login got for another.
func (l *List) pulled(s Source) Source {
	dir, err := PulledDir()
	if err != nil {
		s.Fault = &Fault{err.Error(), "choose another cache folder"}
		return s
	}
	owner := ""
	if s.Listed {
		owner = Home(l.options.Root)
	}
	s.Path = filepath.Join(dir, fmt.Sprintf("%.16x.db.zst", sha256.Sum256([]byte(owner+"\x00"+s.Ref))))
	l.looks.at(s.Path)
	return s
}

// Home returns the one folder that stands for root in all worktrees of its repository.
func Home(root string) string {
	if top, ok := gitdir.Top(root); ok {
		if main, ok := gitdir.MainWorktree(top); ok {
			root = filepath.Join(main, root[len(top):])
		}
	}
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		return resolved
	}
	return root
}
