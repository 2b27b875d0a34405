package java

import (
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/indexer/internal/lang/sciptest"
	"example.com/codegraph/indexer/internal/precise/unit"
)

func TestUnitsAreOutermostBuilds(t *testing.T) {
	tree := sciptest.Tree(t, `
-- app/settings.gradle --
-- app/web/build.gradle --
-- app/web/src/main/java/web/*100.java --
package web;
import static core.Clock.now;
-- app/web/src/test/resources/Sample.java --
-- app/web/testdata/demo/pom.xml --
-- app/web/testdata/demo/Demo.java --
-- lib/pom.xml --
-- lib/src/core/Clock.java --
package core;
import util.*;
-- lib/src/util/Time.java --
package util;
-- lib/src/other/Unused.java --
package other;
`)
	for _, f := range tree.Files {
		if strings.HasSuffix(f.Path, ".java") {
			f.Language = "java"
		}
	}
	want := `app java sources=101 excluded=[app/web/src/test/resources/Sample.java] inputs=[lib/src/core/Clock.java lib/src/util/Time.java] skip=
app/web/testdata/demo java sources=1 excluded=[] inputs=[] skip=fixture
lib java sources=3 excluded=[] inputs=[] skip=
`
	if got := sciptest.Describe(findUnits(tree, unit.Settings{})); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestModulesNeedTheirDependenciesNearestFirst(t *testing.T) {
	builds := findBuilds(sciptest.Tree(t, `
-- app/build.gradle.kts --
dependencies { implementation(project(":libs:net")) }
-- libs/net/build.gradle --
dependencies { api project(path: ':core'); api project(':app') }
-- core/build.gradle --
-- android/core/build.gradle --
`))
	module := builds.moduleOf("app/src/main/java/a/b/Main.java", "a.b")
	if got, want := builds.needs(module), []string{"libs/net", "core"}; !slices.Equal(got, want) {
		t.Errorf("%s needs %q, want %q", module, got, want)
	}
}
