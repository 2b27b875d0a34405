//go:build unix

package main

import (
	"crypto/sha1"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/codegraph/internal/testenv"
)

func pomOf(name, body string) string {
	return "<project><modelVersion>4.0.0</modelVersion><groupId>test</groupId><artifactId>" + name + "</artifactId><version>1</version>" + body + "</project>"
}

func dependencyOn(name, more string) string {
	return "<dependency><groupId>test</groupId><artifactId>" + name + "</artifactId>" + more + "</dependency>"
}

func parentOf(name string) string {
	return "<parent><groupId>test</groupId><artifactId>" + name + "</artifactId><version>1</version></parent>"
}

// putArtifact adds a file of version 1 to a Maven repository, with its checksum.
func putArtifact(files map[string]string, name, extension, data string) {
	putVersion(files, name, "1", extension, data)
}

func putVersion(files map[string]string, name, version, extension, data string) {
	path := fmt.Sprintf("/test/%s/%s/%[1]s-%[2]s.%s", name, version, extension)
	files[path], files[path+".sha1"] = data, fmt.Sprintf("%x", sha1.Sum([]byte(data)))
}

// libraryJar holds dep.Box, and a compiler plug-in and a processor that end the JVM that loads them.
func libraryJar(t *testing.T) string {
	return jarOf(t, map[string]string{
		"Box.java": "package dep; public class Box<T> { public T open() { return null; } public void put(T item) {} }",
		"Stop.java": `public abstract class Stop { static { Runtime.getRuntime().halt(9); }
			public static class Early extends Stop implements com.sun.source.util.Plugin {
				public String getName() { return "stop"; }
				public boolean autoStart() { return true; }
				public void init(com.sun.source.util.JavacTask task, String... args) {}
			}
			public static class Late extends javax.annotation.processing.AbstractProcessor {
				static { Runtime.getRuntime().halt(9); }
				public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> all,
					javax.annotation.processing.RoundEnvironment round) { return false; }
			}
		}`,
		"out/META-INF/services/com.sun.source.util.Plugin":            "Stop$Early",
		"out/META-INF/services/javax.annotation.processing.Processor": "Stop$Late",
	})
}

// jarOf compiles the Java among some files, and packs it with those in the folder out.
func jarOf(t *testing.T, files map[string]string) string {
	testenv.Need(t, "javac")
	testenv.Need(t, "mvn")
	dir := folderOf(t, files)
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "javac -g --release 17 -d out *.java && jar cf dep.jar -C out .")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	jar, err := os.ReadFile(filepath.Join(dir, "dep.jar"))
	if err != nil {
		t.Fatal(err)
	}
	return string(jar)
}

// Only the jar tells that open gives an App.
const javaApp = "@lombok.Getter class App { void Greet() {} void run(dep.Box<App> box) { box.open().Greet(); box.put(this); } }"

func TestPrivateMavenArtifactThenOffline(t *testing.T) {
	jar := libraryJar(t)
	stranger := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a POM's own repository was asked for %s", r.URL)
		http.NotFound(w, r)
	}))
	defer stranger.Close()
	elsewhere := "<repositories><repository><id>mine</id><url>" + stranger.URL + "</url></repository></repositories>"
	const isPOM, pinned = "<packaging>pom</packaging>", "<version>1</version>"
	files := map[string]string{}
	putArtifact(files, "bom", "pom", pomOf("bom", isPOM+"<dependencyManagement><dependencies>"+dependencyOn("starter", pinned+"<type>pom</type>")+"</dependencies></dependencyManagement>"))
	putArtifact(files, "company", "pom", pomOf("company", isPOM+"<dependencyManagement><dependencies>"+
		dependencyOn("bom", pinned+"<type>pom</type><scope>import</scope>")+"</dependencies></dependencyManagement>"))
	putArtifact(files, "starter", "pom", pomOf("starter", isPOM+elsewhere+"<dependencies>"+dependencyOn("dep", pinned)+"</dependencies>"))
	putArtifact(files, "dep", "pom", pomOf("dep", ""))
	putArtifact(files, "dep", "jar", jar)
	project := map[string]string{
		"pom.xml":                    pomOf("top", parentOf("company")+isPOM+elsewhere),
		"core/pom.xml":               pomOf("core", parentOf("top")+"<dependencies>"+dependencyOn("starter", "<type>pom</type>")+"</dependencies>"),
		"app/pom.xml":                pomOf("app", parentOf("top")+"<dependencies>"+dependencyOn("core", "<version>${project.version}</version>")+"</dependencies>"),
		"app/src/main/java/App.java": javaApp,
	}
	eachRuntimeAfresh(t, "java", func(t *testing.T, index []string) {
		mirror, dir := privateMirror(t, files), folderOf(t, project)
		t.Setenv("CG_MAVEN_MIRROR", strings.Replace(mirror.URL, "//", "//me:not-the-password@", 1))
		if out := wantCG(t, dir, "test:company:1: status code: 401", index...); strings.Contains(out, "not-the-password") {
			t.Errorf("the password is in\n%s", out)
		}

		t.Setenv("CG_MAVEN_MIRROR", "")
		settings := folderOf(t, map[string]string{"settings.xml": fmt.Sprintf(`<settings>
			<mirrors><mirror><id>mine</id><mirrorOf>central</mirrorOf><url>%s</url></mirror></mirrors>
			<servers><server><id>mine</id><username>me</username><password>%s</password></server></servers>
		</settings>`, mirror.URL, mirrorPassword)})
		index = append(index, "--fetch-secret", ".m2/settings.xml="+filepath.Join(settings, "settings.xml"))
		wantResolved(t, dir, index...)
		wantCG(t, dir, "void put(T item)", "query", "source", "Box.put")

		mirror.Close()
		wantResolved(t, dir, index...)
		wantResolved(t, dir, append(index, "--no-fetch")...)
	})
}

// The host's JDK is seldom the image's, and releases differ in the unchecked exceptions that they declare.
func TestTheJDKsSignaturesGiveOneDigest(t *testing.T) {
	digests := map[string]bool{}
	testenv.EachRuntime(t, "java", func(t *testing.T, runtime string) {
		dir := folderOf(t, map[string]string{"App.java": `class App { void run(java.util.List<String> all) throws Exception {
			all.stream().map(String::trim).forEach(System.out::println); getClass().getMethod("run").invoke(this); } }`})
		digests[regexp.MustCompile(`sha256:\w+`).FindString(wantCG(t, dir, "sha256:", "index", "--runtime", runtime))] = true
		wantCG(t, dir, "throws NoSuchMethodException\n", "query", "source", "Class.getMethod")
	})
	if len(digests) > 1 {
		t.Errorf("the digest depends on the runtime: %v", digests)
	}
}

func TestBadJarsCostOnlyThemselves(t *testing.T) {
	jar, files := libraryJar(t), map[string]string{}
	for name, data := range map[string]string{"dep": jar, "torn": jar[:len(jar)/2]} {
		putArtifact(files, name, "pom", pomOf(name, ""))
		putArtifact(files, name, "jar", data)
	}
	var served atomic.Value
	served.Store(maps.Clone(files))
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if data, ok := served.Load().(map[string]string)[r.URL.Path]; ok {
			fmt.Fprint(w, data)
		} else {
			http.NotFound(w, r)
		}
	}))
	defer mirror.Close()
	testenv.OwnCache(t, "java")
	t.Setenv("HOME", t.TempDir())
	t.Setenv("CG_MAVEN_MIRROR", mirror.URL)
	dir := folderOf(t, map[string]string{
		"build.gradle": "dependencies { implementation 'test:torn:1', 'test:absent:1', 'test:dep:1' }",
		"App.java":     javaApp,
	})
	index := []string{"index", "--runtime", "host", "--json"}
	wantCG(t, dir, `"warnings"`, append(index, "--no-fetch")...)
	if out := wantCG(t, dir, "Greet", "query", "callers", "Greet", "--json"); strings.Contains(out, `"confidence":"precise"`) {
		t.Errorf("the jar was read before any fetch:\n%s", out)
	}

	out := wantCG(t, dir, "test:torn:1: its jar is damaged", index...)
	if !strings.Contains(out, "test:absent:1: Could not find") {
		t.Errorf("the missing artifact is not named in\n%s", out)
	}
	wantCG(t, dir, `"confidence":"precise"`, "query", "callers", "Greet", "--json")

	putArtifact(files, "torn", "jar", jar)
	putArtifact(files, "absent", "jar", jar)
	served.Store(files)
	wantResolved(t, dir, index...)
	wantResolved(t, dir, append(index, "--no-fetch")...)
}
