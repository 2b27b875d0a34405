// Package watch runs something whenever the inputs of a repository have changed.
package watch

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/checkout/fswatch"
	"example.com/codegraph/internal/checkout/gitdir"
)

const (
	tick      = 100 * time.Millisecond // between looks at the events
	debounce  = 200 * time.Millisecond // for which files must rest before a run
	maxDelay  = 5 * time.Second        // after which a run starts though they never rest
	pollEvery = time.Second            // where there are no events
	auditAge  = 30 * time.Second       // after which the files are looked at with no event
)

// A Follower follows one repository.
type Follower struct {
	Root string        // absolute
	Omit []string      // absolute paths that a run writes
	Logs []fs.FileInfo // files that it writes and whose paths are not known

	watch   func(root string, folders []string) *fswatch.Watcher
	watcher *fswatch.Watcher
	folders []string
	outside snapshot // git's own files, which are not watched
	looked  time.Time
}

// A snapshot has the stamp of each input.
type snapshot map[string]fswatch.Stamp

// Follow calls run now and after each change, until ctx ends.
//
// Each run is credited with the stamps from before it began. So a file that
// changes during a run, even back to what it was, causes another.
func (f *Follower) Follow(ctx context.Context, run func()) {
	defer func() { f.watcher.Close() }()
	if f.watch == nil {
		f.watch = fswatch.Watch
	}
	for done := f.look(ctx); ctx.Err() == nil; {
		run()
		done = f.rest(ctx, f.change(ctx, done))
	}
}

// change waits until the inputs differ from a snapshot.
func (f *Follower) change(ctx context.Context, done snapshot) snapshot {
	for sleep(ctx, tick) {
		age := time.Since(f.looked)
		if age < auditAge && (f.watcher.Quiet() || f.watcher == nil && age < pollEvery) && !f.outsideMoved() {
			continue
		}
		if now := f.look(ctx); f.differ(done, now) {
			return now
		}
	}
	return nil
}

func (f *Follower) outsideMoved() bool {
	for path, before := range f.outside {
		if fswatch.StampAt(f.Root, path) != before && time.Since(f.looked) >= pollEvery {
			return true
		}
	}
	return false
}

// rest waits until the inputs stay as they are, and git has finished with them.
func (f *Follower) rest(ctx context.Context, last snapshot) snapshot {
	for start := time.Now(); time.Since(start) < maxDelay && sleep(ctx, debounce); {
		now := f.look(ctx)
		if !f.differ(last, now) && !gitdir.Busy(f.Root) {
			return now
		}
		last = now
	}
	return last
}

// look takes a snapshot. Whatever changes after it causes an event.
func (f *Follower) look(ctx context.Context) snapshot {
	f.watcher.Quiet()
	began := time.Now()
	f.looked = began
	cfg, err := config.Load(f.Root)
	if err != nil {
		cfg = new(config.Config) // the run reports it
	}
	listing, err := cfg.Walker(f.Root, f.Omit...).Walk(ctx)
	if err != nil {
		f.watcher.Close()
		f.watcher, f.folders = nil, nil
		return nil
	}
	folders := slices.DeleteFunc(listing.Consulted, func(path string) bool { return !strings.HasSuffix(path, "/") })
	if f.watcher.Lost() || !slices.Equal(folders, f.folders) {
		f.watcher.Close()
		f.watcher, f.folders = f.watch(f.Root, folders), folders
		f.looked = time.Time{} // a file may have come between the walk and the watch, so look again
	}

	f.outside = snapshot{}
	for _, path := range listing.Outside {
		f.outside[path] = fswatch.StampAt(f.Root, path).Trusted(began)
	}
	now := make(snapshot, len(listing.Files))
	for _, path := range slices.Concat(listing.Files, config.Names, []string{"cg.lock"}) {
		stamp := fswatch.StampAt(f.Root, path)
		if time.Until(stamp.Time()) <= time.Second { // a time in the future would never come to be trusted
			stamp = stamp.Trusted(time.Now())
		}
		now[path] = stamp
	}
	return now
}

func (f *Follower) differ(before, after snapshot) bool {
	for path, stamp := range after {
		if (stamp == fswatch.Untrusted || before[path] != stamp) && !f.isLog(path) {
			return true
		}
	}
	return len(before) != len(after)
}

func (f *Follower) isLog(path string) bool {
	stat, err := os.Stat(filepath.Join(f.Root, path))
	return err == nil && slices.ContainsFunc(f.Logs, func(log fs.FileInfo) bool { return os.SameFile(log, stat) })
}

func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
