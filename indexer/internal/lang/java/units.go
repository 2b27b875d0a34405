package java

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
)

// Indexer indexes Java with javac's own resolver. It runs no build.
var Indexer = unit.Indexer{
	Toolchain: "java", Find: findUnits, Plan: planner(false), Divider: &divider, PackageRemedy: googleRemedy, PlatformRemedy: sdkRemedy,
	DependencyRemedy: "name their jars in pom.xml, or for Gradle in a literal, the version catalog or gradle.lockfile, and index without --no-fetch or `fetch: false`; " +
		"for classes that the build generates, build the project once",
}

func findUnits(tree *repo.Tree, _ unit.Settings) []*unit.Unit {
	return slices.DeleteFunc(jvmUnits(tree), hasKotlin)
}

// jvmUnits makes a unit of each outermost build, with all its modules, in Java and Kotlin.
func jvmUnits(tree *repo.Tree) []*unit.Unit {
	builds := buildsOf(tree)
	projects := map[string]bool{}
	for dir := range builds.folders {
		outer := unit.Nearest(builds.folders, path.Dir(dir))
		projects[dir] = dir == "." || !builds.folders[outer] || unit.IsTestData(dir)
	}
	sources := slices.DeleteFunc(unit.Sources(tree, "java", "kotlin"), func(f *repo.File) bool { return language.Named(f.Language).IsScript(f.Path) })
	runners, sources := takeRunners(tree, sources)
	var units []*unit.Unit
	for _, whole := range append(unit.Divide("java", sources, projects), runners...) {
		for _, u := range splitBuildLogic(whole) {
			u.Excluded = unit.Select(u.Sources, func(file string) bool { return isResource(file) || isOfOtherPlatform(file) })
			if !slices.ContainsFunc(u.Sources, func(file string) bool { return !isKotlinFile(file) }) {
				u.Language = "kotlin"
			}
			units = append(units, u)
		}
	}
	if len(units) > 1 {
		addInputs(tree, units)
	}
	return units
}

// isResource reports whether a build copies a file and does not compile it.
func isResource(file string) bool {
	parts := strings.Split(file, "/")
	i := slices.Index(parts, "src")
	return i >= 0 && i+2 < len(parts) && parts[i+2] == "resources" && (parts[i+1] == "main" || language.Named("java").IsTestFile(file))
}

// addInputs gives each unit the packages that it shares with others or imports from them.
func addInputs(tree *repo.Tree, units []*unit.Unit) {
	headers, packages := map[string]header{}, map[string][]string{}
	for _, u := range units {
		for _, file := range unit.Without(u.Sources, u.Excluded) {
			if u.Skip != graph.Fixture {
				headers[file] = readHeader(tree.File(file).Text)
				packages[headers[file].pkg] = append(packages[headers[file].pkg], file)
			}
		}
	}
	delete(packages, "") // nothing can import it
	for _, u := range units {
		taken := map[string]bool{}
		reached := unit.Reach(u.Sources, func(file string) (needs []string) {
			for _, name := range append(headers[file].imports, headers[file].pkg) {
				for ; name != "" && !taken[name]; name = name[:max(strings.LastIndexByte(name, '.'), 0)] {
					if packages[name] != nil {
						taken[name], needs = true, append(needs, packages[name]...)
						break
					}
				}
			}
			return needs
		})
		u.Inputs = unit.Without(reached, u.Sources)
		if !hasKotlin(u) {
			u.Inputs = slices.DeleteFunc(u.Inputs, isKotlinFile)
		}
	}
}
