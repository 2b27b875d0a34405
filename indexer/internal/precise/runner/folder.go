package runner

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"example.com/codegraph/internal/disk/cachedir"
)

// A folder is a job's place in the cache, held against other runs by a lock.
type folder struct {
	dir  string
	lock *flock.Flock
}

// claimFolder takes the first free one of the name's numbered folders.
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
		if cachedir.Remove(dir) != nil { // a killed run's container may be writing its last
			f.lock.Close()
			continue
		}
		if err := os.Mkdir(dir, 0o700); err != nil {
			return nil, errors.Join(err, f.lock.Close())
		}
		return f, nil
	}
}

func (f *folder) release() error { return errors.Join(cachedir.Remove(f.dir), f.lock.Close()) }

// RemoveAbandoned removes the job folders that killed runs left in the cache.
func RemoveAbandoned(cache string) {
	jobs := filepath.Join(cache, "jobs")
	entries, _ := os.ReadDir(jobs)
	for _, entry := range entries {
		dir := filepath.Join(jobs, entry.Name())
		if !entry.IsDir() {
			continue
		}
		if _, err := os.Stat(dir + ".lock"); err != nil { // the user's own
			continue
		}
		f := &folder{dir, flock.New(dir + ".lock")}
		if free, _ := f.lock.TryLock(); free {
			_ = f.release() // the daily trim tries again
		}
	}
}

// cacheFolder makes a folder in the cache. The path has no links in it, because
// indexers resolve them and then take their own files for ones outside the project.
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
