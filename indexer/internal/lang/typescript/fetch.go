package typescript

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
)

// packageStore is where toolchains/typescript/fetch.js keeps what it downloads.
const packageStore = runner.CacheDir + "/packages"

// A lockPlan is a lock file, which only the toolchain parses.
type lockPlan struct {
	File string `json:"file"`
	// Projects has the dependencies of each package.json that the job's files lie
	// under, by its folder relative to the lock's. Yarn's lock does not repeat them.
	Projects map[string]map[string]string `json:"projects"`
}

// planFetch has a job download its locked packages, or with no fetching use those that are there.
func planFetch(job *runner.Job, settings unit.Settings) {
	if settings.NoFetch {
		job.Downloads = []runner.Downloads{{Folder: packageStore, Listed: true}}
		return
	}
	args := []string{"node", runner.ToolDir + "/fetch.js", runner.JobDir + "/plan.json", runner.RepoDir}
	if settings.Trust {
		args = append(args, "--trust")
	}
	job.Fetch, job.Fetched = []runner.Command{{Args: args}}, runner.Downloads{Folder: packageStore, Listed: true}
}

// locksOf returns the lock files in the folders above some files, the outer ones first.
func (m *Modules) locksOf(files []string) []lockPlan {
	projects := slices.DeleteFunc(foldersAbove(files), func(dir string) bool { return m.packages[dir] == nil })
	locks := []lockPlan{}
	for _, top := range projects {
		lock := lockPlan{File: m.lockFile(m.packages[top]), Projects: map[string]map[string]string{}}
		if lock.File == "" {
			continue
		}
		for _, dir := range projects {
			if unit.Within(dir, top) {
				lock.Projects[path.Clean("./"+strings.TrimPrefix(dir+"/", top+"/"))] = m.packages[dir].ranges()
			}
		}
		locks = append(locks, lock)
	}
	return locks
}

// lockFile returns a package's lock file, or "". Of several, that of its `packageManager`
// counts, and else npm's last, since a stray `npm install` leaves one.
func (m *Modules) lockFile(pkg *npmPackage) string {
	manager, _, _ := strings.Cut(pkg.PackageManager, "@")
	found := ""
	for _, lock := range [][2]string{
		{"pnpm", "pnpm-lock.yaml"}, {"yarn", "yarn.lock"}, {"bun", "bun.lock"}, {"npm", "npm-shrinkwrap.json"}, {"npm", "package-lock.json"},
	} {
		switch file := path.Join(pkg.dir, lock[1]); {
		case m.tree.File(file) == nil:
		case lock[0] == manager:
			return file
		case found == "":
			found = file
		}
	}
	return found
}

func (p *npmPackage) ranges() map[string]string {
	all := map[string]string{}
	for _, ranges := range []map[string]string{p.PeerDependencies, p.DevDependencies, p.OptionalDependencies, p.Dependencies} {
		maps.Copy(all, ranges)
	}
	return all
}
