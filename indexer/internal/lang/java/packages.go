package java

import (
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// Packages returns the tree's Maven and Gradle modules, and their dependencies. A module that
// has no coordinates, or no build, is a package with no name. Where a folder has both builds, Maven's counts.
func Packages(tree *repo.Tree, sources []*graph.File) (all graph.Packages) {
	b, declared := buildsOf(tree), map[string][]string{}
	for dir := range b.folders {
		declared[dir] = nil
	}
	for _, f := range sources {
		if f.Package != "" && !f.Lang().IsScript(f.Path) && !isResource(f.Path) && !isBuildLogic(f.Path) {
			module := b.moduleOf(f.Path, f.Package)
			declared[module] = append(declared[module], f.Package)
		}
	}
	for dir, packages := range declared {
		var own coordinates
		var libraries []coordinates
		var locked bool
		if pom := b.models[dir]; pom != nil {
			own, libraries = b.readMaven(pom)
		} else if p := gradleProjectAt(tree, dir); b.folders[dir] || strings.Contains(p.settings, path.Base(dir)) {
			own, libraries, locked = p.published(), p.libraries, p.locked
		}
		all.Provided = append(all.Provided, graph.Package{Name: own.id(), Version: own.version, Root: dir, Modules: packages})
		for _, c := range libraries {
			r := graph.Requirement{Name: c.id(), Version: c.version, Root: dir}
			if c.version == "" {
				r.Via = graph.ViaBuild
			} else if locked {
				r.Locked = c.version
			}
			all.Required = append(all.Required, r)
		}
	}
	return all
}

// id is the name of an artifact's package, or "" if it lacks a part.
func (c coordinates) id() string {
	if c.group == "" || c.name == "" {
		return ""
	}
	return c.group + ":" + c.name
}
