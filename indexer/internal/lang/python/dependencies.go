package python

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lang/python/locks"
	"example.com/codegraph/indexer/internal/lang/python/wheels"
	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/language"
)

// suppliedPrefix starts the name of each site-packages that is made in a job's folder.
const suppliedPrefix = "site-"

// planDependencies has a job supplied with the wheels that are pinned for a unit's files. It returns their
// folders under the job's, and for the files with no pins, their environments' site-packages in the repository.
func planDependencies(job *runner.Job, tree *repo.Tree, u *unit.Unit, settings unit.Settings) (supplied, installed []string) {
	all, paths := pinsOf(tree), searchPathOf(tree, u)
	venvs, hasVenv := unit.Installed(tree, u, sitePackages), map[string]bool{}
	for dir := range venvs {
		hasVenv[dir] = true
	}
	folders := maps.Clone(all.folders)
	maps.Copy(folders, hasVenv)
	files := map[string][]string{}
	for file := range paths.imports {
		dir := unit.Nearest(folders, path.Dir(file))
		files[dir] = append(files[dir], file)
	}
	// The unit's own folders come first, since those of its inputs may pin other versions.
	dirs := slices.Sorted(maps.Keys(files))
	own := unit.Select(dirs, func(dir string) bool { return slices.ContainsFunc(files[dir], u.Owns) })

	supplier := wheels.Supplier{Target: targetOf(settings)}
	for _, dir := range slices.Concat(own, unit.Without(dirs, own)) {
		venv := venvs[unit.Nearest(hasVenv, dir)]
		pins, isWhole := all.serving(dir, supplier.Target)
		if !slices.ContainsFunc(pins, func(pin locks.Pin) bool { return pin.Version != "" }) {
			if venv != "" && !slices.Contains(installed, venv) {
				installed, job.Installed = append(installed, venv), append(job.Installed, venv)
			}
			continue
		}
		site := wheels.Site{Folder: fmt.Sprint(suppliedPrefix, len(supplied)), Pins: pins, Imports: paths.foreignImports(files[dir], pins)}
		if len(site.Imports) == 0 {
			continue
		}
		if venv != "" && len(linkedModules(tree.Disk(), venv)) == 0 {
			site.Installed, job.Installed = path.Join("repo", venv), append(job.Installed, venv)
			// A folder with an environment and no pins is no part of the locked project around it.
			site.PreferInstalled = !isWhole || settings.NoFetch || !all.folders[dir]
		}
		supplier.Sites, supplied = append(supplier.Sites, site), append(supplied, site.Folder)
	}
	job.Installed = slices.Compact(slices.Sorted(slices.Values(job.Installed)))
	if len(supplied) > 0 {
		job.Supplier = supplier
		if settings.NoFetch {
			job.Downloads = []runner.Downloads{supplier.Downloads()}
		}
	}
	return supplied, installed
}

// packageRemedy explains an import whose package is pinned, and so was asked for.
func packageRemedy(tree *repo.Tree, settings unit.Settings, name string, importers []string) string {
	pins, isWhole := pinsOf(tree).serving(path.Dir(importers[0]), targetOf(settings))
	i := slices.IndexFunc(pins, func(pin locks.Pin) bool { return pin.Name == locks.Normalise(name) && pin.Version != "" })
	if i < 0 || !isWhole { // else a virtual environment may have been read
		return ""
	}
	return fmt.Sprintf("no wheel of %s %s holds it, and cg builds none: install it in a virtual environment in the tree, and use --runtime host", pins[i].Name, pins[i].Version)
}

func targetOf(settings unit.Settings) (target locks.Target) {
	target.OS, target.Arch = settings.Platform()
	return target
}

// foreignImports lists the top-level modules that files import from dependencies.
func (p *searchPath) foreignImports(files []string, pins []locks.Pin) []string {
	foreign, python := map[string]bool{}, language.Named("python")
	for _, file := range files {
		for top, roots := range p.imports[file] {
			switch {
			case top == "", foreign[top], python.IsStandard(top):
			case len(roots) == 0:
				foreign[top] = true
			case isNamespace(p.Resolve(file, top)): // a folder with no __init__.py hides no package
				if name := locks.Normalise(top); slices.ContainsFunc(pins, func(pin locks.Pin) bool { return pin.Name == name }) {
					foreign[top] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(foreign))
}

// splitByPins gives a unit of its own to each folder that pins another version of a
// package than the folders before it do, since one run of the indexer sees only one.
func splitByPins(tree *repo.Tree, u *unit.Unit, target locks.Target) []*unit.Unit {
	all := pinsOf(tree)
	files := map[string][]string{}
	for _, file := range u.Sources {
		dir := unit.Nearest(all.folders, path.Dir(file))
		files[dir] = append(files[dir], file)
	}
	units, versions := []*unit.Unit{u}, map[string]string{}
	outerFirst := func(a, b string) int { return strings.Compare(path.Join("/", a), path.Join("/", b)) }
	for _, dir := range slices.SortedFunc(maps.Keys(files), outerFirst) {
		pins, _ := all.serving(dir, target)
		pins = slices.DeleteFunc(pins, func(pin locks.Pin) bool { return pin.Version == "" })
		if slices.ContainsFunc(pins, func(pin locks.Pin) bool { return versions[pin.Name] != "" && versions[pin.Name] != pin.Version }) {
			u.Sources = unit.Without(u.Sources, files[dir])
			units = append(units, &unit.Unit{Root: dir, Language: u.Language, Sources: files[dir]})
			continue
		}
		for _, pin := range pins {
			versions[pin.Name] = pin.Version
		}
	}
	return units
}
