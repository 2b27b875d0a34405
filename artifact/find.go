package artifact

import (
	"fmt"
	"os"
	"path/filepath"

	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/checkout/gitdir"
)

// Find returns the path of the artifact that serves the folder dir. That is
// $CG_ARTIFACT if it is set, else the nearest .cg/graph.db.zst or graph.db.zst
// from dir upward, else, in a linked git worktree, the main worktree's.
// It refuses one that a link takes out of its project.
func Find(dir string) (string, error) {
	if path := os.Getenv("CG_ARTIFACT"); path != "" {
		return path, nil
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if path, ok := nearest(dir, ""); ok {
		return unlessLinkedOut(path)
	}
	if top, ok := gitdir.Top(dir); ok {
		if main, ok := gitdir.MainWorktree(top); ok {
			if path, ok := nearest(filepath.Join(main, dir[len(top):]), main); ok {
				return unlessLinkedOut(path)
			}
		}
	}
	return "", fmt.Errorf("%w in %s or above it", ErrNotFound, dir)
}

// unlessLinkedOut keeps a repository from passing off another's artifact, and so its source, as its own.
func unlessLinkedOut(path string) (string, error) {
	isLink := func(path string) bool {
		stat, err := os.Lstat(path)
		return err == nil && stat.Mode()&(os.ModeSymlink|os.ModeIrregular) != 0
	}
	project, linked := filepath.Dir(path), isLink(path)
	if filepath.Base(project) == Dir {
		project, linked = filepath.Dir(project), linked || isLink(project)
	}
	if linked && !config.Inside(project, path) {
		return "", fmt.Errorf("%w: %s is a link that leaves the project; to use it, name it with --artifact or $CG_ARTIFACT", ErrNotFound, path)
	}
	return path, nil
}

// nearest looks in dir and the folders above it, as far as last.
func nearest(dir, last string) (string, bool) {
	for {
		for _, path := range []string{filepath.Join(dir, Dir, Name), filepath.Join(dir, Name)} {
			if stat, err := os.Stat(path); err == nil && !stat.IsDir() {
				return path, true
			}
		}
		if dir == last || dir == filepath.Dir(dir) {
			return "", false
		}
		dir = filepath.Dir(dir)
	}
}
