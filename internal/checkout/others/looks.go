package others

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/codegraph/internal/checkout/fswatch"
)

// patience is how long the silence of the folders is believed. It does not show that one further up was replaced.
const patience = time.Second

// looks are all that a list depends on.
type looks struct {
	since   time.Time // when the stamps were last known to hold
	stamps  map[string]fswatch.Stamp
	watcher *fswatch.Watcher
	watched bool
}

// at returns what a path leads to, or nil.
func (l *looks) at(path string) fs.FileInfo {
	stat, stamp := stampOf(path)
	if l.stamps == nil {
		l.stamps = map[string]fswatch.Stamp{}
	}
	if _, seen := l.stamps[path]; !seen {
		l.stamps[path] = stamp.Trusted(l.since)
	}
	return stat
}

func stampOf(path string) (fs.FileInfo, fswatch.Stamp) {
	stat, err := os.Stat(path)
	if err != nil {
		return nil, fswatch.Absent
	}
	return stat, fswatch.StampOf(stat)
}

// Stamp returns that of a source's file when the list was made.
func (l *List) Stamp(s *Source) fswatch.Stamp { return l.looks.stamps[s.Path] }

// Holds reports whether [Find] would give the same, with the same files. Where the system tells of changes
// in folders, that mostly takes one call of it, and otherwise one for each file.
func (l *List) Holds() bool {
	k := &l.looks
	if !k.watched && len(l.Sources) > 1 {
		k.watcher, k.watched = fswatch.Watch("", k.folders()), true
	} else if k.watcher.Quiet() && time.Since(k.since) < patience {
		return true
	}
	k.since = time.Now()
	for path, was := range k.stamps {
		if _, now := stampOf(path); now != was {
			return false
		}
	}
	if k.watcher.Lost() {
		l.Close()
	}
	return true
}

// folders returns those in which a change of any of the paths shows.
func (l *looks) folders() []string {
	folders := map[string]bool{}
	add := func(path string) {
		for stat, _ := stampOf(path); (stat == nil || !stat.IsDir()) && path != filepath.Dir(path); stat, _ = stampOf(path) {
			path = filepath.Dir(path)
		}
		folders[path] = true
	}
	for path := range l.stamps {
		add(path)
		if target, err := filepath.EvalSymlinks(path); err == nil && target != path {
			add(target)
			add(filepath.Dir(path))
		}
	}
	return slices.Collect(maps.Keys(folders))
}

// Close stops watching. The list may be nil.
func (l *List) Close() {
	if l != nil {
		l.looks.watcher.Close()
		l.looks.watcher, l.looks.watched = nil, false
	}
}
