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
		switch root := gradleRoot(tree, dir); {
		case b.models[dir] != nil:
			own, libraries = b.readMaven(b.models[dir])
		case b.folders[dir], strings.Contains(gradleText(tree, path.Join(root, "settings")), path.Base(dir)):
			g := readGradle(tree, dir)
			own, libraries, locked = g.published(tree, dir), g.libraries, g.locked
			if dir == root && !locked {
				libraries = append(libraries, conventions(tree, root).libraries...)
			}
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
