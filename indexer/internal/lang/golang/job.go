package golang

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// A plan is a job in the making.
type plan struct {
	*projectFinder
	*goProject
	job       runner.Job
	paths     map[string]string // module path by folder, for every staged module
	hidden    map[string]string // see [importedHidden]
	manifests []string          // as the job's commands name them
	locked    bool              // some dependency has a checksum
}

func newPlan(tree *repo.Tree, u *unit.Unit) (*plan, error) {
	p := &plan{projectFinder: newProjectFinder(tree), paths: map[string]string{}}
	p.hidden = repo.Shared(tree, "go hidden packages", importedHidden)
	first := path.Dir(u.Sources[0])
	p.goProject, _ = p.of(cmp.Or(p.hidden[first], first))
	p.job = runner.Job{Base: p.root, Files: map[string][]byte{}, Resident: true}
	if err := p.readManifests(u); err != nil {
		return nil, err
	}
	p.job.Ignored = ignoredSources(tree, u, p.paths)
	return p, nil
}

func planJob(tree *repo.Tree, u *unit.Unit, settings unit.Settings) (runner.Job, error) {
	p, err := newPlan(tree, u)
	if err != nil {
		return runner.Job{}, err
	}
	vendor := path.Join(p.root, "vendor")
	vendored := tree.File(vendor+"/modules.txt") != nil || slices.Contains(p.job.Ignored, vendor+"/modules.txt")

	// Paths start above every main module.
	var patterns []string
	for _, module := range p.modules {
		p.job.Base = unit.Common(p.job.Base, module)
	}
	for _, module := range p.modules {
		below, _ := filepath.Rel(p.job.Base, module)
		patterns = append(patterns, "./"+path.Join(filepath.ToSlash(below), "..."))
	}
	for _, dir := range slices.Sorted(maps.Keys(p.hidden)) {
		if slices.Contains(p.modules, p.hidden[dir]) {
			patterns = append(patterns, "./"+strings.TrimPrefix(dir, p.job.Base+"/"))
		}
	}

	dir, env := stagedPath(p.job.Base), p.environment(settings, vendored)
	command := func(verb string) []string {
		return slices.Concat([]string{"scip-go", verb, runner.JobDir, runner.CacheDir + "/types"}, p.manifests, []string{"--"})
	}
	if p.locked && !vendored && !settings.NoFetch {
		p.job.Fetch = []runner.Command{{Args: command("fetch"), Dir: dir, Env: env}}
		if p.work == nil { // in a workspace, it also completes go.work.sum
			p.job.Fetched = p.downloads()
		}
	} else if p.locked && !vendored {
		p.job.Downloads = []runner.Downloads{p.downloads()}
	}
	p.job.Index = []runner.Command{{
		Args: append(command("index"), patterns...),
		// Without a home, the go command starts no telemetry process.
		Dir: dir, Env: append(slices.Clip(env), "GOPROXY=off", "GOSUMDB=off", "HOME="),
	}}
	p.job.Memory = 512<<20 + int64(len(u.Sources)+len(u.Inputs))<<20
	return p.job, nil
}

// readManifests checks the project's go.mod files, and generates what the
// staged copy needs in their place.
func (p *plan) readManifests(u *unit.Unit) error {
	if len(p.modules) == 0 {
		p.modules, p.paths["."] = []string{"."}, guessModulePath(p.tree, u.Sources)
		p.job.Files["repo/go.mod"] = fmt.Appendf(nil, "module %s\n\ngo 1.99\n", modfile.AutoQuote(p.paths["."]))
		p.manifests = []string{stagedPath("go.mod")}
		return nil
	}
	for _, module := range p.reach(p.goProject) {
		file := path.Join(module, "go.mod")
		mod, err := p.manifest(module)
		if err != nil {
			return err
		}
		if mod.Module == nil {
			return fmt.Errorf("%s has no module line", file)
		}
		p.paths[module] = mod.Module.Mod.Path
		p.manifests = append(p.manifests, stagedPath(file))
		p.locked = p.locked || len(mod.Require) > 0 && p.tree.File(path.Join(module, "go.sum")) != nil
		if outside := p.replacedOutside(module, mod.Replace); len(outside) > 0 {
			for _, old := range outside {
				_, _ = mod.DropReplace(old.Path, old.Version), mod.DropRequire(old.Path) // neither can fail
			}
			mod.Cleanup()
			p.job.Files["repo/"+file] = modfile.Format(mod.Syntax)
		}
	}
	if p.work != nil {
		for _, use := range slices.Clone(p.work.Use) {
			if _, ok := p.localModule(p.root, use.Path); !ok {
				_ = p.work.DropUse(use.Path) // it cannot fail
			}
		}
		for _, old := range p.replacedOutside(p.root, p.work.Replace) {
			_ = p.work.DropReplace(old.Path, old.Version)
		}
		p.work.Cleanup()
		file := path.Join(p.root, "go.work")
		p.job.Files["repo/"+file] = modfile.Format(p.work.Syntax)
		p.manifests = append(p.manifests, stagedPath(file))
	}
	return nil
}

// replacedOutside lists the modules that are replaced by folders which the tree
// does not hold. They count as missing, so that no runtime reads outside the tree.
func (p *plan) replacedOutside(dir string, replaces []*modfile.Replace) (outside []module.Version) {
	for _, r := range replaces {
		if _, ok := p.localModule(dir, r.New.Path); !ok && r.New.Version == "" {
			outside = append(outside, r.Old)
		}
	}
	return outside
}

// environment leaves the go command no way to run or download another program.
// Cgo is on only to choose files; see the toolchain's driver.
func (p *plan) environment(settings unit.Settings, vendored bool) []string {
	work, mode := "off", "mod" // "mod" bears an untidy go.mod
	if p.work != nil {
		work, mode = stagedPath(path.Join(p.root, "go.work")), "readonly"
	}
	if vendored {
		mode = "vendor"
	}
	goos, goarch := settings.Platform()
	env := []string{
		"GOENV=off", "GOTOOLCHAIN=local", "GOWORK=" + work, "GOPACKAGESDRIVER=off", "CGO_ENABLED=1",
		"GOOS=" + goos, "GOARCH=" + goarch, "GOCACHE=" + runner.CacheDir + "/build", "GOPATH=" + runner.CacheDir + "/path",
		"GOFLAGS=-mod=" + mode + " -modcacherw -buildvcs=false -tags=" + strings.Join(buildTags(settings), ","),
	}
	if !p.locked { // what other projects left in the cache must not change the index
		env = append(env, "GOMODCACHE="+runner.JobDir+"/modules")
	}
	return env
}

// buildTags drops what is not a tag, since GOFLAGS would take it for a flag.
func buildTags(settings unit.Settings) []string {
	return slices.DeleteFunc(slices.Clone(settings.Tags), func(tag string) bool {
		return strings.ContainsFunc(tag, func(r rune) bool { return r != '_' && r != '.' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	})
}

func stagedPath(file string) string { return path.Join(runner.RepoDir, file) }
