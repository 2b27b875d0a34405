// Package repomap surveys a repository from above: its parts and how they depend on
// each other, its entry points, and the symbols that a newcomer meets first.
// It reads ranks and file dependencies whole, and only a few hundred symbols.
package repomap

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// A Survey looks at some of a graph's files.
type Survey struct {
	*query.View
	Scope  []*graph.File // in order of path
	scoped map[graph.FileKey]bool
	own    map[graph.FileKey]bool // the scope, and the product's code around it
	ranked []graph.Key            // the symbols of the scope, highest first
}

// Of surveys the product's code among the files that pass. If they hold none, it
// surveys what code they have.
func Of(v *query.View, passes func(*graph.File) bool) *Survey {
	s := &Survey{View: v, scoped: map[graph.FileKey]bool{}, own: map[graph.FileKey]bool{}}
	var others []*graph.File
	files := v.Files()
	for i := range files {
		f := &files[i]
		s.own[f.Key] = isProduct(f)
		switch {
		case f.Language == "" || f.Tier == graph.TierText || !passes(f):
		case s.own[f.Key]:
			s.Scope = append(s.Scope, f)
		default:
			others = append(others, f)
		}
	}
	if s.Scope == nil {
		s.Scope = others
	}
	var packed []uint64 // sorts several times as fast as keys that each look up a rank
	for _, f := range s.Scope {
		s.scoped[f.Key], s.own[f.Key] = true, true
		for key, end := f.Symbol+1, s.endOf(f); key < end; key++ {
			packed = append(packed, uint64(^v.Rank(key))<<32|uint64(key))
		}
	}
	slices.Sort(packed)
	for _, p := range packed {
		s.ranked = append(s.ranked, graph.Key(uint32(p)))
	}
	return s
}

// endOf returns the key after that of a file's last symbol.
func (s *Survey) endOf(f *graph.File) graph.Key {
	if files := s.Files(); int(f.Key) < len(files) {
		return files[f.Key].Symbol
	}
	return f.Symbol + graph.Key(len(s.SymbolsIn(f.Key)))
}

// asides are the folders that by custom hold what surrounds a product. Most count
// only at the top, since a package may well be called "test" or "docs".
var (
	asides    = []string{"examples", "testdata", "fixtures", "__mocks__"}
	topAsides = []string{"example", "samples", "demo", "docs", "doc", "benchmarks", "benches", "test", "tests", "e2e", "script", "scripts"}
)

func isProduct(f *graph.File) bool {
	folders := strings.Split(path.Dir(f.Path), "/")
	return f.IsCode() && f.Flags&(graph.TestFile|graph.Generated|graph.Vendored) == 0 && f.Cause != graph.Fixture &&
		!slices.Contains(topAsides, folders[0]) && !slices.ContainsFunc(folders, func(name string) bool { return slices.Contains(asides, name) })
}

// heaviest returns the keys of a tally, the highest count first.
func heaviest[K cmp.Ordered](tally map[K]int) []K {
	return slices.SortedFunc(maps.Keys(tally), func(a, b K) int { return cmp.Or(tally[b]-tally[a], cmp.Compare(a, b)) })
}

func head[T any](all []T, n int) []T { return all[:min(n, len(all))] }

// Packages returns the outside packages that the scope uses, those that most files
// use first. Where a name tells, it leaves out the language's own.
func (s *Survey) Packages() []string {
	files := map[string]int{}
	for _, d := range s.Dependencies() {
		if d.To != 0 || !s.scoped[d.From] {
			continue
		}
		l, module := s.File(d.From).Lang(), strings.TrimPrefix(s.Symbol(d.Package).Path, graph.ExternalPrefix)
		if !l.IsStandard(module) && module != l.Standard.Builtins && !strings.HasPrefix(module, "_") {
			files[l.PackageOf(module)]++
		}
	}
	return heaviest(files)
}
