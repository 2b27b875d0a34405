package joined

import (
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
	whole, tails urlpath.Index[*route]
	handled      map[graph.Key][]string // the topics of each handler, or of the symbol around those that are written in place
	names        serviceNames
	named        map[string][]*Member // by the words of a base
	known        map[[2]*Member]bool  // a client, and a member that it has as the host of some request
}

func directoryOf(ends []endpoint) *directory {
	d := &directory{handled: map[graph.Key][]string{}, names: serviceNames{}, named: map[string][]*Member{}, known: map[[2]*Member]bool{}}
	for i := range ends {
		if e := &ends[i]; e.Role == graph.Serves {
			r := &route{e, urlpath.PatternOf(e.Topic, e.Framework)}
			d.whole.Add(&r.pattern, r)
			for _, tail := range r.pattern.Tails() {
				d.tails.Add(&tail, r)
			}
			d.names.add(e.member)
			if e.Detail == "" || e.Detail == graph.Inline {
				d.handled[e.Symbol] = append(d.handled[e.Symbol], e.Topic)
			}
		}
	}
	d.names.shorten()
	for i := range ends {
		if e := &ends[i]; e.Role != graph.Serves {
			_, url := e.sent()
			for _, m := range d.namedBy(hostWords(url)) {
				d.known[[2]*Member{e.member, m}] = true
			}
		}
	}
	return d
}

// sent returns the method and the URL of a request.
func (e *endpoint) sent() (method, url string) {
	method, url, _ = strings.Cut(urlpath.Unshown(e.Detail), " ")
	return method, url
}

func (d *directory) namedBy(words []string) []*Member {
	key := strings.Join(words, " ")
	if _, ok := d.named[key]; !ok {
		d.named[key] = d.names.in(words)
	}
	return d.named[key]
}

func (all *services) linkHTTP(ends []endpoint) {
	d := directoryOf(ends)
	for _, e := range ends {
		var routes []*endpoint
		var why Doubt
		if e.Role != graph.Serves {
			routes, why = d.routesFor(e)
		}
		switch {
		case routes == nil:
			all.keep(e)
		case why == OwnToo:
			all.keep(e)
			all.doubt(e, routes, why)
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
	method, url := request.sent()
	b := baseOf(url, urlpath.Unshown(request.aim))
	named := d.namedBy(b.words)
	isOther := func(m *Member) bool { return m != request.member }
	if slices.ContainsFunc(named, isOther) {
		routes, _ := d.fitting(method, url, b, func(m *Member) bool { return isOther(m) && slices.Contains(named, m) })
		if routes != nil && inOneMember(routes) {
			return routes, ""
		} else if routes != nil && request.Topic == "" {
			return routes, Several
		}
	}
	// A handler does not request its own route: it passes the request on.
	isOwn := request.Topic != "" && !slices.Contains(d.handled[request.Symbol], request.Topic)
	if request.Topic != "" && strings.HasPrefix(url, "/") || request.inTest && request.Role == graph.Requests {
		return nil, ""
	}
	routes, isTail := d.fitting(method, url, b, isOther)
	isCommon := isRoot(url) || lexical.Among(strings.ToLower(path.Base(strings.Trim(url, urlpath.Hole))), commonPaths)
	switch {
	case routes == nil, isOwn && (isCommon || isTail || slices.Contains(named, request.member)):
		return nil, ""
	case isOwn:
		return routes, OwnToo
	case b.public:
		return routes, PublicHost
	case !inOneMember(routes):
		return routes, Several
	case slices.ContainsFunc(named, isOther):
		return routes, Elsewhere
	case hostWords(url) != nil && d.known[[2]*Member{request.member, routes[0].member}]:
		return routes, OtherHost
	case isCommon:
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
		routes = closest(&d.whole, b.prefix+rest, admits, whole)
	}
	if routes == nil {
		routes = closest(&d.whole, url, admits, whole)
	}
	if routes != nil || !isOpen || isRoot(url) {
		return routes, false
	}
	return closest(&d.tails, url, admits, func(p *urlpath.Pattern, a urlpath.Address) (score int) {
		for _, tail := range p.Tails() {
			score = max(score, tail.Fit(method, a))
		}
		return score
	}), true
}

// closest returns each member's routes of the highest score, in order, if those are as close as any.
func closest(index *urlpath.Index[*route], url string, admits func(*Member) bool, fit func(*urlpath.Pattern, urlpath.Address) int) (routes []*endpoint) {
	address, ok := urlpath.AddressOf(url, false)
	if !ok {
		return nil
	}
	scores, tops, top := map[*endpoint]int{}, map[*Member]int{}, 0
	for _, r := range index.Near(address) {
		if !admits(r.member) || scores[r.endpoint] > 0 {
			continue
		}
		if score := fit(&r.pattern, address); score > 0 {
			routes, scores[r.endpoint] = append(routes, r.endpoint), score
			tops[r.member], top = max(tops[r.member], score), max(top, score)
		}
	}
	routes = slices.DeleteFunc(routes, func(r *endpoint) bool {
		return scores[r] < tops[r.member] || urlpath.Closeness(scores[r]) < urlpath.Closeness(top)
	})
	slices.SortStableFunc(routes, func(a, b *endpoint) int { return byPosition(&a.Signal, &b.Signal) })
	return routes
}
