package rust

import (
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// Packages returns those of the tree's that have a library, and what all depend on.
func Packages(tree *repo.Tree, _ []*graph.File) (all graph.Packages) {
	for dir, m := range readManifests(tree) {
		if m.Package == nil {
			continue
		}
		if tree.File(m.library()) != nil {
			all.Provided = append(all.Provided, graph.Package{Name: m.Package.Name, Version: m.version(), Root: dir, Modules: []string{m.libraryName()}})
		}
		for _, d := range m.dependencies() {
			r := graph.Requirement{Name: d.pkg, Version: d.version, Via: d.via, Root: dir}
			if d.key != d.pkg {
				r.Alias = crateName(d.key)
			}
			all.Required = append(all.Required, r)
		}
	}
	return all
}
