//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/codegraph/internal/testenv"
)

func aarOf(t *testing.T, jar string) string {
	var archive bytes.Buffer
	zipped := zip.NewWriter(&archive)
	w, _ := zipped.Create("classes.jar")
	if _, err := io.WriteString(w, jar); err != nil || zipped.Close() != nil {
		t.Fatal(err)
	}
	return archive.String()
}

// useRegistry serves some files in place of Maven Central, to a user with no Android SDK and no downloads of Gradle's.
func useRegistry(t *testing.T, files map[string]string) {
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if data, ok := files[r.URL.Path]; !ok {
			http.NotFound(w, r)
		} else if _, err := io.WriteString(w, data); err != nil {
			t.Log(err)
		}
	}))
	t.Cleanup(mirror.Close)
	t.Setenv("CG_MAVEN_MIRROR", mirror.URL)
	t.Setenv("ANDROID_HOME", t.TempDir())
	t.Setenv("GRADLE_USER_HOME", t.TempDir())
}

func putFile(t *testing.T, data string, path ...string) {
	t.Helper()
	file := filepath.Join(path...)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
}

// Only version 2 of the library has classes, in the Android part that its Gradle metadata names.
func TestGradleTakesTheLatestVersionAndItsPlatformsPart(t *testing.T) {
	files := map[string]string{}
	putArtifact(files, "user", "pom", pomOf("user", "<packaging>pom</packaging><dependencies>"+dependencyOn("multi", "<version>2</version>")+"</dependencies>"))
	putArtifact(files, "multi", "pom", pomOf("multi", "<packaging>pom</packaging>"))
	putVersion(files, "multi", "2", "pom", pomOf("multi", "<!-- published-with-gradle-metadata --><description>org.jetbrains.kotlin</description>"))
	variant := func(platform, name string) string {
		return `{"attributes": {"org.jetbrains.kotlin.platform.type": "` + platform + `"}, "available-at": {"group": "test", "module": "` + name + `", "version": "1"}}`
	}
	putVersion(files, "multi", "2", "module", `{"variants": [{}, `+variant("js", "web")+","+variant("jvm", "desktop")+","+variant("androidJvm", "phone")+"]}")
	putArtifact(files, "phone", "pom", pomOf("phone", "<packaging>aar</packaging>"))
	putArtifact(files, "phone", "aar", aarOf(t, libraryJar(t)))
	eachRuntimeAfresh(t, "java", func(t *testing.T, index []string) {
		useRegistry(t, files)
		wantResolved(t, folderOf(t, map[string]string{
			"build.gradle": "android { }\ndependencies { implementation 'test:multi:1', 'test:user:1' }",
			"App.java":     javaApp,
		}), index...)
	})
}

func TestTheRepositorysOwnAndroidLibraryIsRead(t *testing.T) {
	library := aarOf(t, libraryJar(t))
	testenv.EachRuntime(t, "java", func(t *testing.T, runtime string) {
		wantResolved(t, folderOf(t, map[string]string{
			"build.gradle.kts": `dependencies { implementation(fileTree(mapOf("dir" to "libs", "include" to listOf("*.aar")))) }`,
			"libs/box.aar":     library, "libs/torn.aar": library[:len(library)/2],
			"App.java": javaApp,
		}), "index", "--runtime", runtime, "--json")
	})
}

func TestAndroidsLibrariesAreNamedUntilTheHostHasThem(t *testing.T) {
	const box = "public class Box<T> { public T open() { return null; } public void put(int id) {} public void put(String text) {} }"
	platform, library := jarOf(t, map[string]string{"Box.java": "package android.app; " + box}), jarOf(t, map[string]string{"Box.java": "package androidx.core; " + box})
	testenv.OwnCache(t, "java")
	t.Setenv("HOME", t.TempDir())
	useRegistry(t, nil)
	dir := folderOf(t, map[string]string{
		"build.gradle": "android {\n namespace 'app'\n compileSdk 34\n}\ndependencies { implementation 'androidx.core:core:1.9' }",
		"src/main/java/app/App.java": `package app; import android.app.Box;
			class App { void Greet() {} void run(Box<App> box) { box.put(R.string.title); box.open().Greet(); } }`,
		"src/main/java/app/Compat.java": `package app; import androidx.core.Box;
			class Compat { void wave() {} void run(Box<Compat> box) { box.put(BuildConfig.VERSION_NAME); box.open().wave(); } }`,
	})
	index := []string{"index", "--runtime", "host", "--json"}
	out := wantCG(t, dir, "install a platform of the Android SDK", index...)
	if !strings.Contains(out, "build once with Gradle") || strings.Contains(out, "Could not find") {
		t.Errorf("Google's library is not explained, or counts as a failure, in\n%s", out)
	}

	putFile(t, platform, os.Getenv("ANDROID_HOME"), "platforms/android-35/android.jar")
	putFile(t, library, os.Getenv("ANDROID_HOME"), "platforms/android-33/android.jar")
	if out := wantCG(t, dir, "androidx.core", index...); strings.Contains(out, "android.app") {
		t.Errorf("the next later platform was not read:\n%s", out)
	}

	downloads := filepath.Join(os.Getenv("GRADLE_USER_HOME"), "caches/modules-2/files-2.1/androidx.core/core")
	putFile(t, pomOf("core", "<packaging>aar</packaging>"), downloads, "1.9/aa/core-1.9.pom")
	putFile(t, aarOf(t, library), downloads, "1.10/bb/core-release.aar")
	wantResolved(t, dir, index...)
	wantCG(t, dir, `"confidence":"precise"`, "query", "callers", "wave", "--json")
	wantCG(t, dir, "void put(int id)", "query", "source", "ext:android.app::Box.put")
	wantCG(t, dir, "void put(String text)", "query", "source", "ext:androidx.core::Box.put")
}
