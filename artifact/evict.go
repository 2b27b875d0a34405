package artifact

import (
	"crypto/sha256"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/codegraph/internal/disk/cachedir"
)

// The bounds of the cache. The graph being added is kept whatever its size.
const (
	maxGraphs     = 16
	maxCacheBytes = 4 << 30
	maxIdle       = 30 * 24 * time.Hour
)

type cachedGraph struct {
	name   string
	size   int64
	used   time.Time
	stamps []string
}

// evict makes room for a graph of the given size by removing those that were
// used least recently. It ignores failures: the next call tries again.
func (c cache) evict(incoming int64) {
	cachedir.SweepTemps(c.graphs)
	count, total := 1, incoming
	for _, g := range c.list() {
		if count < maxGraphs && total+g.size <= maxCacheBytes && time.Since(g.used) < maxIdle {
			count, total = count+1, total+g.size
			continue
		}
		os.Remove(filepath.Join(c.graphs, g.name))
		for _, stamp := range g.stamps {
			os.Remove(stamp)
		}
	}
}

// list returns the graphs, the most recently used first.
func (c cache) list() []*cachedGraph {
	var graphs []*cachedGraph
	entries, _ := os.ReadDir(c.graphs)
	for _, entry := range entries {
		if stat, err := entry.Info(); err == nil && len(entry.Name()) == 2*sha256.Size {
			graphs = append(graphs, &cachedGraph{name: entry.Name(), size: stat.Size(), used: stat.ModTime()})
		}
	}
	entries, _ = os.ReadDir(c.stamps)
	for _, entry := range entries {
		path := filepath.Join(c.stamps, entry.Name())
		saved, _ := os.ReadFile(path)
		i := slices.IndexFunc(graphs, func(g *cachedGraph) bool { return strings.HasPrefix(string(saved), g.name) })
		stat, err := entry.Info()
		if i < 0 || err != nil || time.Since(stat.ModTime()) > maxIdle {
			os.Remove(path)
			continue
		}
		g := graphs[i]
		g.stamps = append(g.stamps, path)
		if stat.ModTime().After(g.used) {
			g.used = stat.ModTime()
		}
	}
	slices.SortFunc(graphs, func(a, b *cachedGraph) int { return b.used.Compare(a.used) })
	return graphs
}
