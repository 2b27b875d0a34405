package java

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/indexer/internal/lang/sciptest"
)

const gradleProjects = `
-- settings.gradle --
-- gradle.properties --
netVersion = 4.1
-- build.gradle --
buildscript { dependencies { classpath 'tool:plugin:1' } }
ext { jsonVersion = '2.9' }
subprojects { dependencies { testImplementation 'all:check:1' } }
-- gradle/libs.versions.toml --
[versions]
io = "3.0"
[libraries]
io-core = { module = "io:core", version.ref = "io" }
io_more = { group = "io", name = "more", version = { strictly = "3.1" } }
short = "s:short:1"
unused = "s:unused:1"
stack-bom = { module = "s:bom", version = "7" }
[bundles]
both = ["io-more", "short"]
[plugins]
boot = { id = "org.springframework.boot", version.ref = "io" }
-- groovy/build.gradle --
plugins { id 'org.springframework.boot' version '2.6.3' }
dependencyManagement { imports { mavenBom "cloud:bom:${property('netVersion')}" } }
dependencies {
  implementation 'a:managed', // a comment
      "a:json:$jsonVersion"
  api group: 'a', name: 'net', version: netVersion
  compileOnly('a:tests:1:jdk8@jar') { exclude group: 'no', name: 'no' }
  // implementation 'no:line:1'
  /* implementation 'no:block:1' */
  runtimeOnly 'no:runtime:1'
  ['l:one:1'].each { api it }
  implementation project(':kotlin')
  implementation 'no:moving:1.+', "no:unknown:$other", 'no:markup:1</version>'
}
-- kotlin/build.gradle.kts --
plugins { alias(libs.plugins.boot) }
dependencies {
  implementation(platform(libs.stack.bom))
  implementation(
    libs.io.core,
  )
  testImplementation(libs.bundles.both)
  listOf("l:one:1",
    "l:two:2").forEach {
    testImplementation(it)
  }
}
-- locked/build.gradle --
dependencies { implementation 'a:moving:1.+' }
-- locked/gradle.lockfile --
a:moving:1.4=compileClasspath,runtimeClasspath
a:below:2=testCompileClasspath
no:runtime:1=runtimeClasspath
empty=annotationProcessor
`

func TestGradleIsReadAsText(t *testing.T) {
	tree := sciptest.Tree(t, gradleProjects)
	const boot = "{org.springframework.boot spring-boot-dependencies "
	for dir, want := range map[string]string{
		"groovy": "[{all check 1 } {a managed  } {a json 2.9 } {a net 4.1 } {a tests 1 jdk8} {l one 1 }] [{cloud bom 4.1 } " + boot + "2.6.3 }]",
		"kotlin": "[{all check 1 } {io core 3.0 } {io more 3.1 } {s short 1 } {l one 1 } {l two 2 }] [{s bom 7 } " + boot + "3.0 }]",
		"locked": "[{a moving 1.4 } {a below 2 }] []",
	} {
		g := readGradle(tree, dir)
		if pom := string(g.pom(0, "jvm")); strings.Contains(pom, ">no<") || strings.Contains(pom, "<exclusion>") != (dir == "locked") {
			t.Errorf("the POM of %s is\n%s", dir, pom)
		}
		fixed := slices.DeleteFunc(g.libraries, func(c coordinates) bool { return !c.isFixed() })
		if got := fmt.Sprint(fixed, g.boms); got != want {
			t.Errorf("%s:\n got %s\nwant %s", dir, got, want)
		}
	}
}

func TestJobHasOnlyThePOMsThatItNeeds(t *testing.T) {
	tree := sciptest.Tree(t, `
-- app/pom.xml --
<project><parent><artifactId>top</artifactId></parent><artifactId>app</artifactId>
<dependencies><dependency><artifactId>lib</artifactId></dependency></dependencies></project>
-- lib/pom.xml --
<project><artifactId>lib</artifactId></project>
-- top/pom.xml --
<project><artifactId>top</artifactId></project>
-- other/pom.xml --
<project><artifactId>other</artifactId></project>
`)
	poms, _ := findBuilds(tree).poms(tree, []string{"app"})
	got := slices.Sorted(maps.Keys(poms))
	if want := []string{"poms/00000.xml", "poms/00001.xml", "poms/base-00002.xml"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGradlesConventionsAndConstantsAreRead(t *testing.T) {
	tree := sciptest.Tree(t, `
-- settings.gradle.kts --
pluginManagement { includeBuild("build-logic") }
-- build.gradle.kts --
plugins { kotlin("jvm") version "2.1.0" apply false }
apply(from = "$rootDir/gradle/deps.gradle")
-- gradle/deps.gradle --
ext.deps = [ log: 'a:log:3' ]
-- gradle/libs.versions.toml --
[versions]
compile-sdk = "35"
[libraries]
ui-bom = "ui:bom:5"
ui-text = { module = "ui:text" }
room = "db:room:2"
own-bom = "own:bom:1"
-- build-logic/convention/src/main/kotlin/Room.kt --
import org.gradle.api.Project
fun Project.room() = dependencies {
  val bom = libs.findLibrary("ui-bom").get()
  add("implementation", platform(bom))
  add("implementation", libs.findLibrary("room").get())
}
-- buildSrc/src/main/kotlin/Libs.kt --
object Libs { const val net = "a:net:${Versions.netVersion}" }
-- buildSrc/src/main/kotlin/Versions.kt --
object Versions { const val netVersion = "4" }
-- app/build.gradle.kts --
android { compileSdk = libs.versions.compile.sdk.get().toInt() }
dependencies {
  val ownBom = platform(libs.own.bom)
  implementation(ownBom)
  implementation(Libs.net)
  implementation(deps.log)
  implementation(libs.ui.text)
  testImplementation(kotlin("test"))
}
`)
	g := readGradle(tree, "app")
	const want = "35 [{a net 4 } {a log 3 } {ui text  } {org.jetbrains.kotlin kotlin-test  } {org.jetbrains.kotlin kotlin-test-junit  }] " +
		"[{own bom 1 } {org.jetbrains.kotlin kotlin-bom 2.1.0 } {ui bom 5 }] [{db room 2 }]"
	if got := fmt.Sprint(g.compileSDK, g.libraries, g.boms, conventions(tree, ".").libraries); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestProjectsAreFoundByTheirWholePaths(t *testing.T) {
	builds := findBuilds(sciptest.Tree(t, `
-- settings.gradle.kts --
project(":old-server").name = "server"
project(":server").name = "server3"
project(":tools").projectDir = file("extra/kit")
-- feature/cart/impl/build.gradle.kts --
dependencies { api(projects.feature.payByCard.api); api(project(":server")); api(project(":tools")) }
-- feature/cart/api/build.gradle.kts --
-- feature/pay-by-card/api/api.gradle.kts --
-- server/build.gradle.kts --
-- old-server/build.gradle.kts --
-- extra/kit/build.gradle --
`))
	if got, want := builds.needs("feature/cart/impl"), []string{"feature/pay-by-card/api", "old-server", "extra/kit"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
