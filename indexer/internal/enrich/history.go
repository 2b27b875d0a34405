package enrich

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
)

const (
	sweepingCommit = 30 // one that changes more files than this says nothing of any pair
	leastTogether  = 2
	mostPartners   = 10
)

// History counts how often each file changed, and with which others. Each
// commit is the paths that it changed. It is no pass of [Run], whose results
// depend on the tree alone.
func History(g *graph.Graph, commits [][]string) {
	keys := make(map[string]graph.FileKey, len(g.Files))
	for i := range g.Files {
		keys[g.Files[i].Path] = g.Files[i].Key
	}
	together := make([]map[graph.FileKey]int32, len(g.Files)+1)
	for _, paths := range commits {
		for _, path := range paths {
			file := keys[path]
			if together[file] == nil {
				together[file] = map[graph.FileKey]int32{}
			}
			together[file][file]++
			if len(paths) > sweepingCommit {
				continue
			}
			for _, other := range paths {
				if keys[other] != file && keys[other] != 0 {
					together[file][keys[other]]++
				}
			}
		}
	}
	for i := range g.Files {
		file := g.Files[i].Key
		var partners []graph.CoChange
		for other, n := range together[file] {
			if n >= leastTogether && other != file {
				partners = append(partners, graph.CoChange{File: file, Other: other, Commits: n})
			}
		}
		slices.SortFunc(partners, func(a, b graph.CoChange) int { return int(cmp.Or(b.Commits-a.Commits, int32(a.Other-b.Other))) })
		if n := together[file][file]; n > 0 {
			g.CoChanges = append(g.CoChanges, graph.CoChange{File: file, Other: file, Commits: n})
			g.CoChanges = append(g.CoChanges, partners[:min(len(partners), mostPartners)]...)
		}
	}
}
