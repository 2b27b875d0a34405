package rust

import (
	"path"
	"slices"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// Indexer indexes Rust with rust-analyzer.
var Indexer = unit.Indexer{
	Toolchain: "rust", Find: findUnits, Plan: planJob,
	DependencyRemedy: "commit the Cargo.lock that `cargo fetch` writes, and index without --no-fetch or `fetch: false`",
}

// findUnits keeps a workspace in one unit, and lets small ones share it: most
// of a small run goes to reading the standard library.
func findUnits(tree *repo.Tree, settings unit.Settings) []*unit.Unit {
	sources := slices.DeleteFunc(slices.Clone(tree.Files), func(f *repo.File) bool { return f.Language != language })
	l := layoutOf(tree, settings)
	projects := map[string]bool{}
	for dir, m := range l.manifests {
		projects[dir] = m.workspace == m || unit.IsTestData(dir)
	}
	units := unit.Divide(language, sources, projects)
	for _, u := range units {
		if u.Skip != "" {
			continue
		}
		u.Excluded = unit.Select(u.Sources, func(file string) bool { return l.sources[file] == nil || !l.sources[file].built })
		if len(u.Excluded) == len(u.Sources) {
			u.Skip = graph.BuildExcluded
		}
		u.Inputs = l.inputs(u)
	}
	return units
}

// cratesOf returns the crates that hold a unit's files, and all that those use.
func (l *layout) cratesOf(u *unit.Unit) (crates []*crate) {
	for _, c := range l.crates {
		if slices.ContainsFunc(c.files, func(s *source) bool { return u.Owns(s.path) }) {
			crates = append(crates, c)
		}
	}
	return unit.Closure(crates, func(c *crate) (used []*crate) {
		for _, u := range c.uses {
			if u.crate != nil {
				used = append(used, u.crate)
			}
		}
		return used
	})
}

func (l *layout) inputs(u *unit.Unit) []string {
	var files []string
	workspaces := map[*manifest]bool{}
	for _, c := range l.cratesOf(u) {
		for _, s := range c.files {
			files = append(files, s.path)
		}
		if m := c.manifest; m != nil {
			workspaces[m.workspace] = true
		}
	}
	for _, m := range l.manifests {
		if workspaces[m.workspace] {
			files = append(files, path.Join(m.dir, manifestName))
		}
		if lock := path.Join(m.dir, lockName); workspaces[m] && l.tree.File(lock) != nil {
			files = append(files, lock)
		}
	}
	return unit.Without(slices.Compact(slices.Sorted(slices.Values(files))), u.Sources)
}
