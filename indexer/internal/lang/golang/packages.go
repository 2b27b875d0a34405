package golang

import (
	"path"
	"slices"

	"golang.org/x/mod/modfile"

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
	replaces := [][]*modfile.Replace{mod.Replace}
	if project, _ := f.of(dir); project.work != nil {
		replaces = slices.Insert(replaces, 0, project.work.Replace)
	}
	for _, required := range mod.Require {
		r := graph.Requirement{Name: required.Mod.Path, Root: dir}
		switch by := replacement(required, replaces); {
		case by == nil:
			r.Version = required.Mod.Version
		case by.New.Version == "":
			r.Via = graph.ViaPath
		case by.New.Path == r.Name:
			r.Version = by.New.Version
		default:
			r.Via = graph.ViaURL
			all = append(all, graph.Requirement{Name: by.New.Path, Version: by.New.Version, Root: dir, Alias: r.Name})
		}
		all = append(all, r)
	}
	return all
}

// replacement takes the first list that has one, and there prefers that for the very version.
func replacement(required *modfile.Require, lists [][]*modfile.Replace) *modfile.Replace {
	for _, list := range lists {
		for _, version := range []string{required.Mod.Version, ""} {
			if i := slices.IndexFunc(list, func(r *modfile.Replace) bool { return r.Old.Path == required.Mod.Path && r.Old.Version == version }); i >= 0 {
				return list[i]
			}
		}
	}
	return nil
}
