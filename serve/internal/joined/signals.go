package joined

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
)

// An Unsure is a request that fits other members' routes, and is linked to none of them.
type Unsure struct {
	Request graph.Signal
	Routes  []*graph.Signal
	Doubt   Doubt
}

// Fits reports whether a route is among those that the request may go to.
func (u *Unsure) Fits(route *graph.Signal) bool {
	return slices.ContainsFunc(u.Routes, func(r *graph.Signal) bool { return r.Channel() == route.Channel() })
}

// A Doubt says why a request is not linked to a route that it fits.
type Doubt string

// The doubts.
const (
	Several    Doubt = "several repositories serve it"
	Common     Doubt = "most services have such a route"
	PublicHost Doubt = "its host is public"
	Elsewhere  Doubt = "its base names another repository"
	OtherHost  Doubt = "its repository calls that one by another host"
	OwnToo     Doubt = "its own repository serves it too"
	OfTest     Doubt = "a test may have a server of its own"
	Prefixed   Doubt = "its base would have to hold the start of the path"
)

// services hold the signals of all members, with the requests led to the members that serve them.
type services struct {
	signals []graph.Signal
	unsure  []Unsure
	unknown []graph.Signal
	masked  []*Member
}

// An endpoint is a request or a route while they are being linked.
type endpoint struct {
	graph.Signal
	member *Member
	aim    string // the detail of the [graph.Aims] at its place
	inTest bool

	candidate *graph.Signal // a copy for the doubts, so that they do not keep all ends in memory
}

type place struct {
	file      graph.FileKey
	line, col int32
}

func placeOf(s *graph.Signal) place { return place{s.File, s.Line, s.Col} }

func byPosition(a, b *graph.Signal) int {
	return int(cmp.Or(int32(a.File-b.File), a.Line-b.Line, a.Col-b.Col))
}

// Signals returns every end of a soft link, by position. The caller must not change them.
// A request that another member serves has that member's topic and scope.
func (d *DB) Signals() ([]graph.Signal, error) {
	if d.IsAlone() {
		return d.shelf.Signals()
	}
	s, err := d.services()
	return s.signals, err
}

// UnsureRequests returns those that may go to another member, by position. The caller must not change them.
func (d *DB) UnsureRequests() ([]Unsure, error) {
	if d.IsAlone() {
		return nil, nil
	}
	s, err := d.services()
	return s.unsure, err
}

// UnknownRequests returns those of the product's code whose URL is known only when it runs, by position. The caller must not change them.
func (d *DB) UnknownRequests() ([]graph.Signal, error) {
	if d.IsAlone() {
		return nil, nil
	}
	s, err := d.services()
	return s.unknown, err
}

// Masked returns the members whose routes and requests cannot be matched, as they were indexed without their source.
func (d *DB) Masked() ([]*Member, error) {
	if d.IsAlone() {
		return nil, nil
	}
	s, err := d.services()
	return s.masked, err
}

// Entries returns the entry points of all members, by position.
func (s *shelf) Entries() ([]graph.Entry, error) {
	return gather(s.Members, func(m *Member) ([]graph.Entry, error) {
		return raised(func(e *graph.Entry) {
			e.Handler, e.Within, e.File = m.Key(e.Handler), m.Key(e.Within), m.FileKey(e.File)
		})(m.DB.Entries())
	})
}

// Scope returns the [graph.Signal.Scope] of its topics.
func (m *Member) Scope() string {
	if m.IsLocal() {
		return ""
	}
	return m.Name
}

func (s *shelf) link() (all services, _ error) {
	var overHTTP, overRPC []endpoint
	for _, m := range s.Members {
		ends, err := all.read(m)
		if err != nil {
			return services{}, err
		}
		for _, e := range ends {
			if e.Framework == "grpc" {
				overRPC = append(overRPC, e)
			} else {
				overHTTP = append(overHTTP, e)
			}
		}
	}
	all.signals = slices.Grow(all.signals, len(overHTTP)+len(overRPC))
	all.linkHTTP(overHTTP)
	all.linkRPCs(overRPC)
	slices.SortStableFunc(all.signals, func(a, b graph.Signal) int { return byPosition(&a, &b) })
	slices.SortStableFunc(all.unsure, func(a, b Unsure) int { return byPosition(&a.Request, &b.Request) })
	all.unsure = slices.CompactFunc(all.unsure, func(a, b Unsure) bool { return a.Request == b.Request })
	all.signals = slices.Compact(all.signals)
	return all, nil
}

// read takes those of a member's signals that stay as they are, and returns the others.
func (all *services) read(m *Member) (ends []endpoint, _ error) {
	signals, errSignals := m.DB.Signals()
	source, errSource := m.DB.Meta(graph.MetaSource)
	aims, files := map[place]string{}, []graph.FileKey(nil)
	for _, s := range signals {
		if s.Role == graph.Aims {
			aims[placeOf(&s)] = s.Detail
		}
		files = append(files, s.File)
	}
	homes, errFiles := m.DB.FilesAmong(slices.Compact(files))
	if err := cmp.Or(errSignals, errSource, errFiles); err != nil {
		return nil, err
	}
	inTest := map[graph.FileKey]bool{}
	for i := range homes {
		inTest[homes[i].Key] = homes[i].Flags&graph.TestFile != 0
	}
	for _, s := range signals {
		e := endpoint{Signal: s, member: m, aim: aims[placeOf(&s)], inTest: inTest[s.File]}
		e.Symbol, e.File, e.Scope = m.Key(s.Symbol), m.FileKey(s.File), m.Scope()
		switch {
		case s.Role == graph.Aims:
		case s.Role == graph.MayRequest && s.Detail == "" && source != "none":
			all.unknown = append(all.unknown, e.Signal)
		case slices.Contains([]graph.Role{graph.Serves, graph.Requests, graph.MayServe, graph.MayRequest, graph.Declares}, s.Role):
			ends = append(ends, e)
		default:
			all.signals = append(all.signals, e.Signal)
		}
	}
	if source != "none" || ends == nil {
		return ends, nil
	}
	all.masked = append(all.masked, m)
	for _, e := range ends {
		all.keep(e)
	}
	return nil, nil
}

// keep leaves an end as its own graph has it.
func (all *services) keep(e endpoint) {
	if e.Role == graph.Serves || e.Role == graph.Requests {
		all.signals = append(all.signals, e.Signal)
	}
}

// lead adds a request that goes to a route.
func (all *services) lead(request endpoint, route *endpoint) {
	request.Role, request.Topic, request.Scope = graph.Requests, route.Topic, route.Scope
	all.signals = append(all.signals, request.Signal)
}

// doubt adds a request that may go to any of some routes.
func (all *services) doubt(request endpoint, routes []*endpoint, why Doubt) {
	request.Role, request.Topic = graph.Requests, ""
	u := Unsure{Request: request.Signal, Doubt: why}
	for _, r := range routes {
		if r.candidate == nil {
			r.candidate = new(r.Signal)
		}
		u.Routes = append(u.Routes, r.candidate)
	}
	all.unsure = append(all.unsure, u)
}

// inOneMember reports whether some ends, which are in the members' order, all lie in one.
func inOneMember(ends []*endpoint) bool { return ends[0].member == ends[len(ends)-1].member }
