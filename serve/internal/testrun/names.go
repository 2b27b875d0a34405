package testrun

import (
	"cmp"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/internal/graph"
)

// names returns the narrowest few names that cover the batch, or nil if there are none.
func (b *batch) names() []string {
	for form := range strings.FieldsSeq(b.runner.Names) {
		complete := true
		names := b.each(func(t *graph.Symbol) string {
			return os.Expand(form, func(variable string) string {
				value := b.variable(variable, t)
				complete = complete && value != "" && strings.HasSuffix(t.Path, b.runner.Only)
				return value
			})
		})
		if form == "$file" && b.runner.Folders {
			names = widen(names)
		}
		if complete && len(names) <= cmp.Or(b.runner.Most, maxNamed) && names[0] != "." {
			return names
		}
	}
	return nil
}

// variable returns the value that one of [language.Runner.Names] has for a test, or "" if it has none.
func (b *batch) variable(name string, t *graph.Symbol) string {
	separated := func(qualified string) string { return strings.ReplaceAll(qualified, ".", b.runner.Separator) }
	first, rest, _ := strings.Cut(t.Qualified, ".")
	whole := separated(t.Qualified)
	switch class := b.Symbol(t.Parent); name {
	case "file":
		return b.path(t)
	case "line":
		return strconv.Itoa(int(t.Line))
	case "name":
		return t.Name
	case "qualified":
		return whole
	case "first":
		return first
	case "rest":
		return separated(rest)
	case "class":
		return separated(class.Qualified)
	case "owner":
		return class.Qualified[strings.LastIndex(class.Qualified, ".")+1:]
	}
	if _, module, ok := strings.Cut(b.FileOf(t).Package, b.runner.Separator); ok { // without the name of its crate
		whole = module + b.runner.Separator + whole
	}
	if i := strings.LastIndex(whole, b.runner.Separator); i >= 0 && name == "module" {
		return whole[:i+len(b.runner.Separator)]
	}
	return whole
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
