package enrich

import (
	"bytes"
	"path"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// patchPlaces are the names of folders and files where changes to libraries are kept by custom.
const patchPlaces = "core_ext core_extensions ext extensions initializers monkey_patch monkey_patches monkeypatches patches"

// libraries holds the names of the gems that a repository requires, without case and punctuation.
type libraries map[string]bool

func findLibraries(g *graph.Graph) libraries {
	all := libraries{}
	add := func(gem string) {
		first, _, _ := strings.Cut(gem, "-") // net-http is Net::HTTP
		all[bareName(gem)], all[bareName(first)] = true, true
	}
	for i := range g.Occurrences {
		if o := &g.Occurrences[i]; o.Use == graph.UseImport && g.Symbol(o.Symbol).External() && g.File(o.File).Lang().OpenClasses != "" {
			add(g.Symbol(o.Symbol).Name)
		}
	}
	for i := range g.Files {
		if f := &g.Files[i]; path.Base(f.Path) == "Gemfile" || path.Ext(f.Path) == ".gemspec" {
			for line := range bytes.Lines(f.Text) {
				words := strings.FieldsFunc(string(line), func(r rune) bool { return strings.ContainsRune(" \t\n\"'(),", r) })
				if len(words) > 1 && (words[0] == "gem" || strings.HasSuffix(words[0], "_dependency")) {
					add(words[1])
				}
			}
		}
	}
	return all
}

func bareName(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", ""))
}

// mayReopen reports whether a class may be a library's, which then calls the
// methods that the repository puts in the place of its own.
func (l libraries) mayReopen(g *graph.Graph, class *graph.Symbol) bool {
	builtIn := g.File(class.File).Lang().OpenClasses
	if builtIn == "" {
		return false
	}
	outermost := class
	for outermost.Parent != 0 && !isTopLevel(g, outermost) {
		outermost = g.Symbol(outermost.Parent)
	}
	name := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(outermost.Signature, "class "), "module "), "::")
	name = name[:nameLength([]byte(name))]
	for place := range strings.SplitSeq(strings.TrimSuffix(class.Path, path.Ext(class.Path)), "/") {
		if lexical.Among(place, patchPlaces) || strings.HasSuffix(place, "_patch") || strings.HasSuffix(place, "_ext") {
			return true
		}
	}
	return lexical.Among(name, builtIn) || l[bareName(name)]
}
