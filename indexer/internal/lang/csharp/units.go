package csharp

import (
	"maps"
	"path"
	"slices"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// Indexer indexes C# and Razor with Roslyn. It reads the packages that NuGet has restored, and fetches
// nothing. The compiler never sees a project file, so it runs no target, analyzer or generator of one.
var Indexer = unit.Indexer{
	Toolchain: "dotnet", Find: findUnits, Plan: planJob,
	DependencyRemedy: "run `dotnet restore`, and use --runtime host",
}

// findUnits takes a solution for one project, since the compiler reads all that a project refers to.
func findUnits(tree *repo.Tree, _ unit.Settings) []*unit.Unit {
	b, roots := buildsOf(tree), map[string]bool{}
	maps.Copy(roots, b.solutions)
	for dir := range b.folders {
		roots[dir] = roots[dir] || !b.solutions[unit.Nearest(b.solutions, dir)] || unit.IsTestData(dir)
	}
	units := unit.Divide("csharp", unit.Sources(tree, "csharp", "razor"), roots)
	for _, u := range units {
		u.Excluded = unit.Select(u.Sources, func(file string) bool {
			return b.owners[file] == nil && b.folders[unit.Nearest(b.folders, path.Dir(file))]
		})
		if u.Skip == "" {
			for _, p := range b.projectsOf(u) {
				u.Inputs = append(u.Inputs, unit.Without(p.sources, u.Sources)...)
			}
			slices.Sort(u.Inputs)
			u.Inputs = slices.Compact(u.Inputs)
		}
	}
	return units
}

// projectsOf returns the projects that a unit needs, each after those that it refers to, unless they form a cycle.
func (b *builds) projectsOf(u *unit.Unit) (ordered []*project) {
	seen := map[*project]bool{nil: true}
	var visit func(*project)
	visit = func(p *project) {
		if !seen[p] {
			seen[p] = true
			for _, other := range p.refers {
				visit(other)
			}
			ordered = append(ordered, p)
		}
	}
	for _, file := range u.Sources {
		visit(b.owners[file])
	}
	return ordered
}
