package java

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// The API levels among which a platform of Android's SDK is looked for, unless the build names a later one.
const oldestAndroid, newestAndroid = 21, 45

var androidBlock = lazyregexp.New(`(?m)^\s*android(?:Library|Target)?\s*[{(]`)

// isAndroid reports whether the Gradle project in a folder builds for Android.
func isAndroid(tree *repo.Tree, dir string) bool {
	return tree.File(path.Join(dir, "src/main/AndroidManifest.xml")) != nil || androidBlock().MatchString(buildScript(tree, dir))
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
