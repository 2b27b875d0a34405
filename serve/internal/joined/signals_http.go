package joined

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/urlpath"
	"example.com/codegraph/internal/language/lexical"
)

// commonPaths end the routes that tell nothing of a service.
const commonPaths = "health healthz healthcheck health-check _health ready readyz readiness live livez liveness alive ping up " +
	"metrics status version info graphql openapi.json swagger.json favicon.ico robots.txt"

type route struct {
	*endpoint
	pattern urlpath.Pattern
}

// A directory finds the routes that a request fits, in all members.
type directory struct {
	byKey   map[string][]route
	handled map[graph.Key][]string // the topics of each handler
	names   serviceNames
}

func (all *services) linkHTTP(ends []endpoint) {
	d := directory{byKey: map[string][]route{}, handled: map[graph.Key][]string{}, names: serviceNames{}}
	for i := range ends {
		if e := &ends[i]; e.Role == graph.Serves {
			r := route{e, urlpath.PatternOf(e.Topic, e.Framework)}
			d.byKey[r.pattern.Key()] = append(d.byKey[r.pattern.Key()], r)
			d.names.add(e.member)
			if e.Detail == "" {
				d.handled[e.Symbol] = append(d.handled[e.Symbol], e.Topic)
			}
		}
	}
	d.names.shorten()
	for _, e := range ends {
		var routes []*endpoint
		var why Doubt
		if e.Role != graph.Serves {
			routes, why = d.routesFor(e)
		}
		switch {
		case routes == nil:
			all.keep(e)
		case why != "":
			all.doubt(e, routes, why)
		default:
			for _, r := range routes {
				all.lead(e, r)
			}
		}
	}
}

// routesFor returns the routes of other members that a request goes to, or with a doubt, may go to.
func (d *directory) routesFor(request endpoint) ([]*endpoint, Doubt) {
	method, url, _ := strings.Cut(urlpath.Unshown(request.Detail), " ")
	b := baseOf(url, urlpath.Unshown(request.aim))
	named := d.names.in(b.words)
	isOther := func(m *Member) bool { return m != request.member }
	if routes, _ := d.fitting(method, url, b, func(m *Member) bool { return isOther(m) && slices.Contains(named, m) }); routes != nil {
		if inOneMember(routes) {
			return routes, ""
		} else if request.Topic == "" {
			return routes, Several
		}
	}
	// A handler does not request its own route: it passes the request on.
	isPassedOn := slices.Contains(d.handled[request.Symbol], request.Topic) && !strings.HasPrefix(url, "/")
	if request.Topic != "" && !isPassedOn || request.inTest && request.Role == graph.Requests {
		return nil, ""
	}
	routes, isTail := d.fitting(method, url, b, isOther)
	switch last := path.Base(strings.Trim(url, urlpath.Hole)); {
	case routes == nil:
		return nil, ""
	case b.public:
		return routes, PublicHost
	case !inOneMember(routes):
		return routes, Several
	case slices.ContainsFunc(named, isOther):
		return routes, Elsewhere
	case isRoot(url) || lexical.Among(strings.ToLower(last), commonPaths):
		return routes, Common
	case request.inTest:
		return routes, OfTest
	case isTail:
		return routes, Prefixed
	}
	return routes, ""
}

func isRoot(url string) bool {
	path, _ := urlpath.WithoutHost(url)
	return strings.Trim(path, "/"+urlpath.Hole) == ""
}

// fitting returns the routes of some members that fit a request best. If none fits as it is, an unknown base may hold the start of one.
func (d *directory) fitting(method, url string, b base, admits func(*Member) bool) (routes []*endpoint, isTail bool) {
	rest, isOpen := strings.CutPrefix(url, urlpath.Hole)
	whole := func(p *urlpath.Pattern, a urlpath.Address) int { return p.Fit(method, a) }
	if isOpen && b.prefix != "" {
		routes = d.best(b.prefix+rest, admits, whole)
	}
	if routes == nil {
		routes = d.best(url, admits, whole)
	}
	if routes != nil || !isOpen || isRoot(url) {
		return routes, false
	}
	return d.best(url, admits, func(p *urlpath.Pattern, a urlpath.Address) (score int) {
		for _, tail := range p.Tails() {
			score = max(score, tail.Fit(method, a))
		}
		return score
	}), true
}

// best returns each member's routes of the highest score, in order, if those are as close as any.
func (d *directory) best(url string, admits func(*Member) bool, fit func(*urlpath.Pattern, urlpath.Address) int) (routes []*endpoint) {
	address, ok := urlpath.AddressOf(url, false)
	if !ok {
		return nil
	}
	scores, tops, top := map[*endpoint]int{}, map[*Member]int{}, 0
	for _, key := range address.Keys() {
		for _, r := range d.byKey[key] {
			if !admits(r.member) {
				continue
			}
			if score := fit(&r.pattern, address); score > 0 {
				routes, scores[r.endpoint] = append(routes, r.endpoint), score
				tops[r.member], top = max(tops[r.member], score), max(top, score)
			}
		}
	}
	routes = slices.DeleteFunc(routes, func(r *endpoint) bool {
		return scores[r] < tops[r.member] || urlpath.Closeness(scores[r]) < urlpath.Closeness(top)
	})
	slices.SortStableFunc(routes, func(a, b *endpoint) int { return cmp.Compare(a.File, b.File) })
	return routes
}
