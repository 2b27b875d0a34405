package csharp

import (
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
)

var projectReference = lazyregexp.New(`<ProjectReference\s[^>]*?Include\s*=\s*["']([^"']+)`)

// modules places each file in the nearest project, before those that it refers to.
func modules(tree *repo.Tree) resolve.Modules {
	projects, refers := map[string]bool{}, map[string][]string{}
	for _, f := range tree.Files {
		if dir := path.Dir(f.Path); path.Ext(f.Path) == ".csproj" {
			projects[dir] = true
			for _, match := range projectReference().FindAllSubmatch(f.Text, -1) {
				refers[dir] = append(refers[dir], path.Dir(path.Join(dir, strings.ReplaceAll(string(match[1]), `\`, "/"))))
			}
		}
	}
	return resolve.InBuilds(func(file, _ string) []string {
		return unit.Closure([]string{unit.Nearest(projects, path.Dir(file))}, func(dir string) []string { return refers[dir] })
	})
}
