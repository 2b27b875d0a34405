package routes

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/urlpath"
)

// A request waits until all routes are known.
type request struct {
	call   *values.Value
	rule   rule
	client *object
}

func (r request) url() *values.Value {
	return cmp.Or(r.call.Option(r.rule.option), r.call.Arg(r.rule.path))
}

// A sending is a request as one place makes it: the call itself, or a call of a function around it.
type sending struct {
	at          *values.Value
	method, url string
	routes      []*target
	calls       []*values.Value // that lead to the place
}

// matchRequests ties each request to the routes that fit it best. The product's routes are placed
// before any test is read, so that what a test declares or mounts changes none of them.
func (x *finder) matchRequests(known []*framework) {
	m, patterns := newMatcher(x), x.placeRoutes()
	m.addTargets(patterns, x.found, false)
	product := x.found
	x.found = nil
	m.readOtherFiles(known)
	for _, o := range x.objects.Known {
		if o != nil {
			o.begun, o.full = false, nil
		}
	}
	patterns = x.placeRoutes()
	m.addTargets(patterns, x.found, true)
	x.found = product

	for _, r := range x.requests {
		budget := 5000 // calls of helpers within helpers multiply
		for _, s := range m.sendings(r, nil, &budget) {
			switch {
			case s.routes != nil || m.worthKeeping(r, s):
				m.record(r, s, graph.Requests)
			case !r.rule.inProcess && plainSegments(s.url) > 0 && (r.rule.name != byShape || strings.Contains(s.url, "/")):
				m.record(r, s, graph.MayRequest)
			case isUnknown(r, s):
				m.found = append(m.found, signalAt(s.at, graph.MayRequest, "", r.rule.name))
			}
		}
	}
}

// readOtherFiles reads tests and generated code, and the requests that no entry of [clients] describes.
func (m *matcher) readOtherFiles(known []*framework) {
	var files []*graph.File
	for i := range m.Files {
		if f := &m.Files[i]; f.IsCode() && f.Flags&graph.Vendored == 0 && f.Cause != graph.Fixture {
			files = append(files, f)
		}
	}
	others := slices.DeleteFunc(slices.Clone(files), func(f *graph.File) bool { return f.Flags&(graph.TestFile|graph.Generated) == 0 })
	m.learn(others, known)
	for _, f := range others {
		if m.Spells(f, func(name string) bool { return m.rulesFor(name, f) != nil }) {
			m.scan(m.Read(f.Key))
		}
	}
	var ofTests, shaped []request
	for _, f := range files {
		ofTests, shaped = append(ofTests, m.testRequests(f)...), append(shaped, m.describedRequests(f)...)
	}
	// A test's client knows more of a call than the library that it is built on, and that more than its shape tells.
	seen := map[*values.Value]bool{}
	m.requests = slices.DeleteFunc(slices.Concat(ofTests, m.requests, shaped), func(r request) bool {
		again := seen[r.call]
		seen[r.call] = true
		return again
	})
}

// worthKeeping reports whether a request that fits no route says anything. A test's does if it may
// yet go to one of the product's, so that no reply takes the known requests for all.
func (m *matcher) worthKeeping(r request, s sending) bool {
	known := strings.Trim(s.url, values.Hole) != ""
	if !isTest(s.at.File.File) {
		return known && r.rule.name != byShape && s.at.File.Flags&graph.Generated == 0
	}
	if urlpath.IsForeign(s.url) || r.rule.name == byShape {
		return false
	}
	nearest := m.choose(s, r, m.targets, func(*target) int { return 1 })
	return nearest != nil && nearest[0].scope == nil && slices.ContainsFunc(m.targets, func(t *target) bool {
		over, _ := m.nearness(s.at, t, r.rule.inProcess)
		return over > 0 && !t.ofTests
	})
}

// isUnknown reports whether the product's code sends a request that may go anywhere. A Request is read where it is made.
func isUnknown(r request, s sending) bool {
	url := r.url()
	return url != nil && r.rule.name != byShape && s.at.File.Flags&(graph.TestFile|graph.Generated) == 0 && !cmp.Or(url.Variable().Value(), url).Is("Request")
}

func isTest(f *graph.File) bool { return f.Flags&graph.TestFile != 0 }

// sendings returns the places that make a request. Where a parameter decides its route, those are
// the calls of that function. Calls holds those that lead to the place so far, the innermost first.
func (m *matcher) sendings(r request, calls []*values.Value, budget *int) []sending {
	const deepest = 3
	u := urlReader{finder: m.finder, calls: calls}
	own := m.sending(r, &u)
	if *budget--; u.wanted.File == nil || len(calls) == deepest || *budget < 0 {
		return []sending{own}
	}
	var all []sending
	for _, row := range casesOf(u.wanted) {
		all = append(all, m.sending(r, &urlReader{finder: m.finder, calls: calls, wanted: u.wanted, row: row}))
	}
	for _, call := range m.Uses(u.wanted.Function().Key, graph.UseCall) {
		all = append(all, m.sendings(r, append(slices.Clip(calls), call), budget)...)
	}
	tellsMore := func(s sending) bool {
		if own.routes == nil {
			return s.routes != nil || isTest(s.at.File.File) || addsPath(s.url, own.url)
		}
		differs := s.method != own.method || strings.Count(s.url, "/") != strings.Count(own.url, "/")
		return s.routes != nil && !slices.Equal(s.routes, own.routes) && differs
	}
	if slices.ContainsFunc(all, tellsMore) {
		return all
	}
	return []sending{own}
}

// plainSegments counts the segments of a URL's path that are known in full.
func plainSegments(url string) int {
	path, _ := urlpath.WithoutHost(url)
	return len(slices.DeleteFunc(urlpath.Segments(path), func(s string) bool { return strings.Contains(s, values.Hole) }))
}

// addsPath reports whether a helper's caller gives more of a URL than a parameter's value. Another repository may serve it.
func addsPath(given, own string) bool {
	return plainSegments(given) > plainSegments(own) && (plainSegments(own) == 0 || strings.Count(given, "/") > strings.Count(own, "/"))
}

func (m *matcher) sending(r request, u *urlReader) sending {
	s := sending{at: r.call, method: u.method(r), calls: u.calls}
	if len(u.calls) > 0 {
		s.at = u.calls[len(u.calls)-1]
	}
	s.url = u.text(r.url())
	s.url = s.url[:strings.IndexAny(s.url+"?", "?#")]
	if action := controllerAction(r.call); action != "" {
		s.url = nameMark + action + nameMark
	}
	if name, ok := routeName(s.url); ok && m.namedRoutes[name] != nil {
		s.url = m.urlOf(name, s.at.File.File)
	} else if ok {
		s.url, s.routes = values.Hole, m.named(s, name, r)
		return s
	}
	s.url = withoutMarks(s.url)
	if strings.Trim(s.url, values.Hole) == "" {
		return s
	}
	if !strings.Contains(s.url, "://") {
		s.url = join(r.client.prefixes()[0], s.url)
	}
	if r.rule.name == "httptest" {
		s.url, _ = urlpath.WithoutHost(s.url)
	}
	s.routes = m.fitting(s, r)
	return s
}

// record adds a request's signals: one for each topic, and its handlers if others of those topics are not meant.
func (m *matcher) record(r request, s sending, role graph.Role) {
	if base := m.baseOf(r, s); base != "" {
		aim := signalAt(s.at, graph.Aims, "", r.rule.name)
		aim.Detail = base
		m.found = append(m.found, aim)
	}
	signal := signalAt(s.at, role, "", r.rule.name)
	signal.Detail = s.method + " " + urlpath.Shown(s.url)
	if s.routes == nil {
		m.found = append(m.found, signal)
	}
	for _, t := range s.routes {
		signal.Topic = t.Topic
		m.found = append(m.found, signal)
	}
	if !m.areSome(s.routes) {
		return
	}
	for _, t := range s.routes {
		pick := signalAt(s.at, graph.Picks, t.Topic, r.rule.name)
		pick.Symbol = t.Symbol
		m.found = append(m.found, pick)
	}
}
