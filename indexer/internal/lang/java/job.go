package java

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// planFile is what toolchains/java/Project.java reads.
const planFile = "plan"

// planner returns what plans a job with K2, or with javac alone, which passes over Kotlin.
func planner(withKotlin bool) func(*repo.Tree, *unit.Unit, unit.Settings) (runner.Job, error) {
	return func(tree *repo.Tree, u *unit.Unit, settings unit.Settings) (runner.Job, error) {
		return planJob(tree, u, settings, withKotlin)
	}
}

func planJob(tree *repo.Tree, u *unit.Unit, settings unit.Settings, withKotlin bool) (runner.Job, error) {
	builds, entries := buildsOf(tree), map[sourceSet][]string{}
	var size int64
	add := func(key string, files []string) {
		for _, file := range files {
			text := tree.File(file).Text
			place := sourceSet{module: builds.moduleOf(file, readHeader(text).pkg)}
			if withKotlin {
				place.name = sourceSetOf(file)
			}
			entries[place], size = append(entries[place], key, file), size+int64(len(text))
		}
	}
	add("source", unit.Without(u.Sources, u.Excluded))
	add("input", u.Inputs)
	job := runner.Job{Files: lombokSettings(tree, u), Base: ".", Resident: true, Memory: 300<<20 + 60*min(size, longRun) + 10*size}
	// The locale is for the names of files. Lombok remembers its settings, so a change to them must not find the same command.
	env := []string{"LC_ALL=C.UTF-8", fmt.Sprintf("CG_LOMBOK_SETTINGS=%x", sha256.Sum256(fmt.Appendf(nil, "%q", job.Files)))}
	plan, modules := planModules(builds, entries)
	for _, file := range addGenerated(&job, tree, modules) {
		plan = append(plan, "generated", file)
	}
	classPath, program := runner.ToolDir+"/classes", "Indexer"
	if withKotlin {
		classPath, program, job.Memory = runner.ToolDir+"/jars/*", "KotlinIndexer", job.Memory+400<<20+100*size
	}
	args := []string{"java", "@" + runner.ToolDir + "/exports.args", "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:MaxRAMPercentage=75"}
	if size < longRun {
		args = append(args, "-XX:TieredStopAtLevel=1")
	}
	job.Files[planFile] = []byte(strings.Join(plan, "\x00") + "\x00")
	args = append(args, "-cp", classPath, program, runner.JobDir+"/"+planFile, runner.RepoDir, runner.Output, runner.ToolDir+"/jars/lombok.jar")
	lists, err := planClassPath(&job, tree, builds, modules, settings.NoFetch)
	args = append(args, lists...)
	job.Index = []runner.Command{{Args: args, Env: env}}
	return job, err
}

// planModules starts a plan with each source set's entries, after the sets that it sees. It also returns their modules.
func planModules(builds *builds, entries map[sourceSet][]string) (plan, modules []string) {
	sets, byModule := slices.SortedFunc(maps.Keys(entries), sourceSet.compare), map[string][]sourceSet{}
	for _, set := range sets {
		byModule[set.module] = append(byModule[set.module], set)
	}
	for _, set := range sets {
		plan = append(plan, "module", set.String())
		for _, module := range append([]string{set.module}, builds.needs(set.module)...) {
			for _, needed := range set.sees(byModule[module]) {
				plan = append(plan, "needs", needed.String())
			}
		}
		plan = append(plan, entries[set]...)
	}
	return plan, slices.Sorted(maps.Keys(byModule))
}

// longRun is the size of source from which the JVM's optimising compiler pays for itself.
const longRun = 30 << 20
