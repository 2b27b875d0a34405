package reach

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
)

// Code that requests or emits a topic runs the symbols that serve it, though it names none of them.

// crossings are a graph's signals, by the way in which a walk meets them.
type crossings struct {
	senders map[graph.Channel][]*graph.Signal
	served  map[graph.Key][]*graph.Signal // by handler, or by the symbol around one that is written in place
	guarded map[graph.Key][]*graph.Signal // the routes that each piece of middleware runs for
	picked  map[graph.Key][]*graph.Signal // the requests that go to one handler, and not to all of their topic
	sending map[graph.Key][]*graph.Signal // by the symbol around them
	open    []*graph.Signal               // the tests' requests that fit no route
}

type place struct {
	file      graph.FileKey
	line, col int32
}

func placeOf(s *graph.Signal) place { return place{s.File, s.Line, s.Col} }

func crossingsOf(v *query.View) *crossings {
	return query.Kept(v, func(v *query.View) *crossings {
		all, err := v.DB.Signals()
		v.Check(err)
		c := &crossings{senders: map[graph.Channel][]*graph.Signal{}, served: map[graph.Key][]*graph.Signal{}, picked: map[graph.Key][]*graph.Signal{}}
		c.sending, c.guarded = map[graph.Key][]*graph.Signal{}, map[graph.Key][]*graph.Signal{}
		type request struct {
			place
			graph.Channel
		}
		picks := map[request][]graph.Key{}
		for i := range all {
			if s := &all[i]; s.Role == graph.Picks {
				picks[request{placeOf(s), s.Channel()}] = append(picks[request{placeOf(s), s.Channel()}], s.Symbol)
			} else if s.Role == graph.Requests || s.Role == graph.Emits {
				c.sending[s.Symbol] = append(c.sending[s.Symbol], s)
			}
		}
		for i := range all {
			switch s := &all[i]; {
			case s.Role == graph.Serves, s.Role == graph.Listens:
				c.served[s.Symbol] = append(c.served[s.Symbol], s)
			case s.Role == graph.Guards:
				c.guarded[s.Symbol] = append(c.guarded[s.Symbol], s)
			case s.Role != graph.Requests && s.Role != graph.Emits:
			case picks[request{placeOf(s), s.Channel()}] != nil:
				for _, handler := range picks[request{placeOf(s), s.Channel()}] {
					c.picked[handler] = append(c.picked[handler], s)
				}
			case s.Topic != "":
				c.senders[s.Channel()] = append(c.senders[s.Channel()], s)
			case v.File(s.File).Flags&graph.TestFile != 0:
				c.open = append(c.open, s)
			}
		}
		return c
	})
}

// isHandler reports whether a signal's symbol is its handler, and not just the code around it.
func isHandler(s *graph.Signal) bool { return s.Detail != graph.Inline && s.Detail != graph.NoHandler }

// classesWith returns the type of a method, and those under it.
func classesWith(v *query.View, method *graph.Symbol) []graph.Key {
	classes := []graph.Key{method.Parent}
	for _, r := range v.Below(method.Parent) {
		classes = append(classes, r.From)
	}
	return classes
}

// to returns the requests and events that run a symbol. One to a class may run any method that has no route of its own.
func (c *crossings) to(v *query.View, s *graph.Symbol) (senders []*graph.Signal) {
	if len(c.served) == 0 {
		return nil
	}
	for _, route := range c.guarded[s.Key] {
		senders = append(senders, c.senders[route.Channel()]...)
	}
	handlers := []graph.Key{s.Key}
	if s.Kind == graph.KindMethod && c.served[s.Key] == nil {
		handlers = append(handlers, classesWith(v, s)...)
	}
	for _, handler := range handlers {
		if all := c.served[handler]; len(all) == 0 || slices.ContainsFunc(all, isHandler) {
			senders = append(senders, c.picked[handler]...)
		}
		for _, end := range c.served[handler] {
			if isHandler(end) {
				senders = append(senders, c.senders[end.Channel()]...)
			}
		}
	}
	return senders
}

// toReached is [crossings.to], but a class's routes do not lead to a method that has its own.
func (c *crossings) toReached(v *query.View, r *Reached) []*graph.Signal {
	if r.Kind.IsType() && c.served[r.Via] != nil {
		return nil
	}
	return c.to(v, r.Symbol)
}

// around returns the requests that run an occurrence in a handler that is written in place.
// Such a handler is taken to reach from its route to the next.
func (c *crossings) around(o *graph.Occurrence) (senders []*graph.Signal) {
	ends := c.served[o.Within]
	n, _ := slices.BinarySearchFunc(ends, o, func(s *graph.Signal, o *graph.Occurrence) int {
		return int(cmp.Or(int32(s.File-o.File), s.Line-o.Line, s.Col-o.Col))
	})
	for _, end := range slices.Backward(ends[:n]) {
		if placeOf(end) != placeOf(ends[n-1]) || end.Detail != graph.Inline {
			break
		}
		senders = append(senders, c.senders[end.Channel()]...)
		for _, request := range c.picked[o.Within] {
			if request.Topic == end.Topic {
				senders = append(senders, request)
			}
		}
	}
	return senders
}

// sent says what a signal does, as in "requests GET /users/{id}".
func sent(s *graph.Signal) string {
	if s.Role == graph.Emits {
		return "emits " + s.Topic
	}
	return "requests " + cmp.Or(s.Topic, s.Detail)
}

// cross visits the code that sends some signals, which lead to a symbol of the walk.
func (w *walk) cross(senders []*graph.Signal, from *Reached, link visit) {
	for _, s := range senders {
		w.record(node{key: s.Symbol}, node{key: from.Key})
		link(from, s.Symbol, sent(s)+" →", graph.Inferred)
	}
}

// sendersOf returns the signals that run a symbol, directly or by one of its uses.
func sendersOf(v *query.View, s *graph.Symbol, uses []graph.Occurrence) []*graph.Signal {
	c := crossingsOf(v)
	senders := c.to(v, s)
	for i := range uses {
		senders = append(senders, c.around(&uses[i])...)
	}
	return senders
}

// asCall returns a signal as a call of the symbol that it runs.
func asCall(s *graph.Signal, runs graph.Key) graph.Occurrence {
	return graph.Occurrence{Symbol: runs, Within: s.Symbol, File: s.File, Line: s.Line, Col: s.Col, Use: graph.UseCall, Confidence: graph.Inferred}
}

// Crossing says by which request or event a hop runs its symbol, or returns "" for a plain call.
func Crossing(v *query.View, hop Hop) string {
	runs := v.Symbol(hop.Runs)
	for _, s := range sendersOf(v, runs, v.Callers(query.Target{runs})) {
		if asCall(s, hop.Runs) == hop.Occurrence {
			return sent(s)
		}
	}
	return ""
}

// openRequests returns the requests that may yet go to one of some symbols: a test's that fit no route, and those
// of other repositories that are not sure to.
func openRequests(v *query.View, symbols []*graph.Symbol) (rows []query.Row) {
	c := crossingsOf(v)
	var routes []*graph.Signal
	for _, s := range symbols {
		routes = append(append(routes, c.served[s.Key]...), c.guarded[s.Key]...)
		if s.Kind == graph.KindMethod {
			routes = append(routes, c.served[s.Parent]...)
		}
	}
	if routes == nil {
		return nil
	}
	add := func(request *graph.Signal, fits func(route *graph.Signal) bool) {
		if i := slices.IndexFunc(routes, fits); i >= 0 {
			rows = append(rows, query.Row{
				File: v.File(request.File), Line: request.Line, Col: request.Col, Symbol: request.Symbol,
				Used: routes[i].Symbol, Use: graph.UseMention, Confidence: graph.Inferred, Form: graph.FormRequest,
			})
		}
	}
	for _, request := range c.open {
		add(request, func(route *graph.Signal) bool { return mayGoTo(request, route) })
	}
	unsure, err := v.DB.UnsureRequests()
	v.Check(err)
	for i := range unsure {
		if u := &unsure[i]; u.Doubt != joined.PublicHost {
			add(&u.Request, u.Fits)
		}
	}
	return v.Present(rows)
}

// mayGoTo reports whether a request has a route's method, and its path could be the route's under another prefix:
// it has the route's last plain segment, or all that it has beside unknown parts is in the route too.
func mayGoTo(request, route *graph.Signal) bool {
	method, url, spelled := strings.Cut(request.Detail, " ")
	own, path, _ := strings.Cut(route.Topic, " ")
	if request.Role.Medium() != route.Role.Medium() || request.Scope != route.Scope || spelled && method != own && method != "ANY" && own != "ANY" {
		return false
	}
	plain := func(path string) []string {
		path = strings.ToLower(strings.ReplaceAll(path, "-", ""))
		return slices.DeleteFunc(strings.Split(strings.ReplaceAll(path, ".", "/"), "/"), func(s string) bool { return s == "" || strings.ContainsAny(s, "{<:*([") })
	}
	asked, served := plain(url), plain(path)
	isForeign := func(segment string) bool { return !slices.Contains(served, segment) }
	return !spelled || len(served) > 0 && slices.Contains(asked, served[len(served)-1]) ||
		strings.Contains(url, "{?}") && !slices.ContainsFunc(asked, isForeign)
}
