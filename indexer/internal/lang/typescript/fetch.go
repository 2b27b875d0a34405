package typescript

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
)

// lockFolder returns the folder of the package-lock.json to install for a unit, or "".
// Dependencies add few references and double the time, so they are fetched only on request.
func (m *Modules) lockFolder(u *unit.Unit, settings unit.Settings) string {
	if settings.Fetch != unit.FetchAlways {
		return ""
	}
	for dir := u.Root; ; dir = path.Dir(dir) {
		if lock := m.tree.File(path.Join(dir, "package-lock.json")); lock != nil && m.packages[dir] != nil {
			// A git dependency would only fail; see [noChildren].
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

// noChildren keeps npm from starting any program, which it needs for no download.
// Even under --ignore-scripts it builds a git dependency, by that one's own .npmrc,
// and no reading of the lock file finds them all.
const noChildren = `const processes = require("child_process");
const refuse = () => { throw new Error("npm would run a program for a dependency, which needs --trust"); };
processes.ChildProcess.prototype.spawn = processes.spawnSync = processes.execSync = processes.execFileSync = refuse;
`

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
		_ = m.readJSON(file, &manifest) // npm will say so too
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
	if !settings.Trust {
		job.Files["no-children.cjs"] = []byte(noChildren)
		job.Fetch[0].Env = []string{`NODE_OPTIONS=--require "` + runner.JobDir + `/no-children.cjs"`}
	}
	return nil
}
