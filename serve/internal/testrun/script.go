package testrun

import (
	"bytes"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/query"
)

// scriptPreparedBy knows that code directly in a describe block or a test file,
// as that of beforeEach is, runs for the tests inside.
func scriptPreparedBy(all *Suite, s *graph.Symbol) []*graph.Symbol {
	if s.Kind == graph.KindTest && !query.IsTest(s) || s.Kind == graph.KindFile && all.File(s.File).Flags&graph.TestFile != 0 {
		return query.Where(all.under(s), query.IsTest)
	}
	return nil
}

// A scriptRunner runs the tests of JavaScript and TypeScript.
type scriptRunner struct {
	modules []string // what a test imports from it; the first is its package
	script  string   // how a script of package.json starts it
	command string
	filter  string // the option that takes a regular expression for titles
	folders bool   // it takes a folder for the tests in it
}

var scriptRunners = []scriptRunner{
	{[]string{"vitest"}, "vitest", "npx vitest run", "--testNamePattern", true},
	{[]string{"jest", "@jest/globals"}, "jest", "npx jest --runTestsByPath", "--testNamePattern", false},
	{[]string{"ava"}, "ava", "npx ava", avaFilter, true},
	{[]string{"mocha"}, "mocha", "npx mocha", "--grep", false},
	{[]string{"@playwright/test"}, "playwright", "npx playwright test", "--grep", true},
	{[]string{"bun:test"}, "bun test", "bun test", "--test-name-pattern", true},
	{[]string{"node:test"}, "--test", "node --test", "--test-name-pattern", false},
	{[]string{"@std/assert"}, "deno test", "deno test", "", true},
}

// avaFilter takes one title with wildcards, and is repeated.
const avaFilter = "--match"

func scriptCommands(b *batch) (commands [][]string) {
	fallback := b.declaredRunner()
	runners, tests := map[graph.FileKey]*scriptRunner{}, map[*scriptRunner][]*graph.Symbol{}
	for _, t := range b.tests {
		if runners[t.File] == nil {
			runners[t.File] = importedRunner(b.IndexedText(t.File).Bytes, fallback)
		}
		tests[runners[t.File]] = append(tests[runners[t.File]], t)
	}
	for i := range scriptRunners {
		if r := &scriptRunners[i]; tests[r] != nil {
			commands = append(commands, r.words(&batch{b.View, b.dir, tests[r]}))
		}
	}
	return commands
}

func (r *scriptRunner) words(b *batch) []string {
	words, files := strings.Fields(r.command), b.each(b.path)
	titles := b.each(func(t *graph.Symbol) string { return t.Name })
	// Placeholders and escapes make a title read otherwise when it runs.
	computed := func(title string) bool { return strings.ContainsAny(title, "$%\\") || title[0] == '!' }
	nested := func(t *graph.Symbol) bool { return query.IsTest(b.Symbol(t.Parent)) }
	switch {
	case len(titles) > maxNamed/2, r.filter == "", slices.ContainsFunc(titles, computed), slices.ContainsFunc(b.tests, nested):
	case r.filter == avaFilter:
		for _, title := range titles {
			words = append(words, r.filter+"="+title)
		}
	default:
		for i, title := range titles {
			titles[i] = regexp.QuoteMeta(title)
		}
		words = append(words, r.filter+"=("+strings.Join(titles, "|")+")$")
	}
	if r.folders {
		files = widen(files)
	}
	if len(files) > 2*maxPaths || files[0] == "." {
		return slices.DeleteFunc(words, func(word string) bool { return word == "--runTestsByPath" })
	}
	return append(words, files...)
}

func importedRunner(source []byte, fallback *scriptRunner) *scriptRunner {
	for i, r := range scriptRunners {
		for _, module := range r.modules {
			for _, before := range []string{`from "`, `from '`, `require("`, `require('`} {
				if bytes.Contains(source, []byte(before+module+before[len(before)-1:])) {
					return &scriptRunners[i]
				}
			}
		}
	}
	return fallback
}

// declaredRunner returns the runner that the nearest package.json starts as its
// test script, or else depends on. In a workspace, that may be the root's.
func (b *batch) declaredRunner() *scriptRunner {
	for dir, last := b.dir, ""; dir != last; dir, last = path.Dir(dir), dir {
		var manifest struct{ Scripts, Dependencies, DevDependencies map[string]string }
		file := b.FileSymbol(path.Join(dir, "package.json"))
		if file == nil || json.Unmarshal(b.IndexedText(file.File).Bytes, &manifest) != nil {
			continue
		}
		i := slices.IndexFunc(scriptRunners, func(r scriptRunner) bool { return lines.Spells([]byte(manifest.Scripts["test"]), r.script) })
		if i < 0 {
			i = slices.IndexFunc(scriptRunners, func(r scriptRunner) bool {
				return manifest.Dependencies[r.modules[0]]+manifest.DevDependencies[r.modules[0]] != ""
			})
		}
		if i >= 0 {
			return &scriptRunners[i]
		}
	}
	return nil
}
