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
		for !Within(project, u.Root) {
			u.Root = path.Dir(u.Root)
		}
		u.Sources = append(u.Sources, f.Path)
	}
	return slices.SortedFunc(maps.Values(units), func(a, b *Unit) int { return strings.Compare(a.Root, b.Root) })
}

// Nearest returns the innermost of folders that is dir or holds it, else ".".
func Nearest(folders map[string]bool, dir string) string {
	for dir != "." && !folders[dir] {
		dir = path.Dir(dir)
	}
	return dir
}

// Within reports whether name is dir or lies below it.
func Within(name, dir string) bool {
	rest, ok := strings.CutPrefix(name, dir)
	return dir == "." || ok && (rest == "" || rest[0] == '/')
}

// IsTestData reports whether a project in dir exists only to be tested on.
func IsTestData(dir string) bool { return testDataFolder(dir) != "" }

func testDataFolder(dir string) string {
	parts := strings.Split(dir, "/")
	for i, part := range parts {
		if part == "testdata" || part == "fixtures" || part == "__fixtures__" {
			return path.Join(parts[:i+1]...)
		}
	}
	return ""
}

// Reach returns, sorted, the files of start and all that they need, at any distance.
func Reach(start []string, needs func(file string) []string) []string {
	seen := map[string]bool{}
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if file := queue[0]; !seen[file] {
			seen[file] = true
			queue = append(queue, needs(file)...)
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// Without returns the files that are not in the sorted list drop.
func Without(files, drop []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		_, found := slices.BinarySearch(drop, file)
		return found
	})
}
