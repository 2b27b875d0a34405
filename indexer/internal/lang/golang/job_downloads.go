package golang

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"example.com/codegraph/indexer/internal/precise/runner"
)

// downloads lists what the go command looks for in its module cache, laid out as in
// https://go.dev/ref/mod#module-cache.
func (p *plan) downloads() runner.Downloads {
	var files []string
	add := func(name, version string) {
		name, nameErr := module.EscapePath(name)
		version, versionErr := module.EscapeVersion(strings.TrimSuffix(version, "/go.mod"))
		if nameErr == nil && versionErr == nil {
			download := "cache/download/" + name + "/@v/" + version
			files = append(files, download+".mod", download+".zip", name+"@"+version)
		}
	}
	for dir := range p.paths {
		if mod, err := p.manifest(dir); err == nil {
			for _, required := range mod.Require {
				add(required.Mod.Path, required.Mod.Version)
			}
		}
		if sums := p.tree.File(path.Join(dir, "go.sum")); sums != nil {
			for line := range strings.Lines(string(sums.Text)) {
				if fields := strings.Fields(line); len(fields) == 3 {
					add(fields[0], fields[1])
				}
			}
		}
	}
	slices.Sort(files)
	return runner.Downloads{Folder: runner.CacheDir + "/path/pkg/mod", Variable: "GOMODCACHE", Files: slices.Compact(files)}
}
