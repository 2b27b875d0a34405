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
		"groovy": "[{all check 1 } {a managed  } {a json 2.9 } {a net 4.1 } {a tests 1 jdk8}] [{cloud bom 4.1 } " + boot + "2.6.3 }]",
		"kotlin": "[{all check 1 } {io core 3.0 } {io more 3.1 } {s short 1 }] [{s bom 7 } " + boot + "3.0 }]",
		"locked": "[{a moving 1.4 } {a below 2 }] []",
	} {
		g := readGradle(tree, dir)
		if pom := string(g.pom(0)); strings.Contains(pom, ">no<") || strings.Contains(pom, "<exclusion>") != (dir == "locked") {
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
	got := slices.Sorted(maps.Keys(findBuilds(tree).poms(tree, []string{"app"})))
	if want := []string{"poms/00000.xml", "poms/00001.xml", "poms/base-00002.xml"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
