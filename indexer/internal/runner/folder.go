package runner

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"example.com/codegraph/internal/cachedir"
)

// A folder is a job's place in the cache, held against other runs by a lock.
type folder struct {
	dir  string
	lock *flock.Flock
}

// orphanLife is how long the indexer of a killed run is expected to go on.
const orphanLife = time.Hour

// claimFolder takes the first free one of the name's numbered folders. One that
// a killed run left is emptied and passed over for a while: its indexer may
// still be working, and its index would pass for this job's.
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
		if info, err := os.Stat(dir); err == nil && time.Since(info.ModTime()) < orphanLife {
			empty(dir)
			f.lock.Close()
			continue
		}
		if err := errors.Join(cachedir.Remove(dir), os.Mkdir(dir, 0o700)); err != nil {
			return nil, errors.Join(err, f.lock.Close())
		}
		return f, nil
	}
}

func (f *folder) release() error { return errors.Join(cachedir.Remove(f.dir), f.lock.Close()) }

// empty removes what it can of a folder's content.
func empty(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		_ = cachedir.Remove(filepath.Join(dir, entry.Name()))
	}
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
	cachedir.Touch(dir)
	return filepath.EvalSymlinks(dir)
}
