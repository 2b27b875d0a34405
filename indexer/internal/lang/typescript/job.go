package typescript

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/runner"
	"example.com/codegraph/indexer/internal/unit"
)

// A launchPlan is what toolchains/typescript/index.js reads.
type launchPlan struct {
	Sources   []string                     `json:"sources"`   // each gets a document
	Context   []string                     `json:"context"`   // compiled with them
	Imports   map[string]map[string]string `json:"imports"`   // file, specifier, the file that it names
	Installed []string                     `json:"installed"` // the node_modules folders
}

func planJob(tree *repo.Tree, u *unit.Unit, settings unit.Settings) (runner.Job, error) {
	modules := NewModules(tree)
	plan := launchPlan{Sources: []string{}, Context: []string{}, Imports: map[string]map[string]string{}}
	plan.Sources = append(plan.Sources, unit.Without(u.Sources, u.Excluded)...)
	for _, file := range u.Inputs {
		if isSource(tree.File(file)) {
			plan.Context = append(plan.Context, file)
		}
	}
	plan.Installed = slices.AppendSeq([]string{}, maps.Values(unit.Installed(tree, u, nodeModules)))
	slices.Sort(plan.Installed)
	var size int64
	for _, file := range slices.Concat(plan.Sources, plan.Context) {
		plan.Imports[file] = modules.importsOf(file)
		size += int64(len(tree.File(file).Text))
	}
	job, err := runner.NodeJob(plan, 280<<20+200*size, plan.Installed)
	if err != nil {
		return job, err
	}
	return job, modules.planFetch(&job, u, settings)
}

func nodeModules(disk fs.FS, dir string) string {
	folder := path.Join(dir, "node_modules")
	if info, err := fs.Stat(disk, folder); err != nil || !info.IsDir() {
		return ""
	}
	return folder
}

// lockFolder returns the folder of the package-lock.json to install for a unit, or "".
// Dependencies add few references and double the time, so they are fetched only on request.
func (m *Modules) lockFolder(u *unit.Unit, settings unit.Settings) string {
	if settings.Fetch != unit.FetchAlways {
		return ""
	}
	for dir := u.Root; ; dir = path.Dir(dir) {
		if lock := m.tree.File(path.Join(dir, "package-lock.json")); lock != nil && m.packages[dir] != nil {
			// npm builds a git dependency with its scripts, even under --ignore-scripts.
			if lock.Text == nil || bytes.Contains(lock.Text, []byte(`"git+`)) && !settings.Trust {
				return ""
			}
			return dir
		}
		if dir == "." {
			return ""
		}
	}
}

// fetchInputs lists what `npm ci` reads. It leaves out .npmrc, which can name programs.
func (m *Modules) fetchInputs(u *unit.Unit, settings unit.Settings) []string {
	dir := m.lockFolder(u, settings)
	if dir == "" {
		return nil
	}
	inputs := []string{path.Join(dir, "package-lock.json")}
	for _, f := range m.tree.Under(dir) {
		if path.Base(f.Path) == "package.json" {
			inputs = append(inputs, f.Path)
		}
	}
	return inputs
}

func (m *Modules) planFetch(job *runner.Job, u *unit.Unit, settings unit.Settings) error {
	inputs := m.fetchInputs(u, settings)
	if len(inputs) == 0 {
		return nil
	}
	// Some versions of npm run a linked package's `prepare` under --ignore-scripts.
	for _, file := range inputs[1:] {
		manifest := map[string]json.RawMessage{}
		m.readJSON(file, &manifest)
		delete(manifest, "scripts")
		text, err := json.Marshal(manifest)
		if err != nil {
			return fmt.Errorf("rewrite %s: %w", file, err)
		}
		job.Files["repo/"+file] = text
	}
	job.Fetch = []runner.Command{{
		Args: []string{"npm", "ci", "--ignore-scripts", "--no-bin-links", "--no-audit", "--no-fund", "--cache", runner.CacheDir + "/npm"},
		Dir:  path.Join(runner.RepoDir, path.Dir(inputs[0])),
	}}
	return nil
}
