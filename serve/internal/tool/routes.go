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
	all := slices.DeleteFunc(slices.Clone(signals), func(s graph.Signal) bool { return s.Role.Medium() != args.Kind })
	wanted := func(s graph.Signal) bool {
		return args.Filter == "" || strings.Contains(strings.ToLower(s.Topic+"\n"+s.Detail+"\n"+c.Symbol(s.Symbol).ID()), strings.ToLower(args.Filter))
	}
	topics := map[graph.Channel]bool{}
	for _, s := range all {
		topics[s.Channel()] = topics[s.Channel()] || s.Topic != "" && wanted(s)
	}
	title := map[string]string{"http": "routes", "event": "events", "env": "environment keys"}[args.Kind]
	var main, loaders, clients, unmatched []query.Row
	for _, s := range all {
		switch {
		case s.Topic == "" && wanted(s):
			unmatched = append(unmatched, signalRow(c, s))
		case !topics[s.Channel()]:
		case s.Role == graph.Requests:
			clients = append(clients, signalRow(c, s))
		case s.Detail == graph.Loader:
			loaders = append(loaders, signalRow(c, s))
		default:
			main = append(main, signalRow(c, s))
		}
	}
	reply := render.List(title, render.Reasons, main)
	reply.InOrder, reply.Sections[0].Spelled = true, true
	reply.Sections = appendSoft(reply.Sections, "loaders", "functions that load these pages' data", loaders)
	reply.Sections = appendSoft(reply.Sections, "clients", "client calls", clients)
	if c.DB.IsAlone() {
		reply.Sections = appendSoft(reply.Sections, "unmatched", "client calls that fit no route", unmatched)
	} else if args.Kind == "http" {
		reply.Sections = appendSoft(reply.Sections, "unsure", "client calls that may go to a route", unsureRows(c, wanted))
		reply.Sections = appendSoft(reply.Sections, "unmatched", "client calls that fit no known route", unmatched)
	}
	if len(all) == 0 {
		reply.Notes = []string{"tests are left out, and only the frameworks in docs/analysis.md are known"}
	} else if source, err := c.DB.Meta(graph.MetaSource); c.Check(err) && source == "none" {
		reply.Notes = []string{"the graph was built with --no-source, so numbers stand for paths, events and keys, and a filter cannot match those"}
	}
	if args.Kind == "http" {
		reply.Notes = append(reply.Notes, slices.Concat(routesNotes(c), unreadRoutes(c, signals))...)
	}
	return reply, nil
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

// signalsOf returns the product's signals. Those of tests and of middleware are for `tests` to follow.
func signalsOf(c *Call) []graph.Signal {
	all, err := c.DB.Signals()
	c.Check(err)
	return slices.DeleteFunc(slices.Clone(all), func(s graph.Signal) bool { return c.File(s.File).Flags&graph.TestFile != 0 || s.Role == graph.Guards })
}

func appendSoft(sections []render.Section, name, title string, rows []query.Row) []render.Section {
	const shown = 20
	if len(rows) == 0 {
		return sections
	}
	return append(sections, render.Section{Name: name, Title: title, Style: render.Reasons, Rows: rows, Limit: shown, Spelled: true})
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
