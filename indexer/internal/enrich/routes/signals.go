// Package routes finds the places that meet through a string: HTTP routes and
// the requests that fit them, events and their listeners, and environment keys.
//
// What is known of each library is an entry in [frameworks]. docs/analysis.md says
// what is recognised and what is not.
package routes

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/phrase"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

type finder struct {
	*phrase.Reader
	ties    map[graph.FileKey][]*framework
	rules   map[string]map[string][]rule // by language and name, for the frameworks in use
	objects map[phrase.Expr]*object      // by the call or the binding that gives them
	classes map[graph.Key]*object        // of decorated methods
	roots   map[application]*object      // above all classes
	depth   int

	routes   []route
	requests []request
	found    []graph.Signal
}

// A rule is a shape with its framework.
type rule struct {
	*framework
	*shape
}

// Find returns the signals in the files that pass keep, by position.
func Find(g *graph.Graph, keep func(*graph.File) bool) []graph.Signal {
	x := &finder{
		Reader: phrase.NewReader(g), ties: map[graph.FileKey][]*framework{}, rules: map[string]map[string][]rule{},
		objects: map[phrase.Expr]*object{}, classes: map[graph.Key]*object{}, roots: map[application]*object{},
	}
	var files []*graph.File
	for i := range g.Files {
		if f := &g.Files[i]; lexical.Among(f.Language, scripts+" go python java kotlin") && f.IsCode() && keep(f) {
			files = append(files, f)
		}
	}
	x.learn(files)
	for _, f := range files {
		if x.mayMatter(f) {
			x.scan(x.Read(f.Key))
		}
	}
	x.matchRequests(x.placeRoutes())
	x.dropUnheard()
	slices.SortStableFunc(x.found, func(a, b graph.Signal) int {
		return cmp.Or(int(a.File-b.File), int(a.Line-b.Line), int(a.Col-b.Col), cmp.Compare(a.Topic, b.Topic))
	})
	return slices.Compact(x.found)
}

// learn ties each file to the frameworks that it imports, and takes up their rules.
func (x *finder) learn(files []*graph.File) {
	all, taken := frameworks(), map[string][]*framework{}
	owners := map[graph.Key][]*framework{}
	for _, f := range files {
		var tied []*framework
		for _, o := range x.OccurrencesIn(f.Key) {
			if o.Use != graph.UseImport {
				continue
			}
			if _, known := owners[o.Symbol]; !known {
				owners[o.Symbol] = slices.DeleteFunc(slices.Clone(all), func(fw *framework) bool { return !x.partOf(fw, x.Symbol(o.Symbol)) })
			}
			tied = append(tied, owners[o.Symbol]...)
		}
		for _, fw := range all {
			if fw.modules != "" && !slices.Contains(tied, fw) || !lexical.Among(f.Language, fw.languages) {
				continue
			}
			x.ties[f.Key] = append(x.ties[f.Key], fw)
			if !slices.Contains(taken[f.Language], fw) {
				x.takeUp(fw, taken)
			}
		}
	}
}

func (x *finder) takeUp(fw *framework, taken map[string][]*framework) {
	for language := range strings.FieldsSeq(fw.languages) {
		if taken[language] = append(taken[language], fw); x.rules[language] == nil {
			x.rules[language] = map[string][]rule{}
		}
		for i := range fw.calls {
			for name := range strings.FieldsSeq(fw.calls[i].names) {
				x.rules[language][name] = append(x.rules[language][name], rule{fw, &fw.calls[i]})
			}
		}
	}
}

// partOf reports whether a symbol is the framework's, whose source may be in the repository.
func (x *finder) partOf(fw *framework, s *graph.Symbol) bool {
	if s.External() {
		return fw.owns(strings.TrimPrefix(s.Path, graph.ExternalPrefix))
	}
	// A project's own module may be called events or requests.
	return fw.name != "events" && strings.HasPrefix(s.Path, "src/"+fw.name+"/") && fw.owns(x.File(s.File).Package)
}

// mayMatter looks for a name of interest without reading the file's tokens.
func (x *finder) mayMatter(f *graph.File) bool {
	rules, text := x.rules[f.Language], f.Text
	for at := 0; ; at++ {
		n := bytes.IndexAny(text[at:], "(<@")
		if n < 0 {
			return mayUseEnvironment(text)
		}
		at += n
		start := at
		for start > 0 && (text[start-1]|0x20 >= 'a' && text[start-1]|0x20 <= 'z' || text[start-1] == '_') {
			start--
		}
		if rules[string(text[start:at])] != nil || text[at] == '@' && len(x.ties[f.Key]) > 0 && lexical.Among(f.Language, "java kotlin") {
			return true
		}
	}
}

func (x *finder) scan(f *phrase.File) {
	rules := x.rules[f.Language]
	for name := range f.All().Words() {
		if rules[name.Name()] == nil {
			x.readEnvironment(name)
		} else if c, ok := name.Called(); ok {
			x.perform(c)
		}
	}
	for _, e := range f.Embedded() {
		for name := range e.Words() {
			x.readEnvironment(name)
		}
	}
}

// signalAt returns a signal of the symbol around a place.
func signalAt(at phrase.Expr, role graph.Role, topic, framework string) graph.Signal {
	s := graph.Signal{Role: role, Topic: topic, Framework: framework, Symbol: at.Within().Key, File: at.File.Key}
	s.Line, s.Col = at.Position()
	return s
}

// shown spells out the parts of a text that are not known.
func shown(text string) string { return strings.ReplaceAll(text, phrase.Hole, "{?}") }
