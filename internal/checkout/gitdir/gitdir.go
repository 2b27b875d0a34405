// Package gitdir reads the little that cg needs from a .git folder. It never
// runs git, which would obey the repository's configuration.
//
// It parses those files itself: go-git reads no split index, and its parser of
// configuration refuses a setting on the line of its section, which git allows.
package gitdir

import (
	"os"
	"path/filepath"
	"strings"
)

// Top returns the top folder of the working tree that holds the absolute dir.
func Top(dir string) (string, bool) {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir, true
		}
		if dir == filepath.Dir(dir) {
			return "", false
		}
		dir = filepath.Dir(dir)
	}
}

// IsLinked reports whether top is a linked worktree, even one whose repository
// has moved. A submodule also has a .git file, but that points into "modules".
func IsLinked(top string) bool {
	return filepath.Base(filepath.Dir(of(top))) == "worktrees"
}

// MainWorktree returns the main working tree of the linked worktree at top.
func MainWorktree(top string) (string, bool) {
	common, ok := pointer(of(top), "commondir", "")
	return filepath.Dir(common), ok && filepath.Base(common) == ".git"
}

// of returns the git folder of the working tree at top.
func of(top string) string {
	if dir, ok := pointer(top, ".git", "gitdir: "); ok {
		return dir
	}
	return filepath.Join(top, ".git")
}

// commonOf returns the git folder that all working trees of a repository share.
func commonOf(top string) string {
	if dir, ok := pointer(of(top), "commondir", ""); ok {
		return dir
	}
	return of(top)
}

// pointer reads one of git's files that hold a prefix and a path.
func pointer(dir, name, prefix string) (string, bool) {
	data, ok := read(filepath.Join(dir, name), 8<<10)
	path, hasPrefix := strings.CutPrefix(strings.TrimRight(string(data), "\r\n"), prefix)
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return filepath.Clean(path), ok && hasPrefix
}

func read(path string, limit int64) ([]byte, bool) {
	if stat, err := os.Stat(path); err != nil || !stat.Mode().IsRegular() || stat.Size() > limit {
		return nil, false
	}
	data, err := os.ReadFile(path)
	return data, err == nil
}
