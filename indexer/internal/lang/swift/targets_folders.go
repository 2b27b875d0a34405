package swift

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/unit"
)

// topLevelName matches a declaration that starts its line, and that other files can see.
var topLevelName = lazyregexp.New(`(?m)^(@main)\b|^(?:(?:@\w+|public|open|internal|final|indirect) )*(?:class|struct|enum|protocol|actor|typealias|func) (\w+(?:\(.*?\))?)`)

// addFolders makes targets of the files that no manifest or project accounts for, as where a tool generates the project.
// A folder that other code imports by its name is a target, and so is a folder of tests. The rest is taken
// for one app, as far as its folders do not declare the same names.
func (all *targets) addFolders(files []string) {
	imported, tested := all.importedByNoTarget(files)
	groups := map[string][]string{}
	for _, file := range files {
		if bytes.HasPrefix(all.tree.File(file).Text, []byte("#!")) {
			all.add(&target{module: "Script", files: []string{file}})
		} else {
			group := groupOf(file, imported)
			groups[group] = append(groups[group], file)
		}
	}
	type app struct {
		target
		declares map[string]bool
	}
	var apps []*app
	bySize := func(a, b string) int { return cmp.Or(len(groups[b])-len(groups[a]), strings.Compare(a, b)) }
	for _, folder := range slices.SortedFunc(maps.Keys(groups), bySize) {
		name := moduleName(path.Base(folder))
		if imported[name] || isTestFolder(name) || unit.IsTestData(folder) {
			all.add(&target{module: name, files: groups[folder]})
			continue
		}
		names := all.declaredIn(groups[folder])
		i := slices.IndexFunc(apps, func(a *app) bool { return !slices.ContainsFunc(names, func(n string) bool { return a.declares[n] }) })
		if i < 0 {
			i, apps = len(apps), append(apps, &app{target{module: name}, map[string]bool{}})
		}
		if tested[name] && !tested[apps[i].module] {
			apps[i].module = name
		}
		apps[i].files = append(apps[i].files, groups[folder]...)
		for _, n := range names {
			apps[i].declares[n] = true
		}
	}
	if len(apps) > 0 && len(tested) == 1 && !slices.ContainsFunc(apps, func(a *app) bool { return tested[a.module] }) {
		apps[0].module = slices.Collect(maps.Keys(tested))[0]
	}
	for _, a := range apps {
		all.add(&a.target)
	}
}

// importedByNoTarget returns the modules that no target makes yet: those that code imports, and those that only tests open with @testable.
func (all *targets) importedByNoTarget(files []string) (imported, tested map[string]bool) {
	imported, tested = map[string]bool{}, map[string]bool{}
	for _, file := range slices.Concat(files, slices.Collect(maps.Keys(all.of))) {
		for _, module := range all.imports[file] {
			if all.opens(file, module) {
				tested[module] = true
			} else {
				imported[module] = true
			}
		}
	}
	for _, file := range files { // a folder named for what it imports, as UIKit/ often is, is not that module
		for _, module := range all.imports[file] {
			if strings.Contains("/"+file, "/"+module+"/") && !slices.ContainsFunc(strings.Split(file, "/"), isTestFolder) {
				delete(imported, module)
			}
		}
	}
	for _, t := range all.list {
		delete(imported, t.module)
		delete(tested, t.module)
	}
	maps.DeleteFunc(tested, func(module string, _ bool) bool { return imported[module] })
	return imported, tested
}

// groupOf returns the folder that stands for a file's: the innermost that is imported or holds tests, else the outermost that says anything.
func groupOf(file string, imported map[string]bool) string {
	parts := strings.Split(file, "/")
	parts = parts[:len(parts)-1]
	for i, part := range slices.Backward(parts) {
		if imported[moduleName(part)] || isTestFolder(part) || unit.IsTestData(part) {
			return path.Join(parts[:i+1]...)
		}
	}
	depth := 1
	if len(parts) > 1 && slices.Contains([]string{"Sources", "Examples", "Apps", "Targets"}, parts[0]) {
		depth = 2
	}
	return cmp.Or(path.Join(parts[:min(depth, len(parts))]...), "App")
}

func isTestFolder(name string) bool { return strings.HasSuffix(name, "Tests") }

func (all *targets) declaredIn(files []string) (names []string) {
	for _, file := range files {
		if path.Base(file) == "main.swift" {
			names = append(names, "@main")
		}
		for _, match := range topLevelName().FindAllSubmatch(all.tree.File(file).Text, -1) {
			names = append(names, string(match[1])+string(match[2]))
		}
	}
	return names
}
