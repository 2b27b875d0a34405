package testrun

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/query"
)

// A batch is the tests of one framework whose command runs in one folder.
type batch struct {
	*query.View
	dir   string
	tests []*graph.Symbol
}

// A command that would spell out more than this runs whole files or folders instead.
const (
	maxNamed = 12
	maxPaths = 12
)

// Commands returns shell commands that run at least the given tests, from
// the repository's root. It has none for a test that the build leaves out, or
// whose runner it does not know.
func Commands(v *query.View, tests []*graph.Symbol) []string {
	var commands []string
	for i := range frameworks {
		f, batches, dirs := &frameworks[i], map[string][]*graph.Symbol{}, map[string]string{}
		for _, t := range tests {
			if file := v.File(t.File); frameworkOf(file) == f && file.Cause != graph.BuildExcluded {
				dir := path.Dir(file.Path)
				if dirs[dir] == "" {
					dirs[dir] = v.NearestWith(dir, f.manifests)
				}
				batches[dirs[dir]] = append(batches[dirs[dir]], t)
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
		if word == "" || strings.ContainsFunc(word, func(r rune) bool { return r > '~' || !lines.InName(r) && !strings.ContainsRune("-./:=@", r) }) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
