// Package routes finds the places that meet through a string: HTTP routes and
// the requests that fit them, events and their listeners, and environment keys.
//
// What is known of each library is an entry in [frameworks]: in servers_*.go, clients*.go
// or events_emitters.go. What an entry cannot say is in a framework_*.go, and
// requests*.go match requests to routes. docs/analysis.md says
// what is recognised and what is not.
package routes

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

type finder struct {
	*values.Reader
	ties    map[graph.FileKey][]*framework
	inUse   []*framework
	rules   map[string][]rule    // by name, for the frameworks in use
	objects *values.Memo[object] // by what gives them: a call, a variable, a file, a class or an application

	settings    map[setting]*values.Value        // the calls that configure applications
	plugins     map[*values.Value][]registration // by the parameters of the plugin
	namedRoutes map[string][]route               // by the names that build their URLs, where a framework makes those up
	properties  map[string]map[string]string     // of Spring's modules, by folder
	derived     map[graph.Key][]*graph.Symbol    // the types under each type, on first use
	declared    map[graph.Key][]*graph.Symbol    // their members, likewise

	routes   []route
	requests []request
	found    []graph.Signal
}

// A rule is a shape with its framework.
type rule struct {
	*framework
	*shape
}

// Find returns the signals in some files of a graph, by position.
func Find(g *graph.Graph, parsed syntax.Files, files []*graph.File) []graph.Signal {
	return find(values.NewReader(g, parsed), files, frameworks())
}

func find(reader *values.Reader, files []*graph.File, known []*framework) []graph.Signal {
	x := &finder{Reader: reader, ties: map[graph.FileKey][]*framework{}, rules: map[string][]rule{}, objects: values.NewMemo[object]()}
	x.settings, x.plugins = map[setting]*values.Value{}, map[*values.Value][]registration{}
	x.namedRoutes, x.properties = map[string][]route{}, map[string]map[string]string{}
	x.learn(files, known)
	for _, f := range files {
		for _, fw := range x.inUse {
			if fw.read != nil && lexical.Among(f.Language, fw.languages) {
				fw.read(x, fw, f)
			}
		}
		if x.Spells(f, func(name string) bool { return x.rulesFor(name, f) != nil || environmentHolders(name) != "" }) {
			x.scan(x.Read(f.Key))
		}
	}
	x.findUnmounted()
	x.matchRequests(known)
	x.dropUnheard()
	x.findUnread()
	slices.SortStableFunc(x.found, func(a, b graph.Signal) int {
		return cmp.Or(int(a.File-b.File), int(a.Line-b.Line), int(a.Col-b.Col), cmp.Compare(a.Topic, b.Topic), int(a.Symbol-b.Symbol))
	})
	return slices.Compact(x.found)
}

// learn ties each file to the frameworks that it imports, and takes up their rules.
func (x *finder) learn(files []*graph.File, known []*framework) {
	for _, f := range files {
		var imported []*graph.Symbol
		for _, o := range x.OccurrencesIn(f.Key) {
			if o.Use == graph.UseImport {
				imported = append(imported, x.Symbol(o.Symbol))
			}
		}
		for _, fw := range known {
			isOwn := func(s *graph.Symbol) bool { return x.partOf(fw, s) }
			if lexical.Among(f.Language, fw.languages) && (fw.modules == "" || slices.ContainsFunc(imported, isOwn) || fw.sign != "" && bytes.Contains(f.Text, []byte(fw.sign))) {
				x.ties[f.Key] = append(x.ties[f.Key], fw)
			}
		}
	}
	for _, fw := range known {
		if slices.Contains(x.inUse, fw) || !slices.ContainsFunc(files, func(f *graph.File) bool { return slices.Contains(x.ties[f.Key], fw) }) {
			continue
		}
		x.inUse = append(x.inUse, fw)
		if fw.prepare != nil {
			fw.prepare(x, fw, files)
		}
		for i := range fw.calls {
			for name := range strings.FieldsSeq(fw.calls[i].names) {
				x.rules[name] = append(x.rules[name], rule{fw, &fw.calls[i]})
			}
		}
	}
}

func (x *finder) rulesFor(name string, f *graph.File) (rules []rule) {
	for _, r := range x.rules[name] {
		if lexical.Among(f.Language, r.languages) {
			rules = append(rules, r)
		}
	}
	return rules
}

// partOf reports whether a symbol is the framework's, whose source may be in the repository.
func (x *finder) partOf(fw *framework, s *graph.Symbol) bool {
	if s.External() {
		return fw.owns(strings.TrimPrefix(s.Path, graph.ExternalPrefix))
	}
	return !fw.common && strings.HasPrefix(s.Path, "src/"+fw.name+"/") && fw.owns(x.File(s.File).Package)
}

func (x *finder) scan(f *values.File) {
	for _, name := range f.Names {
		if x.rules[name.Name()] != nil && name.IsCall() {
			x.perform(name)
		}
		x.readEnvironment(name)
	}
}

// signalAt returns a signal of the symbol around a place.
func signalAt(at *values.Value, role graph.Role, topic, framework string) graph.Signal {
	s := graph.Signal{Role: role, Topic: topic, Framework: framework, Symbol: cmp.Or(at.Annotated(), at.Within()).Key, File: at.File.Key}
	s.Line, s.Col = at.Position()
	return s
}
