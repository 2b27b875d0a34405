package swift

import (
	"encoding/json"
	"fmt"
	"slices"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
)

// Indexer indexes Swift through the compiler's index store. It runs no build and fetches nothing.
var Indexer = unit.Indexer{
	Toolchain: "swift", Find: findUnits, Plan: planJob, Optional: graph.NoSwift,
	DependencyRemedy: "for Apple's frameworks, index on a Mac with Xcode and --runtime host; other modules are read only as Swift source in the repository",
}

// findUnits makes one unit of all targets, since each needs the modules of those that it imports.
func findUnits(tree *repo.Tree, _ unit.Settings) (units []*unit.Unit) {
	all := repo.Shared(tree, "swift targets", findTargets)
	built, data := &unit.Unit{Language: "swift"}, &unit.Unit{Language: "swift", Skip: graph.Fixture}
	for _, f := range unit.Sources(tree, "swift") {
		if unit.IsTestData(f.Path) {
			data.Sources = append(data.Sources, f.Path)
		} else {
			built.Sources = append(built.Sources, f.Path)
		}
	}
	for _, u := range []*unit.Unit{built, data} {
		if len(u.Sources) > 0 {
			u.Root, u.Excluded = folderOf(u.Sources), unit.Select(u.Sources, func(file string) bool { return all.excluded[file] })
			units = append(units, u)
		}
	}
	return units
}

// A plan is what toolchains/swift/index.py reads.
type plan struct {
	Targets []planned `json:"targets"`
	SDK     string    `json:"sdk"`     // of Xcode, where there is one
	Workers int       `json:"workers"` // at most
}

type planned struct {
	Module  string   `json:"module"`
	Files   []string `json:"files"`
	Needs   []int    `json:"needs"`
	Defines []string `json:"defines"`
	Imports []string `json:"imports"`
	Foreign bool     `json:"foreign"` // it imports a module of neither the repository nor the compiler
	Tools   string   `json:"tools"`
}

const (
	maxWorkers     = 8
	filesPerWorker = 16
	workerMemory   = 500 << 20
)

func planJob(tree *repo.Tree, u *unit.Unit, settings unit.Settings) (runner.Job, error) {
	all := repo.Shared(tree, "swift targets", findTargets)
	own := slices.DeleteFunc(slices.Clone(all.list), func(t *target) bool { return !slices.ContainsFunc(t.files, u.Owns) })
	p := plan{Targets: []planned{}, SDK: sdkFor(own), Workers: min(maxWorkers, 1+len(u.Sources)/filesPerWorker)}
	ordered, needs := inOrder(own)
	isForeign := func(module string) bool {
		return !language.Named("swift").IsStandard(module) && !slices.ContainsFunc(own, func(t *target) bool { return t.module == module })
	}
	for i, t := range ordered {
		defines := slices.Concat([]string{"DEBUG"}, t.defines, unit.Select(settings.Tags, identifier().MatchString))
		p.Targets = append(p.Targets, planned{
			Module: t.module, Files: unit.Select(t.files, u.Owns), Needs: needs[i], Defines: defines, Tools: t.tools,
			Imports: append([]string{}, t.imports...), Foreign: slices.ContainsFunc(t.imports, isForeign),
		})
	}
	text, err := json.Marshal(p)
	if err != nil {
		return runner.Job{}, fmt.Errorf("encode the indexer's plan: %w", err)
	}
	return runner.Job{
		Files: map[string][]byte{"plan.json": text},
		Index: []runner.Command{{Args: []string{
			"python3", "-E", "-S", "-B", "-X", "utf8", runner.ToolDir + "/index.py", runner.JobDir + "/plan.json", runner.RepoDir, runner.CacheDir, runner.Output,
		}}},
		Base: ".", Memory: int64(p.Workers) * workerMemory,
	}, nil
}

// inOrder puts each target after those that it imports, and gives the places of all that each needs.
// An import that closes a cycle is left out.
func inOrder(targets []*target) (ordered []*target, needs [][]int) {
	const open = -1
	place, byModule := map[*target]int{}, map[string][]*target{}
	for _, t := range targets {
		byModule[t.module] = append(byModule[t.module], t)
	}
	var visit func(*target) int
	visit = func(t *target) int {
		if i, seen := place[t]; seen {
			return i
		}
		place[t] = open
		needed := []int{}
		for _, module := range t.imports {
			if other := t.nearest(byModule[module]); other != nil && module != t.module && visit(other) != open {
				needed = append(append(needed, place[other]), needs[place[other]]...)
			}
		}
		slices.Sort(needed)
		place[t], ordered, needs = len(ordered), append(ordered, t), append(needs, slices.Compact(needed))
		return place[t]
	}
	for _, t := range targets {
		visit(t)
	}
	return ordered, needs
}

// sdkFor chooses one for all targets, since a module can be imported only on its own platform.
func sdkFor(targets []*target) string {
	lead := 0
	for _, t := range targets {
		if slices.Contains(t.imports, "UIKit") {
			lead += len(t.files)
		}
		if slices.Contains(t.imports, "AppKit") || slices.Contains(t.imports, "Cocoa") {
			lead -= len(t.files)
		}
	}
	if lead > 0 {
		return "iphonesimulator"
	}
	return "macosx"
}
