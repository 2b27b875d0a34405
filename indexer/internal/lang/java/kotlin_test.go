package java

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"example.com/codegraph/indexer/internal/lang/sciptest"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/internal/language"
)

func TestOnlyAUnitWithKotlinGetsItsCompiler(t *testing.T) {
	for files, want := range map[string]string{
		"build.gradle.kts src/main/java/A.java":                             "java: java . 1",
		"build.gradle src/main/java/A.java src/test/kotlin/B.kt":            "kotlin: java . 2",
		"build.gradle src/main/kotlin/A.kt src/jsMain/B.kt":                 "kotlin: kotlin . 1",
		"build.gradle src/main/java/A.java src/main/resources/B.kt":         "java: java . 1",
		"build.gradle src/main/java/A.java buildSrc/src/main/kotlin/Use.kt": "java: java . 1, kotlin: kotlin buildSrc 1",

		"pubspec.yaml android/build.gradle android/app/A.kt android/app/B.java":                      "java: java android 1, kotlin: kotlin android 1 incidental",
		"app/package.json app/android/A.kt app/android/B.kt server/C.kt":                             "kotlin: kotlin . 1, kotlin: kotlin app/android 2 incidental",
		"package.json settings.gradle android/A.kt":                                                  "kotlin: kotlin . 1",
		"pubspec.yaml android/A.kt android/B.kt android/C.kt android/D.kt android/E.kt android/F.kt": "kotlin: kotlin . 6",
	} {
		tree := sciptest.Tree(t, "-- "+strings.ReplaceAll(files, " ", " --\n//\n-- ")+" --\n//\n")
		for _, f := range tree.Files {
			f.Language = language.OfPath(f.Path).Name
		}
		var got []string
		for _, x := range []unit.Indexer{Indexer, KotlinIndexer} {
			for _, u := range x.Find(tree, unit.Settings{}) {
				got = append(got, strings.TrimSpace(fmt.Sprintf("%s: %s %s %d %s", x.Toolchain, u.Language, u.Root, len(u.Sources)-len(u.Excluded), u.Skip)))
			}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %q", files, got, want)
		}
	}
}

func TestASourceSetSeesItsOwnPlatformAndVariant(t *testing.T) {
	var sets []sourceSet
	for name := range strings.FieldsSeq("androidMain commonMain commonTest debug jvmMain main release test") {
		sets = append(sets, sourceSet{"lib", name})
	}
	for from, want := range map[string]string{
		"lib/jvmTest":         "jvmMain test main commonMain commonTest",
		"lib/androidHostTest": "androidMain test main commonMain commonTest",
		"lib/testDebug":       "debug test main commonMain commonTest jvmMain",
		"app/test":            "main commonMain jvmMain",
	} {
		var got []string
		for _, seen := range (sourceSet{path.Dir(from), path.Base(from)}).sees(sets) {
			got = append(got, seen.name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s sees %q, want %s", from, got, want)
		}
	}
}

func TestOtherPlatformsAreToldByTheirSourceSets(t *testing.T) {
	for name, want := range map[string]bool{
		"jsMain": true, "iosArm64Test": true, "nonJvmMain": true, "androidNativeMain": true,
		"jvmMain": false, "commonMain": false, "nativeAndJvmMain": false, "androidMain": false, "nonJsMain": false, "web": false,
	} {
		if got := isOfOtherPlatform("lib/src/" + name + "/kotlin/A.kt"); got != want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
