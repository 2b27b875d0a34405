package golang

import (
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
)

// hiddenFromPatterns reports whether "./..." skips a folder: one named
// testdata, or starting with a dot or an underscore, and all below it.
func hiddenFromPatterns(module, dir string) bool {
	below := "/" + strings.TrimPrefix(dir+"/", module+"/")
	return strings.Contains(below, "/testdata/") || strings.Contains(below, "/.") || strings.Contains(below, "/_")
}

// importedHidden finds the packages that patterns skip but that their module
// imports, which makes them part of its build. It gives each one's module.
func importedHidden(tree *repo.Tree) map[string]string {
	packages := newPackages(tree)
	waiting := map[string][]*repo.File{}
	var queue []*repo.File
	for _, file := range tree.Files {
		if dir := path.Dir(file.Path); file.Language != "go" {
			continue
		} else if !hiddenFromPatterns(packages.moduleOf(dir), dir) {
			queue = append(queue, file)
		} else if !strings.HasSuffix(file.Path, "_test.go") {
			waiting[dir] = append(waiting[dir], file)
		}
	}
	found := map[string]string{}
	for ; len(queue) > 0 && len(waiting) > 0; queue = queue[1:] {
		from := queue[0]
		for _, imported := range importPaths(from.Text) {
			dir := packages.Find(from.Path, imported).Scope
			if module := packages.moduleOf(dir); waiting[dir] != nil && module == packages.moduleOf(path.Dir(from.Path)) {
				found[dir], queue = module, append(queue, waiting[dir]...)
				delete(waiting, dir)
			}
		}
	}
	return found
}
