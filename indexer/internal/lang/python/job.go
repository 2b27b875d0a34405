package python

import (
	"maps"
	"slices"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// A launchPlan is what toolchains/python/index.js reads.
type launchPlan struct {
	Sources   []string                       `json:"sources"`   // each gets a document
	Imports   map[string]map[string][]string `json:"imports"`   // file, top-level name, the folders that hold it
	Offered   map[string][]string            `json:"offered"`   // the same, for a dependency that imports the repository
	Installed map[string]string              `json:"installed"` // folder, the site-packages that serves it
}

func planJob(tree *repo.Tree, u *unit.Unit, _ unit.Settings) (runner.Job, error) {
	m := repo.Shared(tree, "python modules", newModules)
	plan := launchPlan{Sources: u.Sources, Imports: map[string]map[string][]string{}}
	plan.Offered, plan.Installed = m.installed, unit.Installed(tree, u, sitePackages)
	var size int64
	for _, file := range slices.Concat(u.Sources, u.Inputs) {
		if f := tree.File(file); unit.IsSource(f, "python", "notebook") {
			plan.Imports[file] = m.importsOf(file)
			size += int64(len(f.Text))
		}
	}
	return runner.NodeJob(plan, 250<<20+150*size, slices.Sorted(maps.Values(plan.Installed)))
}
