package unit

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// ownUnitFiles is the size from which a project earns a unit. Below it,
// starting an indexer costs more than indexing the files.
const ownUnitFiles = 100

// Divide shares sources among units, for a language whose indexer can cover
// many projects in one run. A project is a folder in projects. A small one
// joins the nearest large one around it, and those with none share a unit.
// Projects that are test data get a unit that is skipped.
//
//	project          files  unit
//	apps/web         300    apps/web
//	apps/web/plugin  10     apps/web
//	libs/a, libs/b   20     libs, the folder that holds both
func Divide(language string, sources []*repo.File, projects map[string]bool) []*Unit {
	sizes := map[string]int{}
	for _, f := range sources {
		sizes[Nearest(projects, path.Dir(f.Path))]++
	}
	large := map[string]bool{}
	for project, size := range sizes {
		large[project] = size >= ownUnitFiles
	}
	units := map[string]*Unit{}
	for _, f := range sources {
		project := Nearest(projects, path.Dir(f.Path))
		key, skip := Nearest(large, project), graph.Cause("")
		if dir := testDataFolder(project); dir != "" {
			key, skip = dir, graph.Fixture
		}
		u := units[key]
		if u == nil {
			u = &Unit{Root: project, Language: language, Skip: skip}
			units[key] = u
		}
		u.Root = Common(u.Root, project)
		u.Sources = append(u.Sources, f.Path)
	}
	return slices.SortedFunc(maps.Values(units), func(a, b *Unit) int { return strings.Compare(a.Root, b.Root) })
}
