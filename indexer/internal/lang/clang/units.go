package clang

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// Indexer indexes the family with libclang. It runs no build and fetches nothing.
var Indexer = unit.Indexer{
	Toolchain: "clang", Find: findUnits, Plan: planJob,
	DependencyRemedy: "install their headers, and use --runtime host",
}

func isSource(f *repo.File) bool {
	return unit.IsSource(f, "c", "cpp", "objc") && !isForeign(f.Path, f.Text)
}

// isForeign tells the .m files of MATLAB and others from Objective-C's.
func isForeign(name string, text []byte) bool {
	return path.Ext(name) == ".m" && !slices.ContainsFunc([]string{"#import", "#include", "@import", "@end"}, func(mark string) bool {
		return bytes.Contains(text, []byte(mark))
	})
}

// findUnits makes one unit of all that is built, since any file may include any
// other. Test data, and the odd C file of another language's project, are set aside.
func findUnits(tree *repo.Tree, _ unit.Settings) []*unit.Unit {
	var sources []*repo.File
	code := 0
	for _, f := range tree.Files {
		if isSource(f) {
			sources = append(sources, f)
		} else if f.Language != "" && f.Language != "markdown" && !f.Extracted {
			code++
		}
	}
	if len(sources) == 0 {
		return nil
	}
	compiled, projects := readDatabases(tree), projectsOf(tree)
	units := map[graph.Cause]*unit.Unit{}
	for _, f := range sources {
		dir, skip := path.Dir(f.Path), graph.Cause("")
		_, listed := compiled[f.Path]
		switch {
		case listed:
		case unit.IsTestData(dir):
			skip = graph.Fixture
		case len(compiled) == 0 && len(sources) <= code && !projects[unit.Nearest(projects, dir)]:
			skip = graph.Incidental
		}
		if units[skip] == nil {
			units[skip] = &unit.Unit{Root: dir, Language: "c", Skip: skip}
		}
		u := units[skip]
		u.Root = unit.Common(u.Root, dir)
		u.Sources = append(u.Sources, f.Path)
		if skip == "" && !listed && isVendored(f.Path) {
			u.Excluded = append(u.Excluded, f.Path)
		}
		if f.Language != "c" && u.Language != "cpp" {
			u.Language = f.Language
		}
	}
	if u := units[""]; u != nil {
		u.Inputs = unit.Without(unit.Reach(u.Sources, newIncludes(tree).namesakes), u.Sources)
	}
	var all []*unit.Unit
	for _, skip := range slices.Sorted(maps.Keys(units)) {
		all = append(all, units[skip])
	}
	return all
}

// projectsOf returns the folders with a native build, but for the runners that an app's framework writes.
func projectsOf(tree *repo.Tree) map[string]bool {
	projects := map[string]bool{}
	for _, f := range tree.Files {
		if slices.Contains([]string{"CMakeLists.txt", "meson.build", "configure.ac"}, path.Base(f.Path)) && !isVendored(f.Path) &&
			!hasFolder(f.Path, "android", "ios", "linux", "macos", "windows") {
			projects[path.Dir(f.Path)] = true
		}
	}
	return projects
}

func isVendored(file string) bool {
	return hasFolder(file, "vendor", "third_party", "third-party", "thirdparty", "3rdparty", "Pods")
}

func hasFolder(file string, names ...string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool { return slices.Contains(names, folder) })
}
