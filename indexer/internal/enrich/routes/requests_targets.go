package routes

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/urlpath"
	"example.com/codegraph/internal/language/lexical"
)

// A target is a route as requests see it.
type target struct {
	graph.Signal
	urlpath.Pattern
	ofTests bool          // a test declares it, or mounts it at this path
	scope   *graph.Symbol // the test or group that declares it, and alone can request it
}

// A matcher chooses the routes that a request goes to.
type matcher struct {
	*finder
	targets  []*target
	product  map[string][]*target // by topic
	names    map[string][]*target // on first use
	imports  map[graph.FileKey][]graph.FileKey
	closures map[graph.FileKey]map[graph.FileKey]bool
}

func newMatcher(x *finder) *matcher {
	m := &matcher{finder: x, product: map[string][]*target{}}
	m.imports, m.closures = map[graph.FileKey][]graph.FileKey{}, map[graph.FileKey]map[graph.FileKey]bool{}
	return m
}

// addTargets takes up the routes among some signals that are not known yet.
func (m *matcher) addTargets(byTopic map[string]urlpath.Pattern, signals []graph.Signal, ofTests bool) {
	known, first := map[graph.Signal]bool{}, map[graph.Signal]string{}
	anywhere := func(t *target) graph.Signal {
		s := t.Signal
		s.Topic = t.Method
		return s
	}
	for _, t := range m.targets {
		known[t.Signal], first[anywhere(t)] = true, t.Topic
	}
	for _, s := range signals {
		p, isRoute := byTopic[s.Topic]
		if !isRoute || s.Role != graph.Serves || known[s] {
			continue
		}
		t := &target{Signal: s, Pattern: p, ofTests: ofTests, scope: m.testAround(s)}
		t.Topic = cmp.Or(first[anywhere(t)], t.Topic) // a product's route keeps its topic where a test mounts it
		known[s], m.targets = true, append(m.targets, t)
		if !ofTests {
			m.product[t.Topic] = append(m.product[t.Topic], t)
		}
	}
}

// testAround returns the innermost test or group of tests around a signal, or nil.
func (m *matcher) testAround(s graph.Signal) (test *graph.Symbol) {
	all := m.SymbolsIn(s.File)
	for i := range all {
		if t := &all[i]; (t.Kind == graph.KindTest || t.Flags&graph.Test != 0) && t.Line <= s.Line && s.Line <= t.EndLine {
			test = t
		}
	}
	return test
}

// areSome reports whether some routes are not just all of the product's that have their topics.
func (m *matcher) areSome(routes []*target) bool {
	isLeftOut := func(t *target) bool { return !slices.Contains(routes, t) }
	return slices.ContainsFunc(routes, func(t *target) bool { return t.ofTests || slices.ContainsFunc(m.product[t.Topic], isLeftOut) })
}

// fitting returns the routes that fit a request's path best.
func (m *matcher) fitting(s sending, r request) []*target {
	a, ok := urlpath.AddressOf(s.url, r.rule.inProcess)
	if !ok || urlpath.IsForeign(s.url) {
		return nil
	}
	routes := m.choose(s, r, m.targets, func(t *target) int { return t.Fit(s.method, a) })
	if routes == nil && (isTest(s.at.File.File) || strings.HasPrefix(s.url, values.Hole)) {
		routes = m.choose(s, r, m.targets, func(t *target) int { return t.Bare().Fit(s.method, a) })
	}
	if format := path.Ext(s.url); routes == nil && format != "" {
		s.url = strings.TrimSuffix(s.url, format)
		routes = slices.DeleteFunc(m.fitting(s, r), func(t *target) bool { return !lexical.Among(t.Framework, "rails django-rest-framework") })
	}
	if len(routes) == 0 {
		return nil
	}
	return routes
}

// choose returns the routes with the best score above zero, among those that a request can see.
// A test sees its own first, then its file's; and of equals it means those that it imports.
func (m *matcher) choose(s sending, r request, routes []*target, score func(*target) int) (best []*target) {
	var top [3]int
	for _, t := range routes {
		rank := [3]int{1: score(t)}
		if rank[1] == 0 {
			continue
		}
		if rank[0], rank[2] = m.nearness(s.at, t, r.rule.inProcess); rank[0] == 0 {
			continue
		}
		switch order := slices.Compare(rank[:], top[:]); {
		case order > 0:
			best, top = []*target{t}, rank
		case order == 0:
			best = append(best, t)
		}
	}
	return best
}

// nearness says how a route lies to a request: by a rank that beats a better fit, which is zero
// if the route is out of sight, and one that decides between equal fits.
func (m *matcher) nearness(at *values.Value, t *target, inProcess bool) (over, among int) {
	from, home := at.File.File, m.File(t.File)
	isInside := func(s *graph.Symbol) bool {
		line, _ := at.Position()
		return s.Line <= line && line <= s.EndLine
	}
	switch {
	case !isTest(from) && t.ofTests, t.scope != nil && (home != from || !isInside(t.scope)):
		return 0, 0
	case !isTest(from):
		return 1, 0
	case t.scope != nil:
		return 3 + int(t.scope.Line), 0
	case home == from:
		return 2, 0
	case m.closure(from)[t.File]:
		return 1, 3
	case t.ofTests, inProcess && home.Lang().Family != from.Lang().Family:
		return 0, 0
	case strings.HasPrefix(from.Path, m.project(home)):
		return 1, 2
	case inProcess && (from.Lang().DottedModules || from.Lang().BareImports): // another project's, such as an example's
		return 0, 0
	}
	return 1, 1
}

// project returns the nearest folder above a file that has a manifest, with its slash.
func (m *matcher) project(f *graph.File) string {
	for dir := path.Dir(f.Path); dir != "."; dir = path.Dir(dir) {
		for name := range strings.FieldsSeq("pyproject.toml setup.py package.json go.mod pom.xml build.gradle build.gradle.kts") {
			if m.fileAt(dir+"/"+name) != nil {
				return dir + "/"
			}
		}
	}
	return ""
}

// closure returns the files that a test's file uses at any depth, with those that its runner loads for it.
func (m *matcher) closure(test *graph.File) map[graph.FileKey]bool {
	if m.closures[test.Key] != nil {
		return m.closures[test.Key]
	}
	clear(m.closures) // a file's requests come together
	all, open := map[graph.FileKey]bool{}, []graph.FileKey{test.Key}
	for dir, last := path.Dir(test.Path), ""; dir != last; dir, last = path.Dir(dir), dir {
		if f := m.fileAt(path.Join(dir, test.Lang().Loading.TestFolderFile)); f != nil {
			open = append(open, f.Key)
		}
	}
	for len(open) > 0 {
		file := open[len(open)-1]
		if open = open[:len(open)-1]; !all[file] {
			all[file], open = true, append(open, m.used(file)...)
		}
	}
	m.closures[test.Key] = all
	return all
}

// used returns the files whose symbols a file names.
func (m *matcher) used(file graph.FileKey) []graph.FileKey {
	files, known := m.imports[file]
	if !known {
		for _, o := range m.OccurrencesIn(file) {
			if s := m.Symbol(o.Symbol); !s.External() && o.Use < graph.UseMention {
				files = append(files, s.File)
			}
		}
		slices.Sort(files)
		files = slices.Clone(slices.Compact(files))
		m.imports[file] = files
	}
	return files
}
