// Package testrun applies the [language.Tests] of the table: what runs around a test
// without being called, and the commands that run some tests.
package testrun

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/serve/internal/query"
)

// IsManifest reports whether a file of this name describes a project.
func IsManifest(name string) bool {
	return slices.ContainsFunc(language.All(), func(l *language.Language) bool { return lexical.Among(name, l.Tests.Manifests) })
}

// A Suite is the repository's test code, read when a hook first needs it.
type Suite struct {
	*query.View
	byFile        map[graph.FileKey][]*graph.Symbol
	fixtureScopes map[graph.Key]*fixtureScope   // by their owners
	heirs, bases  map[graph.Key][]*graph.Symbol // see [Suite.running] or [Suite.hosts], and [Suite.withBases]
}

// Of returns the suite of a view, for one call.
func Of(v *query.View) *Suite {
	return &Suite{
		View: v, byFile: map[graph.FileKey][]*graph.Symbol{}, fixtureScopes: map[graph.Key]*fixtureScope{},
		heirs: map[graph.Key][]*graph.Symbol{}, bases: map[graph.Key][]*graph.Symbol{},
	}
}

// PreparedBy returns the code that a hook or a fixture runs for without being called.
func (s *Suite) PreparedBy(hook *graph.Symbol) []*graph.Symbol {
	file := s.File(hook.File)
	rules, inTests := file.Lang().Tests, file.Flags&graph.TestFile != 0
	var served []*graph.Symbol
	switch {
	case rules.Fixtures && (hook.Kind != graph.KindMethod || !lexical.Among(hook.Name, rules.ClassHooks)):
		return fixtureUsers(s, hook, lexical.Among(hook.Name, rules.ClassHooks))
	case inTests && lexical.Among(hook.Qualified, rules.FolderHooks):
		served = s.beside(file, false)
	case lexical.Among(hook.Qualified, rules.OuterHooks),
		rules.Groups && (hook.Kind == graph.KindTest && !query.IsTest(hook) || hook.Kind == graph.KindFile && inTests):
		served = s.under(hook)
	case s.isClassHook(hook, rules), rules.ClassHooks != "" && inTests && hook.Kind == graph.KindConstructor:
		class := s.Symbol(hook.Parent)
		served = s.testsOf(class)
		if rules.Hosted && class.Kind.IsType() { // they run the suites that embed it too
			served = append(served, s.hosts(class)...)
		}
		if class.File != hook.File { // it is declared in a header, or in parts
			served = append(served, query.Where(s.in(hook.File), func(test *graph.Symbol) bool { return test.Parent == class.Key })...)
		}
	}
	return query.Where(served, query.IsTest)
}

func (s *Suite) isClassHook(method *graph.Symbol, rules *language.Tests) bool {
	isMarked := func(mark string) bool { return strings.Contains(decorators(s.View, method), mark) }
	return lexical.Among(method.Name, rules.ClassHooks) || slices.ContainsFunc(strings.Fields(rules.HookMarks), isMarked)
}

// withSubtypes returns a class, and those of the repository that inherit from it.
func (s *Suite) withSubtypes(class *graph.Symbol) []*graph.Symbol {
	all := []*graph.Symbol{class}
	for _, r := range s.Below(class.Key) {
		if subtype := s.Symbol(r.From); r.Kind <= graph.Implements && !subtype.External() {
			all = append(all, subtype)
		}
	}
	return all
}

// in returns the symbols of a file.
func (s *Suite) in(file graph.FileKey) []*graph.Symbol {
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
	files := s.FilesOf(s.DB.MemberOfFile(home.Key))
	for i := range files {
		f := &files[i]
		rest, ok := strings.CutPrefix(f.Path, dir)
		if ok && f.Language == home.Language && f.Flags&graph.TestFile != 0 && (deep || !strings.Contains(rest, "/")) {
			all = append(all, s.in(f.Key)...)
		}
	}
	return all
}
