package java

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
)

// builds is what Maven's and Gradle's files say when read as text.
type builds struct {
	folders map[string]bool
	byName  map[string][]string // the folders that go by an artifact's or a project's name
	uses    map[string][]string // the names that each folder's build depends on
	models  map[string]*pom     // by folder
}

// buildsOf reads a tree's builds once. The caller must not change them.
func buildsOf(tree *repo.Tree) *builds { return repo.Shared(tree, "java builds", findBuilds) }

func findBuilds(tree *repo.Tree) *builds {
	b := &builds{folders: map[string]bool{}, byName: map[string][]string{}, uses: map[string][]string{}, models: map[string]*pom{}}
	var gradle []string
	for _, f := range tree.Files {
		switch dir, name := path.Dir(f.Path), path.Base(f.Path); {
		case name == "pom.xml":
			b.addPOM(readPOM(dir, f.Text))
		case isGradleScript(f.Path):
			gradle = append(gradle, dir)
		case name != "settings.gradle" && name != "settings.gradle.kts":
			continue
		}
		b.folders[path.Dir(f.Path)] = true
	}
	b.linkGradle(tree, slices.Compact(gradle))
	return b
}

func (b *builds) addPOM(p *pom) {
	b.models[p.dir], b.byName[p.Name] = p, append(b.byName[p.Name], p.dir)
	for _, d := range p.Dependencies {
		b.uses[p.dir] = append(b.uses[p.dir], d.Name)
	}
}

// SourceRoot returns the folder where a file's package starts.
func SourceRoot(file, pkg string) string {
	return path.Clean(strings.TrimSuffix("./"+path.Dir(file), "/"+strings.ReplaceAll(pkg, ".", "/")))
}

// moduleOf returns the folder of a file's module: that of its build, or the one
// that holds its src folder, or else the one where its package starts.
func (b *builds) moduleOf(file, pkg string) string {
	root := SourceRoot(file, pkg)
	build := unit.Nearest(b.folders, root)
	if i := strings.LastIndex("/"+root+"/", "/src/"); i >= 0 && unit.Within(path.Clean(root[:i]), build) {
		return path.Clean(root[:i])
	}
	if b.folders[build] {
		return build
	}
	return root
}

// needs returns the modules that one depends on, nearest first.
func (b *builds) needs(module string) []string {
	return unit.Closure([]string{module}, func(from string) (dirs []string) {
		for _, name := range b.uses[from] {
			if dir := closest(b.byName[name], from); dir != "" {
				dirs = append(dirs, dir)
			}
		}
		return dirs
	})[1:]
}

func modules(tree *repo.Tree) resolve.Modules {
	b, needs := buildsOf(tree), map[string][]string{}
	return resolve.InBuilds(func(file, pkg string) []string {
		module := b.moduleOf(file, pkg)
		if needs[module] == nil {
			needs[module] = append([]string{module}, b.needs(module)...)
		}
		return needs[module]
	})
}

// closest returns the shallowest of the folders that share most of their path with from.
func closest(folders []string, from string) string {
	for ; len(folders) > 0; from = path.Dir(from) {
		if near := slices.DeleteFunc(slices.Clone(folders), func(dir string) bool { return !unit.Within(dir, from) }); len(near) > 0 {
			return slices.MinFunc(near, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
		}
	}
	return ""
}
