package worktree

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/codegraph/internal/fswatch"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/walk"
)

// A state is what is known of a folder, and what the stat cache holds.
type state struct {
	guards []entry // the folders (ending in "/"), ignore files and configuration that decide the listing
	files  []entry // the listing, by path
	limit  int64   // the size limit that they were read with

	digest      string // of the graph that the rest compares the files with
	holds       bool   // the folder has most of its paths
	differences []difference
}

// An entry is a path as it was last seen.
type entry struct {
	path  string
	stamp fswatch.Stamp
	sort  sort
	hash  uint64 // of a text file
}

// A sort says what reading a file gave.
type sort uint8

const (
	textFile sort = iota
	binaryFile
	unread // too large, or not readable
	hidden // a secret or an artifact, which indexing leaves out
)

// A drift is the part of a state that no longer holds.
type drift struct {
	listing bool
	files   []int
}

// check compares every stamp. No folder is read, since adding, removing or
// renaming an entry changes the folder's own stamp.
func (s *state) check(root string) *drift {
	dir := fswatch.Open(root)
	defer dir.Close()
	differs := func(e entry) bool {
		now, _ := dir.Stamp(e.path)
		return now != e.stamp
	}
	d := &drift{listing: len(s.guards) == 0}
	var mu sync.Mutex
	inParallel(len(s.guards)+len(s.files), func(i int) {
		file := i - len(s.guards)
		if file < 0 && differs(s.guards[i]) || file >= 0 && differs(s.files[file]) {
			mu.Lock()
			defer mu.Unlock()
			if file < 0 {
				d.listing = true
			} else {
				d.files = append(d.files, file)
			}
		}
	})
	return d
}

// outerRulesHold checks the ignore files above the root, which are not watched.
func (s *state) outerRulesHold(root string) bool {
	for _, e := range s.guards {
		if !strings.HasPrefix(e.path, "../") {
			break
		}
		dir := fswatch.Open(root)
		now, _ := dir.Stamp(e.path)
		if dir.Close(); now != e.stamp {
			return false
		}
	}
	return true
}

func (s *state) folders() (paths []string) {
	for _, e := range s.guards {
		if strings.HasSuffix(e.path, "/") {
			paths = append(paths, e.path)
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
	dir := fswatch.Open(root)
	defer dir.Close()
	s.guards = nil
	for _, path := range slices.Concat(walker.OuterRuleFiles(), listing.Consulted, []string{"cg.yaml", "cg.yml", "cg.json"}) {
		s.guards = append(s.guards, entry{path: filepath.ToSlash(path), stamp: dir.TrustedStamp(path, since)})
	}
	files := make([]entry, len(listing.Files))
	for i, path := range listing.Files {
		if files[i].path = path; limit == s.limit {
			if known := s.file(path); known != nil {
				files[i] = *known
			}
		}
	}
	s.files, s.limit = files, limit
	return nil
}

func (s *state) file(path string) *entry {
	if i, ok := slices.BinarySearchFunc(s.files, path, func(e entry, path string) int { return strings.Compare(e.path, path) }); ok {
		return &s.files[i]
	}
	return nil
}

// read hashes the files that have no trusted stamp.
func (s *state) read(root string, walker *walk.Walker, limit int64) {
	dir, since := fswatch.Open(root), time.Now()
	defer dir.Close()
	inParallel(len(s.files), func(i int) {
		if e := &s.files[i]; e.stamp == fswatch.Untrusted {
			e.stamp = dir.TrustedStamp(e.path, since)
			content, err := walker.Read(e.path, limit)
			e.sort, e.hash = sortOf(content, err), graph.HashText(content.Text)
		}
	})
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
