package serve

import (
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
)

// A build is a graph that may be of the local repository.
type build struct {
	digest   string
	sameName bool
}

// hasOtherBuild reports whether another graph is of the same repository, as at another commit.
func (g *openGraph) hasOtherBuild(other *openGraph, sameName bool) bool {
	b := build{other.digest, sameName}
	if _, known := g.builds[b]; !known {
		g.builds[b] = g.resembles(other, sameName)
	}
	return g.builds[b]
}

// resembles asks that most of the other's source files be here too. Where neither the packages nor the name
// say that those are the same files, their content must. A graph that cannot be read resembles none.
func (g *openGraph) resembles(other *openGraph, sameName bool) bool {
	mine, theirs := g.provided(), other.provided()
	shared := countShared(mine, theirs)
	if len(mine) > 0 && len(theirs) > 0 && 2*shared <= min(len(mine), len(theirs)) {
		return false
	}
	paths, _ := other.db.SamplePaths(sampleSize)
	var sources, alike int
	for _, path := range paths {
		there, _ := other.db.FileAt(path)
		if there == nil || !there.IsSource() || there.Lines == 0 {
			continue
		}
		sources++
		if here, _ := g.db.FileAt(path); here != nil &&
			(shared > 0 || sameName || here.Hash == there.Hash || areAlike(g.declared(here), other.declared(there))) {
			alike++
		}
	}
	return 2*alike > sources
}

// otherBuildCause says why such a graph is left out.
func (g *openGraph) otherBuildCause(other *openGraph) string {
	const cause = "another build of this repository"
	mine := g.provided()
	if both := query.Where(other.provided(), func(name string) bool { return slices.Contains(mine, name) }); both != nil {
		return cause + ", which also provides " + joined.Few(both)
	}
	return cause
}

func (g *openGraph) provided() (names []string) {
	if packages, _ := g.packages(); packages != nil {
		for _, p := range packages.Provided {
			if p.Name != "" { // any code without a manifest has one of those
				names = append(names, p.Name)
			}
		}
	}
	return distinct(names)
}

func (g *openGraph) declared(f *graph.File) (names []string) {
	symbols, _ := g.db.SymbolsIn(f.Key)
	for i := range symbols {
		if symbols[i].Kind != graph.KindFile {
			names = append(names, symbols[i].Qualified)
		}
	}
	return distinct(names)
}

// areAlike asks for more than one name, since many a file has only "main".
func areAlike(a, b []string) bool {
	shared := countShared(a, b)
	return shared > 1 && 2*shared > min(len(a), len(b))
}

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

func countShared(a, sorted []string) (n int) {
	for _, name := range a {
		if _, found := slices.BinarySearch(sorted, name); found {
			n++
		}
	}
	return n
}
