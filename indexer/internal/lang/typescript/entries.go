package typescript

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
)

// Entries returns the sources behind each name that users of the repository's packages can import.
// A package without `exports` lets them import any file, which an entry for its manifest stands for.
func (m *Modules) Entries() map[string][]string {
	all := map[string][]string{}
	for _, dir := range slices.Sorted(maps.Keys(m.packages)) {
		pkg := m.packages[dir]
		if pkg.Name == "" {
			continue
		}
		if pkg.Exports == nil {
			anyFile := pkg.Name + "/" + graph.ExportAll
			all[anyFile] = append(all[anyFile], path.Join(dir, "package.json"))
		}
		for _, subpath := range m.subpaths(pkg) {
			name := pkg.Name + subpath[1:]
			for _, untyped := range [...]bool{true, false} { // the code, and its typings
				if file := (resolution{Modules: m, untyped: untyped}).entry(pkg, subpath); file != "" && !slices.Contains(all[name], file) {
					all[name] = append(all[name], file)
				}
			}
		}
	}
	return all
}

// subpaths returns those that a package offers, with each pattern filled in for the files that it can lead to.
func (m *Modules) subpaths(pkg *npmPackage) (all []string) {
	if pkg.Exports == nil {
		return []string{"."}
	}
	for _, key := range slices.Sorted(maps.Keys(pkg.Exports)) {
		before, after, isPattern := strings.Cut(key, "*")
		switch {
		case len(pkg.Exports[key]) == 0 || key[0] != '.':
		case isPattern:
			all = append(all, m.filled(pkg, before, after)...)
		default:
			all = append(all, key)
		}
	}
	return all
}

// filled tries the ends of each source's path for the "*" of a subpath.
func (m *Modules) filled(pkg *npmPackage, before, after string) (all []string) {
	r := resolution{Modules: m}
	for _, f := range m.tree.Under(pkg.dir) {
		if language.Named(f.Language).Family != "javascript" {
			continue
		}
		stem := strings.TrimSuffix(withoutOutputExtension(strings.TrimSuffix(f.Path, path.Ext(f.Path))), "/index")
		for more := true; more; _, stem, more = strings.Cut(stem, "/") {
			subpath := before + stem + after
			leadsHere := func(target string) bool { return r.sourceOf(pkg.dir, target) == f.Path }
			if slices.ContainsFunc(bestMatch(pkg.Exports, subpath), leadsHere) {
				all = append(all, subpath)
			}
		}
	}
	return all
}
