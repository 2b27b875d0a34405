// Package testrun knows the test frameworks: what runs around a test without being
// called, and the commands that run some tests.
package testrun

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// A framework is how the tests of a language are set up and run.
type framework struct {
	languages []string
	// manifests mark the folder in which a test's command runs.
	manifests []string
	// preparedBy returns the code that s runs for without being called, if it is a hook or a fixture.
	preparedBy func(all *Suite, s *graph.Symbol) []*graph.Symbol
	// commands returns the words of each command that runs a batch.
	commands func(*batch) [][]string
}

var frameworks = []framework{
	{[]string{"go"}, []string{"go.mod"}, goPreparedBy, goCommands},
	{[]string{"c", "cpp"}, nil, nativePreparedBy, nativeCommands},
	{[]string{"python"}, []string{"pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg", "setup.py"}, pythonPreparedBy, pythonCommands},
	{[]string{"typescript", "tsx", "javascript"}, []string{"package.json", "deno.json"}, scriptPreparedBy, scriptCommands},
	{[]string{"csharp"}, nil, classHooks("SetUp", "Setup", "TearDown", "Dispose"), dotnetCommands},
	{[]string{"java", "kotlin"}, []string{"pom.xml", "build.gradle", "build.gradle.kts"}, jvmPreparedBy, jvmCommands},
	{[]string{"dart"}, []string{"pubspec.yaml"}, dartPreparedBy, dartCommands},
	{[]string{"php"}, []string{"composer.json"}, classHooks("setUp", "tearDown", "setUpBeforeClass"), phpCommands},
	{[]string{"ruby"}, []string{"Gemfile"}, classHooks("setup", "teardown"), rubyCommands},
	{[]string{"rust"}, []string{"Cargo.toml"}, noHooks, cargoCommands},
	{[]string{"swift"}, []string{"Package.swift"}, classHooks("setUp", "setUpWithError", "tearDown"), swiftCommands},
}

func frameworkOf(file *graph.File) *framework {
	for i := range frameworks {
		if slices.Contains(frameworks[i].languages, file.Language) {
			return &frameworks[i]
		}
	}
	return nil
}

// IsManifest reports whether a file of this name describes a project.
func IsManifest(name string) bool {
	return slices.ContainsFunc(frameworks, func(f framework) bool { return slices.Contains(f.manifests, name) })
}

// A Suite is the repository's test code, read when a hook first needs it.
type Suite struct {
	*query.View
	byFile       map[graph.FileKey][]*graph.Symbol
	pythonScopes map[graph.Key]*pythonScope // by their owners
}

// Of returns the suite of a view, for one call.
func Of(v *query.View) *Suite {
	return &Suite{View: v, pythonScopes: map[graph.Key]*pythonScope{}}
}

// PreparedBy returns the code that a hook or a fixture runs for without being called.
func (s *Suite) PreparedBy(hook *graph.Symbol) []*graph.Symbol {
	if f := frameworkOf(s.File(hook.File)); f != nil {
		return f.preparedBy(s, hook)
	}
	return nil
}

// in returns the symbols of a file.
func (s *Suite) in(file graph.FileKey) []*graph.Symbol {
	if s.byFile == nil {
		s.byFile = map[graph.FileKey][]*graph.Symbol{}
	}
	if s.byFile[file] == nil {
		s.byFile[file] = s.SymbolsIn(file)
	}
	return s.byFile[file]
}

// under returns the symbols inside a file, class or group.
func (s *Suite) under(outer *graph.Symbol) []*graph.Symbol {
	if outer.Kind == graph.KindFile {
		return slices.Clone(s.in(outer.File))
	}
	return s.Nested(outer)
}

// beside returns the symbols of the test files in a file's folder, and if deep in those below.
func (s *Suite) beside(home *graph.File, deep bool) (all []*graph.Symbol) {
	dir, _ := path.Split(home.Path)
	files := s.Files()
	for i := range files {
		f := &files[i]
		rest, ok := strings.CutPrefix(f.Path, dir)
		if ok && f.Language == home.Language && f.Flags&graph.TestFile != 0 && (deep || !strings.Contains(rest, "/")) {
			all = append(all, s.in(f.Key)...)
		}
	}
	return all
}
