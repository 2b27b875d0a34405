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

func planJob(tree *repo.Tree, u *unit.Unit, settings unit.Settings) (runner.Job, error) {
	builds, entries := repo.Shared(tree, "java builds", findBuilds), map[string][]string{}
	var size int64
	add := func(key string, files []string) {
		for _, file := range files {
			text := tree.File(file).Text
			module := builds.moduleOf(file, readHeader(text).pkg)
			entries[module], size = append(entries[module], key, file), size+int64(len(text))
		}
	}
	add("source", unit.Without(u.Sources, u.Excluded))
	add("input", u.Inputs)
	job := runner.Job{Files: lombokSettings(tree, u), Base: ".", Resident: true, Memory: 300<<20 + 60*min(size, longRun) + 10*size}
	// The locale is for the names of files. Lombok remembers its settings, so a change to them must not find the same command.
	env := []string{"LC_ALL=C.UTF-8", fmt.Sprintf("CG_LOMBOK_SETTINGS=%x", sha256.Sum256(fmt.Appendf(nil, "%q", job.Files)))}
	var plan []string
	modules := slices.Sorted(maps.Keys(entries))
	for _, module := range modules {
		plan = append(plan, "module", module)
		for _, needed := range builds.needs(module) {
			plan = append(plan, "needs", needed)
		}
		plan = append(plan, entries[module]...)
	}
	for _, file := range addGenerated(&job, tree, modules) {
		plan = append(plan, "generated", file)
	}
	args := []string{"java", "@" + runner.ToolDir + "/exports.args", "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:MaxRAMPercentage=75"}
	if size < longRun {
		args = append(args, "-XX:TieredStopAtLevel=1")
	}
	job.Files[planFile] = []byte(strings.Join(plan, "\x00") + "\x00")
	args = append(args, "-cp", runner.ToolDir+"/classes", "Indexer", runner.JobDir+"/"+planFile, runner.RepoDir, runner.Output, runner.ToolDir+"/jars/lombok.jar")
	lists, err := planClassPath(&job, tree, builds, modules, settings.NoFetch)
	args = append(args, lists...)
	job.Index = []runner.Command{{Args: args, Env: env}}
	return job, err
}

// longRun is the size of source from which the JVM's optimising compiler pays for itself.
const longRun = 30 << 20
