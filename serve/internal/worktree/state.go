package worktree

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/checkout/fswatch"
	"example.com/codegraph/internal/checkout/walk"
	"example.com/codegraph/internal/graph"
)

// A state is a folder as it was last seen. Its fields are exported for package record.
type state struct {
	Guards []entry  // the folders (ending in "/"), ignore files and configuration that decide the listing
	Files  []entry  // the listing, by path
	Limit  int64    // the size limit that they were read with
	Sparse []string // what a sparse checkout lacks

	Digest      string // of the graph that the rest compares the files with
	Holds       bool   // the folder has most of its paths
	Differences []difference
}

// An entry is a path as it was last seen.
type entry struct {
	Path    string
	Stamp   fswatch.Stamp
	Outcome outcome
	Hash    uint64 // of a text file
}

func (e *entry) moved(root string) bool { return fswatch.StampAt(root, e.Path) != e.Stamp }

// An outcome says what reading a file gave.
type outcome uint8

const (
	isText outcome = iota
	isBinary
	isUnread // too large, or not readable
	isHidden // a secret or an artifact, which indexing leaves out
)

// A difference is a file's path in the graph and in the folder. A new file lacks
// the first, and a deleted one the second.
type difference struct{ Was, Is string }

// File returns the entry of a file in the listing, or nil.
func (s *state) File(path string) *entry {
	i, found := slices.BinarySearchFunc(s.Files, path, func(e entry, path string) int { return strings.Compare(e.Path, path) })
	if !found {
		return nil
	}
	return &s.Files[i]
}

// A drift is the part of a state that no longer holds.
type drift struct {
	listing bool
	files   []int // places in state.Files, in no order
}

// check compares every stamp with the disk. No folder is read, since adding,
// removing or renaming an entry changes the folder's own stamp.
func (s *state) check(root string) *drift {
	d := &drift{listing: len(s.Guards) == 0 || slices.ContainsFunc(s.Guards, func(e entry) bool { return e.moved(root) })}
	var mu sync.Mutex
	inParallel(len(s.Files), func(i int) {
		if s.Files[i].moved(root) {
			mu.Lock()
			defer mu.Unlock()
			d.files = append(d.files, i)
		}
	})
	return d
}

// outerRulesHold checks git's files and the ignore files above the root, which are not watched.
func (s *state) outerRulesHold(root string) bool {
	return !slices.ContainsFunc(s.Guards, func(e entry) bool { return filepath.IsAbs(e.Path) && e.moved(root) })
}

func (s *state) folders() (paths []string) {
	for _, e := range s.Guards {
		if strings.HasSuffix(e.Path, "/") {
			paths = append(paths, e.Path)
		}
	}
	return paths
}

// list walks the folder, and keeps what is known of the files that are still there.
func (s *state) list(ctx context.Context, root string, walker *walk.Walker, limit int64) error {
	since := time.Now()
	listing, err := walker.Walk(ctx)
	if err != nil {
		return err
	}
	s.Guards = nil
	for _, path := range slices.Concat(listing.Outside, listing.Consulted, config.Names) {
		s.Guards = append(s.Guards, entry{Path: filepath.ToSlash(path), Stamp: fswatch.StampAt(root, path).Trusted(since)})
	}
	files := make([]entry, len(listing.Files))
	for i, path := range listing.Files {
		files[i].Path = path
		if limit == s.Limit {
			if known := s.File(path); known != nil {
				files[i] = *known
			}
		}
	}
	if sparse := listing.Sparse(); !slices.Equal(sparse, s.Sparse) {
		s.Sparse, s.Digest = sparse, ""
	}
	s.Files, s.Limit = files, limit
	return nil
}

// read hashes the files that have no trusted stamp.
func (s *state) read(ctx context.Context, root string, walker *walk.Walker, limit int64) error {
	since := time.Now()
	inParallel(len(s.Files), func(i int) {
		if e := &s.Files[i]; e.Stamp == fswatch.Untrusted && ctx.Err() == nil {
			e.Stamp = fswatch.StampAt(root, e.Path).Trusted(since)
			content, err := walker.Read(e.Path, limit)
			e.Outcome, e.Hash = outcomeOf(content, err), graph.HashText(content.Text)
		}
	})
	return ctx.Err()
}

func inParallel(n int, do func(int)) {
	const least = 512 // calls that are worth waking a thread for
	workers := min(runtime.GOMAXPROCS(0), 1+n/least, 8)
	var group sync.WaitGroup
	part := func(w int) {
		for i := n * w / workers; i < n*(w+1)/workers; i++ {
			do(i)
		}
	}
	for w := 1; w < workers; w++ {
		group.Go(func() { part(w) })
	}
	part(0)
	group.Wait()
}
