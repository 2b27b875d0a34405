package testrun

import (
	"path"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// jvmPreparedBy knows JUnit's and TestNG's hooks, whose annotations all start alike.
func jvmPreparedBy(all *Suite, s *graph.Symbol) []*graph.Symbol {
	marks := decorators(all.View, s)
	if !strings.Contains(marks, "@Before") && !strings.Contains(marks, "@After") && s.Name != "setUp" && s.Name != "tearDown" {
		return nil
	}
	class := all.Symbol(s.Parent)
	tests := all.under(class)
	for _, r := range all.Below(class.Key) {
		if heir := all.Symbol(r.From); !heir.External() {
			tests = append(tests, all.under(heir)...)
		}
	}
	return query.Where(tests, query.IsTest)
}

// jvmCommands runs test classes with Maven or Gradle from the top of the build,
// since a module may need the others.
func jvmCommands(b *batch) [][]string {
	has := func(name string) bool { return b.Holds(b.dir, name) }
	classes := b.each(func(t *graph.Symbol) string {
		class, _, _ := strings.Cut(t.Qualified, ".")
		return class
	})
	if len(classes) > maxNamed {
		classes = nil
	}
	switch {
	case has("pom.xml"):
		command := []string{"mvn", "test"}
		if top := b.outermost("pom.xml"); top != b.dir {
			module := strings.TrimPrefix(b.dir, top+"/")
			command = append(command, "-f", strings.Repeat("../", strings.Count(module, "/")+1)+"pom.xml", "-pl", "./"+module, "-am")
		}
		if classes != nil {
			command = append(command, "-Dsurefire.failIfNoSpecifiedTests=false", "-Dtest="+strings.Join(classes, "*,")+"*")
		}
		return [][]string{command}
	case has("build.gradle"), has("build.gradle.kts"):
		command := []string{"gradle", "test"}
		if top := b.NearestWith(b.dir, []string{"gradlew"}); b.Holds(top, "gradlew") {
			command[0] = "./" + strings.Repeat("../", depthOf(b.dir)-depthOf(top)) + "gradlew"
		}
		for _, class := range classes {
			command = append(command, "--tests", "*"+class+"*")
		}
		return [][]string{command}
	}
	return nil
}

// outermost climbs from the batch's folder for as long as the one above has a file.
func (b *batch) outermost(name string) string {
	dir := b.dir
	for dir != "." && b.Holds(path.Dir(dir), name) {
		dir = path.Dir(dir)
	}
	return dir
}

func depthOf(dir string) int {
	if dir == "." {
		return 0
	}
	return strings.Count(dir, "/") + 1
}
