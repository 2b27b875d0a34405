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
	"example.com/codegraph/internal/checkout/statcache"
	"example.com/codegraph/internal/checkout/walk"
	"example.com/codegraph/internal/graph"
)

// A state is what is known of a folder.
type state struct{ statcache.State }

// outerRulesHold checks git's files and the ignore files above the root, which are not watched.
func (s *state) outerRulesHold(root string) bool {
	for _, e := range s.Guards {
		if !filepath.IsAbs(e.Path) {
			break
		}
		dir := fswatch.Open(root)
		moved := e.Moved(dir)
		if dir.Close(); moved {
			return false
		}
	}
	return true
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
	dir := fswatch.Open(root)
	defer dir.Close()
	s.Guards = nil
	for _, path := range slices.Concat(listing.Outside, listing.Consulted, config.Names) {
		s.Guards = append(s.Guards, statcache.Entry{Path: filepath.ToSlash(path), Stamp: dir.TrustedStamp(path, since)})
	}
	files := make([]statcache.Entry, len(listing.Files))
	for i, path := range listing.Files {
		if files[i].Path = path; limit == s.Limit {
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
	dir, since := fswatch.Open(root), time.Now()
	defer dir.Close()
	inParallel(len(s.Files), func(i int) {
		if e := &s.Files[i]; e.Stamp == fswatch.Untrusted && ctx.Err() == nil {
			e.Stamp = dir.TrustedStamp(e.Path, since)
			content, err := walker.Read(e.Path, limit)
			e.Sort, e.Hash = sortOf(content, err), graph.HashText(content.Text)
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
