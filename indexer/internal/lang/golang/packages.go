package golang

import (
	"cmp"
	"path"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// Packages returns the tree's modules, and those that they require.
func Packages(tree *repo.Tree, _ []*graph.File) (all graph.Packages) {
	projects := newProjectFinder(tree)
	for _, f := range tree.Files {
		if path.Base(f.Path) != "go.mod" {
			continue
		}
		dir := path.Dir(f.Path)
		if name := modfile.ModulePath(f.Text); name != "" {
			all.Provided = append(all.Provided, graph.Package{Name: name, Root: dir, Modules: []string{name}})
		}
		all.Required = append(all.Required, projects.requirements(dir)...)
	}
	return all
}

// requirements lists a module that a fork replaces under both paths, since the fork may declare either.
func (f *projectFinder) requirements(dir string) (all []graph.Requirement) {
	mod, err := f.manifest(dir)
	if err != nil {
		return nil
	}
	own, ofWorkspace := replacements(mod.Replace), map[module.Version]module.Version{}
	if project, _ := f.of(dir); project.work != nil {
		ofWorkspace = replacements(project.work.Replace)
	}
	for _, required := range mod.Require {
		r := graph.Requirement{Name: required.Mod.Path, Root: dir}
		anyVersion := module.Version{Path: r.Name}
		switch by := cmp.Or(ofWorkspace[required.Mod], ofWorkspace[anyVersion], own[required.Mod], own[anyVersion], required.Mod); {
		case by.Version == "":
			r.Via = graph.ViaPath
		case by.Path == r.Name:
			r.Version = by.Version
		default:
			r.Via = graph.ViaURL
			all = append(all, graph.Requirement{Name: by.Path, Version: by.Version, Root: dir, Alias: r.Name})
		}
		all = append(all, r)
	}
	return all
}

func replacements(list []*modfile.Replace) map[module.Version]module.Version {
	by := map[module.Version]module.Version{}
	for _, r := range list {
		by[r.Old] = r.New
	}
	return by
}
