package typescript

import (
	"cmp"
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// Packages returns those of the tree's package.json files, private or not, and what they depend on.
func Packages(tree *repo.Tree, _ []*graph.File) (all graph.Packages) {
	m := sharedModules(tree)
	for dir, pkg := range m.packages {
		if pkg.Name != "" {
			all.Provided = append(all.Provided, graph.Package{Name: pkg.Name, Version: pkg.Version, Root: dir, Modules: []string{pkg.Name}})
		}
		for name, wanted := range pkg.ranges() {
			if catalog, ok := strings.CutPrefix(wanted, "catalog:"); ok {
				wanted = cmp.Or(m.fromCatalog(dir, cmp.Or(catalog, defaultCatalog), name), wanted)
			}
			all.Required = append(all.Required, requirement(dir, name, wanted))
		}
	}
	return all
}

func requirement(dir, name, wanted string) graph.Requirement {
	r := graph.Requirement{Name: name, Root: dir}
	switch protocol, target, _ := strings.Cut(wanted, ":"); {
	case protocol == "npm" && target != "":
		// "npm:@scope/name@^1" renames a package. Yarn also writes "npm:^1".
		end := 1 + strings.IndexByte(target[1:]+"@", '@')
		if end == len(target) && strings.ContainsAny(target[:1], "0123456789^~<>=*") {
			r.Version = target
			break
		}
		r.Name, r.Version = target[:end], strings.TrimPrefix(target[end:], "@")
		if r.Name != name {
			r.Alias = name
		}
	case protocol == "catalog":
		r.Via = graph.ViaBuild
	case protocol == "workspace", protocol == "file", protocol == "link", protocol == "portal",
		isRelative(wanted), path.IsAbs(wanted), strings.HasPrefix(wanted, "~/"):
		r.Via = graph.ViaPath
	case strings.ContainsAny(wanted, ":/"):
		r.Via = graph.ViaURL
	default:
		r.Version = wanted
	}
	return r
}

const defaultCatalog = "default"

// fromCatalog returns the range that the nearest pnpm workspace gives a package, or "".
func (m *Modules) fromCatalog(dir, catalog, name string) string {
	for dir != "." && m.catalogs[dir] == nil {
		dir = path.Dir(dir)
	}
	return m.catalogs[dir][catalog][name]
}
