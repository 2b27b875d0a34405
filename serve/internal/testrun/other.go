package testrun

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/internal/graph"
)

// classHooks returns a preparedBy for frameworks in which the constructor, and
// methods of some names, run around each test of their class.
func classHooks(names ...string) func(*Suite, *graph.Symbol) []*graph.Symbol {
	return func(all *Suite, s *graph.Symbol) []*graph.Symbol {
		if s.Kind != graph.KindConstructor && !slices.Contains(names, s.Name) {
			return nil
		}
		return all.under(all.Symbol(s.Parent))
	}
}

// few returns the names of a batch's tests, or of their classes if there are
// many, or nothing if there are many of those too.
func (b *batch) few(name func(*graph.Symbol) string) []string {
	names := b.each(name)
	if len(names) > maxNamed {
		names = b.each(func(t *graph.Symbol) string { return name(b.Symbol(t.Parent)) })
	}
	if len(names) > maxNamed {
		return nil
	}
	return names
}

// filtered returns a command with a --filter that is any of the patterns, if there are any.
func filtered(patterns []string, command ...string) [][]string {
	if len(patterns) > 0 {
		command = append(command, "--filter", strings.Join(patterns, "|"))
	}
	return [][]string{command}
}

func dotnetCommands(b *batch) [][]string {
	return filtered(b.few(func(s *graph.Symbol) string {
		return "FullyQualifiedName~" + s.Qualified[strings.LastIndex(strings.TrimSuffix(s.Qualified, "."+s.Name), ".")+1:] // nested classes are joined by "+"
	}), "dotnet", "test")
}

func phpCommands(b *batch) [][]string {
	return filtered(b.few(func(s *graph.Symbol) string { return strings.ReplaceAll(s.Qualified, ".", "::") }), "vendor/bin/phpunit")
}

func swiftCommands(b *batch) [][]string {
	return filtered(b.few(func(s *graph.Symbol) string { return regexp.QuoteMeta(strings.ReplaceAll(s.Qualified, ".", "/")) }), "swift", "test")
}

// rubyCommands runs RSpec's examples by line, and each Minitest file whole.
func rubyCommands(b *batch) (commands [][]string) {
	isSpec := func(t *graph.Symbol) bool { return strings.HasSuffix(path.Base(t.Path), "_spec.rb") }
	examples := b.each(func(t *graph.Symbol) string {
		switch {
		case !isSpec(t):
			return ""
		case len(b.tests) > maxNamed:
			return b.path(t)
		}
		return b.path(t) + ":" + strconv.Itoa(int(t.Line))
	})
	if len(examples) > 0 {
		commands = append(commands, append([]string{"bundle", "exec", "rspec"}, widen(examples)...))
	}
	files := b.each(func(t *graph.Symbol) string {
		if isSpec(t) {
			return ""
		}
		return b.path(t)
	})
	if len(files) > maxPaths {
		return append(commands, []string{"bundle", "exec", "rake", "test"})
	}
	for _, file := range files {
		commands = append(commands, []string{"bundle", "exec", "ruby", "-Ilib", "-Itest", file})
	}
	return commands
}
