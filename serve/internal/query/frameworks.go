package query

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// A framework is how the tests of a language are set up and run.
type framework struct {
	languages []string
	// manifests mark the folder in which a test's command runs.
	manifests []string
	// preparedBy returns the code that s runs for without being called, if it is a hook or a fixture.
	preparedBy func(all *suite, s *graph.Symbol) []*graph.Symbol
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

// A suite is the repository's test code, read when a hook first needs it.
type suite struct {
	*View
	byFile map[graph.FileKey][]*graph.Symbol
}

// in returns the symbols of a file.
func (s *suite) in(file graph.FileKey) []*graph.Symbol {
	if s.byFile == nil {
		s.byFile = map[graph.FileKey][]*graph.Symbol{}
	}
	if s.byFile[file] == nil {
		s.byFile[file] = s.SymbolsIn(file)
	}
	return s.byFile[file]
}

// under returns the symbols inside a file, class or group.
func (s *suite) under(outer *graph.Symbol) []*graph.Symbol {
	return where(s.in(outer.File), func(inner *graph.Symbol) bool {
		return outer.Kind == graph.KindFile || s.Inside(inner.Key, outer.Key)
	})
}

// beside returns the symbols of the test files in a file's folder, and if deep in those below.
func (s *suite) beside(home *graph.File, deep bool) (all []*graph.Symbol) {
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

// A batch is the tests of one framework whose command runs in one folder.
type batch struct {
	*View
	dir   string
	tests []*graph.Symbol
}

// A command that would spell out more than this runs whole files or folders instead.
const (
	maxNamed = 12
	maxPaths = 12
)

// TestCommands returns shell commands that run at least the given tests, from
// the repository's root. It has none for a test that the build leaves out, or
// whose runner it does not know.
func (v *View) TestCommands(tests []Reached) []string {
	var commands []string
	for i := range frameworks {
		f, batches, dirs := &frameworks[i], map[string][]*graph.Symbol{}, map[string]string{}
		for _, t := range tests {
			if file := v.File(t.File); frameworkOf(file) == f && file.Cause != graph.BuildExcluded {
				dir := path.Dir(file.Path)
				if dirs[dir] == "" {
					dirs[dir] = v.nearest(dir, f.manifests)
				}
				batches[dirs[dir]] = append(batches[dirs[dir]], t.Symbol)
			}
		}
		for _, dir := range slices.Sorted(maps.Keys(batches)) {
			for _, words := range f.commands(&batch{v, dir, batches[dir]}) {
				line := shellLine(words)
				if dir != "." {
					line = "(" + shellLine([]string{"cd", "./" + dir}) + " && " + line + ")"
				}
				commands = append(commands, line)
			}
		}
	}
	return commands
}

// nearest returns the first folder from dir upward that holds one of the files, else the root.
func (v *View) nearest(dir string, names []string) string {
	holds := func(name string) bool {
		_, found := slices.BinarySearchFunc(v.Files(), dir+"/"+name, func(f graph.File, path string) int { return strings.Compare(f.Path, path) })
		return found
	}
	for dir != path.Dir(dir) && !slices.ContainsFunc(names, holds) {
		dir = path.Dir(dir)
	}
	return dir
}

// path returns a test's file as the command names it, which is never like an option.
func (b *batch) path(test *graph.Symbol) string {
	rel := strings.TrimPrefix(test.Path, b.dir+"/")
	if strings.IndexAny(rel, "-@") == 0 {
		return "./" + rel
	}
	return rel
}

// each returns the distinct values that the tests give, sorted.
func (b *batch) each(value func(*graph.Symbol) string) []string {
	values := map[string]bool{}
	for _, t := range b.tests {
		values[value(t)] = true
	}
	delete(values, "")
	return slices.Sorted(maps.Keys(values))
}

// widen replaces the deepest paths by their folders until they are few.
func widen(paths []string) []string {
	for len(paths) > maxPaths {
		deepest := 0
		for _, p := range paths {
			deepest = max(deepest, strings.Count(p, "/"))
		}
		wider := map[string]bool{}
		for _, p := range paths {
			if strings.Count(p, "/") == deepest {
				p = path.Dir(p)
			}
			if strings.IndexAny(p, "-@") == 0 && deepest == 1 {
				return []string{"."} // it would read as an option
			}
			wider[p] = true
		}
		if wider["."] {
			return []string{"."}
		}
		paths = slices.DeleteFunc(slices.Sorted(maps.Keys(wider)), func(p string) bool { return wider[path.Dir(p)] })
	}
	return paths
}

// shellLine quotes words for a POSIX shell.
func shellLine(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if word == "" || strings.ContainsFunc(word, func(r rune) bool { return r > '~' || !inName(byte(r)) && !strings.ContainsRune("-./:=@", r) }) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// inName reports whether a byte can be part of an identifier.
func inName(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
