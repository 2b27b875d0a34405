package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

var routesTool = &Tool{
	Name:    "routes",
	Across:  true,
	Summary: "HTTP routes with their handlers and the client calls that fit them; or events, or environment keys.",
	Details: "A row stands where the route is registered, and its symbol is the handler. In JSON it has `method`, `path` and `framework`, " +
		"and the calls are in the sections `clients` and `unmatched`, and SvelteKit's `load` functions in `loaders`. " +
		"With [other repositories](repositories.md#services), a call to one has its `server`, and the section `unsure` has those with `candidates` and a `doubt`. These are soft links, found in the text of arguments. See [analysis.md](analysis.md#routes-events-and-keys).",
	Handler: handle(routes),
}

type routesArgs struct {
	Filter string `arg:"optional" help:"Only those whose method and path, name, handler or URL hold this text."`
	Kind   string `help:"What to list." enum:"http,event,env" default:"http"`
}

func routes(c *Call, args *routesArgs) (*render.Reply, error) {
	signals := signalsOf(c)
	wanted := filterOf(c, args)
	topics := map[graph.Channel]bool{}
	for i := range signals {
		if s := &signals[i]; s.Topic != "" && wanted(s) {
			topics[s.Channel()] = true
		}
	}
	title := map[string]string{"http": "routes", "event": "events", "env": "environment keys"}[args.Kind]
	var main, loaders, clients, unmatched signalList
	for i := range signals {
		switch s := &signals[i]; {
		case s.Topic == "" && wanted(s):
			unmatched.add(c, s)
		case !topics[s.Channel()]:
		case s.Role == graph.Requests:
			clients.add(c, s)
		case s.Detail == graph.Loader:
			loaders.add(c, s)
		default:
			main.add(c, s)
		}
	}
	reply := render.List(title, render.Reasons, main.rows)
	reply.InOrder, reply.Sections[0].Spelled, reply.Sections[0].Tallies = true, true, main.rest
	loaders.appendTo(reply, "loaders", "functions that load these pages' data")
	clients.appendTo(reply, "clients", "client calls")
	if c.DB.IsAlone() {
		unmatched.appendTo(reply, "unmatched", "client calls that fit no route")
	} else if args.Kind == "http" {
		unsureList(c, wanted, topics).appendTo(reply, "unsure", "client calls that may go to a route")
		unmatched.appendTo(reply, "unmatched", "client calls that fit no known route")
	}
	if !slices.ContainsFunc(signals, func(s graph.Signal) bool { return s.Role.Medium() == args.Kind }) {
		reply.Notes = []string{"tests are left out, and only the frameworks in docs/analysis.md are known"}
	} else if source, err := c.DB.Meta(graph.MetaSource); c.Check(err) && source == "none" {
		reply.Notes = []string{"the graph was built with --no-source, so numbers stand for paths, events and keys, and a filter cannot match those"}
	}
	if args.Kind == "http" {
		reply.Notes = append(reply.Notes, slices.Concat(routesNotes(c), unreadRoutes(c, signals))...)
	}
	return reply, nil
}

// filterOf returns a test of whether a signal is of the wanted kind, and holds the filter's text.
func filterOf(c *Call, args *routesArgs) func(*graph.Signal) bool {
	filter, named := strings.ToLower(args.Filter), map[graph.Key]bool{}
	holds := func(text string) bool { return strings.Contains(strings.ToLower(text), filter) }
	if filter != "" {
		const batch = 2000
		for keys := range slices.Chunk(symbolsWithSignals(c), batch) {
			symbols, err := c.DB.SymbolsAmong(keys)
			c.Check(err)
			for i := range symbols {
				named[symbols[i].Key] = holds(symbols[i].ID())
			}
		}
	}
	return func(s *graph.Signal) bool {
		return s.Role.Medium() == args.Kind && (filter == "" || named[s.Symbol] || holds(s.Topic) || holds(s.Detail))
	}
}

func symbolsWithSignals(c *Call) (keys []graph.Key) {
	for _, s := range signalsOf(c) {
		keys = append(keys, s.Symbol)
	}
	for _, u := range unsureRequests(c) {
		keys = append(keys, u.Request.Symbol)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// unreadRoutes names what makes routes that the list lacks, each with its first place.
func unreadRoutes(c *Call, signals []graph.Signal) []string {
	const mostCauses = 8
	var firsts []graph.Signal
	counts := map[string]int{}
	for _, s := range signals {
		if s.Role == graph.MayServe {
			s.Framework = "a gRPC service whose .proto file and stubs are elsewhere"
		} else if s.Role != graph.Hides {
			continue
		}
		if counts[s.Framework] == 0 {
			firsts = append(firsts, s)
		}
		counts[s.Framework]++
	}
	var causes []string
	for _, s := range firsts[:min(len(firsts), mostCauses)] {
		place := fmt.Sprintf("%s:%d", c.File(s.File).Path, s.Line)
		if more := counts[s.Framework] - 1; more > 0 {
			place += fmt.Sprintf(" and %d more", more)
		}
		causes = append(causes, fmt.Sprintf("%s (%s)", s.Framework, place))
	}
	if more := len(firsts) - mostCauses; more > 0 {
		causes = append(causes, fmt.Sprintf("and %d other causes", more))
	}
	if causes == nil {
		return nil
	}
	return []string{"routes may be missing, as these are not read: " + strings.Join(causes, ", ")}
}

// signalsOf returns the product's signals. Those of tests and of middleware are for `tests` to follow. The caller must not change them.
func signalsOf(c *Call) []graph.Signal {
	type product []graph.Signal
	return *query.Kept(c.View, func(v *query.View) *product {
		all, err := v.DB.Signals()
		v.Check(err)
		isOther := func(s graph.Signal) bool { return v.File(s.File).Flags&graph.TestFile != 0 || s.Role == graph.Guards }
		if slices.ContainsFunc(all, isOther) {
			all = slices.DeleteFunc(slices.Clone(all), isOther)
		}
		return (*product)(&all)
	})
}

// A signalList has the rows of a section, and only counts those of other repositories that no page can reach.
type signalList struct {
	rows []query.Row
	rest []query.Tally
}

// add returns the signal's row, or nil if it was only counted.
func (l *signalList) add(c *Call, s *graph.Signal) *query.Row {
	file := c.File(s.File)
	if file.Repository == "" || len(l.rows) < c.Page.Span() {
		l.rows = append(l.rows, signalRow(c, *s))
		return &l.rows[len(l.rows)-1]
	}
	if n := len(l.rest); n == 0 || l.rest[n-1].File.Key != s.File {
		l.rest = append(l.rest, query.Tally{File: file})
	}
	l.rest[len(l.rest)-1].Rows[graph.Inferred]++
	return nil
}

// appendTo adds a section to a reply, if there are rows.
func (l *signalList) appendTo(reply *render.Reply, name, title string) {
	const shown = 20
	if len(l.rows) > 0 {
		reply.Sections = append(reply.Sections, render.Section{Name: name, Title: title, Style: render.Reasons, Rows: l.rows, Tallies: l.rest, Limit: shown, Spelled: true})
	}
}

func signalRow(c *Call, s graph.Signal) query.Row {
	fields := []query.Field{{Name: "link", Value: string(s.Role)}}
	add := func(name, value string) { fields = append(fields, query.Field{Name: name, Value: value}) }
	reason := s.Topic
	switch s.Role {
	case graph.Serves:
		if s.Detail != "" && s.Detail != graph.Loader {
			reason += " (" + s.Detail + ")"
			add("handler", "")
		} else {
			add("handler", c.Symbol(s.Symbol).ID())
		}
	case graph.Requests:
		reason = s.Detail
		var to []string
		if s.Scope != c.DB.MemberOfFile(s.File).Scope() {
			to = []string{"@" + serverOf(c, &s)}
			add("server", serverOf(c, &s))
		}
		if s.Topic != "" && s.Topic != s.Detail {
			to = append(to, s.Topic)
		}
		if to != nil {
			reason += " → " + strings.Join(to, " ")
		}
		add("request", s.Detail)
	case graph.Emits:
		reason = "emits " + s.Topic
	case graph.Listens:
		reason = "listens to " + s.Topic
	case graph.UsesEnv:
		reason = "env " + s.Topic
	}
	if method, path, _ := strings.Cut(s.Topic, " "); s.Role.Medium() == "http" {
		add("method", method)
		add("path", path)
	} else {
		add("key", s.Topic)
	}
	add("framework", cmp.Or(s.Framework, "env"))
	add(query.ReasonField, reason)
	return query.Row{File: c.File(s.File), Line: s.Line, Col: s.Col, Symbol: s.Symbol, Confidence: graph.Inferred, Fields: fields}
}
