package java

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// The API levels among which a platform of Android's SDK is looked for, unless the build names a later one.
const oldestAndroid, newestAndroid = 21, 45

var androidBlock = lazyregexp.New(`(?m)^\s*android(?:Library|Target)?\s*[{(]`)

// isAndroid reports whether the Gradle project in a folder builds for Android.
func isAndroid(tree *repo.Tree, dir string) bool {
	return tree.File(path.Join(dir, "src/main/AndroidManifest.xml")) != nil || androidBlock().MatchString(buildScript(tree, dir))
}

// mostRunnerFiles is how much Kotlin an app's folder android may have before it is a project in its own right.
const mostRunnerFiles = 5

// takeRunners sets apart the Kotlin that Flutter, React Native and their like write to start an app on Android.
func takeRunners(tree *repo.Tree, sources []*repo.File) (runners []*unit.Unit, rest []*repo.File) {
	byFolder := map[string][]string{}
	for _, f := range sources {
		if dir := runnerFolder(tree, f.Path); dir != "" {
			byFolder[dir] = append(byFolder[dir], f.Path)
		}
	}
	maps.DeleteFunc(byFolder, func(dir string, files []string) bool { return len(files) > mostRunnerFiles || unit.IsTestData(dir) })
	for _, dir := range slices.Sorted(maps.Keys(byFolder)) {
		runners = append(runners, &unit.Unit{Root: dir, Sources: byFolder[dir], Skip: graph.Incidental})
	}
	return runners, slices.DeleteFunc(sources, func(f *repo.File) bool { return byFolder[runnerFolder(tree, f.Path)] != nil })
}

// runnerFolder returns the folder android around a Kotlin file, if that is a Gradle build of its own in a package of Dart or JavaScript.
func runnerFolder(tree *repo.Tree, file string) string {
	for dir := path.Dir(file); dir != "." && isKotlinFile(file); dir = path.Dir(dir) {
		has := func(names ...string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return tree.File(path.Join(path.Dir(dir), name)) != nil })
		}
		if path.Base(dir) == "android" && has("pubspec.yaml", "package.json") && !has("settings.gradle", "settings.gradle.kts") {
			return dir
		}
	}
	return ""
}

// planAndroid gives a job the android.jar files that may serve some modules, the best first. It returns
// their line of a class path, if a module builds for Android. A container has none of them.
func planAndroid(job *runner.Job, tree *repo.Tree, b *builds, modules []string) []string {
	wanted, found := 0, false
	for _, module := range modules {
		if dir := unit.Nearest(b.folders, module); isAndroid(tree, dir) {
			wanted, found = max(wanted, readGradle(tree, dir).compileSDK), true
		}
	}
	if !found {
		return nil
	}
	if wanted < oldestAndroid || wanted > 2*newestAndroid {
		wanted = newestAndroid
	}
	// A later platform has all that the code calls, and so comes before an earlier one.
	var jars []string
	add := func(level int) {
		jars = append(jars, fmt.Sprintf("platforms/android-%d/android.jar", level), fmt.Sprintf("platforms/android-%d.0/android.jar", level))
	}
	for level := wanted; level <= max(wanted, newestAndroid); level++ {
		add(level)
	}
	for level := min(wanted-1, newestAndroid); level >= oldestAndroid; level-- {
		add(level)
	}
	job.Downloads = append(job.Downloads, runner.Downloads{Folder: runner.CacheDir + "/android", Variable: "ANDROID_HOME", Files: jars})
	return []string{"sdk " + strings.Join(jars, " ")}
}

// googlesPackages are published in Google's Maven repository, and not in Maven Central.
var googlesPackages = []string{"androidx", "android.support", "android.arch", "com.android", "com.google.android", "com.google.firebase", "com.google.mlkit"}

func isIn(pkg string, parents ...string) bool {
	return slices.ContainsFunc(parents, func(parent string) bool { return strings.HasPrefix(pkg+".", parent+".") })
}

func sdkRemedy(pkg string) string {
	if !isIn(pkg, "android", "dalvik") || isIn(pkg, googlesPackages...) {
		return ""
	}
	return "install a platform of the Android SDK, set ANDROID_HOME if it is not in the usual place, and use --runtime host"
}

func googleRemedy(_ *repo.Tree, _ unit.Settings, pkg string, _ []string) string {
	if !isIn(pkg, googlesPackages...) {
		return ""
	}
	return "for Google's libraries, build once with Gradle and use --runtime host, or name Google's Maven repository in Maven's settings.xml"
}
