package cachedir

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Touch marks an entry of the cache as used, which puts off its eviction.
func Touch(path string) {
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > time.Minute {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // a cache may be read-only
	}
}

// Remove removes an entry, even one with folders that a tool made read-only.
func Remove(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	_ = filepath.WalkDir(path, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // the second removal reports what is left
		}
		return nil
	})
	return os.RemoveAll(path)
}
