package runner

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"example.com/codegraph/internal/cachedir"
)

// A folder is a job's place in the cache, held against other runs by a lock.
type folder struct {
	dir  string
	lock *flock.Flock
}

// claimFolder takes the first free one of the name's numbered folders, and
// clears what a killed run left there.
func claimFolder(name string) (*folder, error) {
	jobs, err := cacheFolder("jobs")
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256([]byte(name))
	for n := 0; ; n++ {
		dir := filepath.Join(jobs, fmt.Sprintf("%x-%d", sum[:6], n))
		f := &folder{dir, flock.New(dir + ".lock")}
		free, err := f.lock.TryLock()
		if err != nil {
			return nil, err
		}
		if !free {
			continue
		}
		if err := errors.Join(removeAll(dir), os.Mkdir(dir, 0o700)); err != nil {
			return nil, errors.Join(err, f.lock.Close())
		}
		return f, nil
	}
}

func (f *folder) release() error { return errors.Join(removeAll(f.dir), f.lock.Close()) }

// removeAll also removes folders that a tool made read-only.
func removeAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // the second removal reports what is left
		}
		return nil
	})
	return os.RemoveAll(dir)
}

// cacheFolder makes a folder in the cache. The path has no links in it, because
// indexers resolve them and then take their own files for strangers.
func cacheFolder(elem ...string) (string, error) {
	cache, err := cachedir.Dir()
	if err != nil {
		return "", err
	}
	dir, err := filepath.Abs(filepath.Join(cache, filepath.Join(elem...)))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}
