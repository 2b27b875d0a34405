package tool

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/reach"
	"example.com/codegraph/serve/internal/render"
)

var relatedTool = &Tool{
	Name:    "related",
	Summary: "What else to look at beside a symbol or file: near code, tests, docs, copies, shared keys, and files that change with it.",
	Details: "Each row has its `link` and its `reason`. These are hints, not edges. Code is near if it uses the target or is used by it, " +
		"or shares callers or callees with it that few others share. Files that change together need `cg index --history`.",
	Handler: handle(relatedTo),
}

type relatedArgs struct {
	Target string `arg:"" help:"A name, Type.member, id, file:line or file."`
}

// relations lists the kinds of tie, in the order in which they are shown.
var relations = []struct {
	title string
	rows  func(*Call, query.Target) []query.Row
}{
	{"near in the graph", nearRows},
	{"tests", nearestTestRows},
	{"docs", docRows},
	{"copies", similarRows},
	{"shared routes, events and keys", sharedKeyRows},
	{"files that change with it", coChangeRows},
}

// mostRelated is how many rows each kind of tie gives.
const mostRelated = 8

func relatedTo(c *Call, args *relatedArgs) (*render.Reply, error) {
	t, err := c.Resolve(args.Target)
	if err != nil {
		return nil, err
	}
	reply := &render.Reply{Lines: []string{"related to " + t.ID()}}
	for _, relation := range relations {
		if rows := relation.rows(c, t); len(rows) > 0 {
			title := relation.title
			if len(rows) > mostRelated {
				title, rows = fmt.Sprintf("%s, the first of %d", title, len(rows)), rows[:mostRelated]
			}
			reply.Sections = append(reply.Sections, render.Section{Title: title, Style: render.Reasons, Rows: rows})
		}
	}
	if len(reply.Sections) == 0 {
		reply.Lines[0] += ": nothing"
	}
	if history, err := c.DB.Meta(graph.MetaHistory); c.Check(err) && history == "" {
		reply.Notes = []string{"`cg index --history` adds the files that change with it"}
	}
	return reply, nil
}

// nearRows scores a neighbour by itself, and a symbol two steps away by each
// neighbour between them, which counts for less the more others it touches.
func nearRows(c *Call, t query.Target) (rows []query.Row) {
	const direct, hub = 1000, 50
	type tie struct {
		score, best int
		reason      string
	}
	ties, parts := map[graph.Key]tie{}, c.Parts(t)
	add := func(key graph.Key, score int, reason string) {
		old := ties[key]
		old.score += score
		if score > old.best {
			old.best, old.reason = score, reason
		}
		ties[key] = old
	}
	for _, way := range []struct {
		there, back    func(graph.Key) []query.Neighbor
		first, further string
	}{{c.Outgoing, c.Incoming, "is used by it", "also uses "}, {c.UsersOnce(), c.Outgoing, "uses it", "is also used by "}} {
		for _, n := range query.Around(parts, way.there) {
			between := c.Symbol(n.Symbol)
			if !isProduct(c, between) || n.Use.Weight() == 0 {
				continue
			}
			add(n.Symbol, direct*int(n.Use.Weight())/4, way.first)
			if others := way.back(n.Symbol); len(others) <= hub {
				for _, other := range others {
					add(other.Symbol, direct*int(min(n.Use.Weight(), other.Use.Weight()))/4/len(others), way.further+between.Qualified)
				}
			}
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(ties), func(a, b graph.Key) int { return cmp.Or(ties[b].score-ties[a].score, int(a-b)) }) {
		_, own := slices.BinarySearch(parts, key)
		if s := c.Symbol(key); ties[key].score > 0 && isProduct(c, s) && !own && (s.Kind.Callable() || s.Kind.IsType()) {
			rows = append(rows, softRow(c, s, "graph", ties[key].reason))
		}
	}
	return rows
}

func isProduct(c *Call, s *graph.Symbol) bool {
	return !s.External() && s.Kind != graph.KindFile && c.File(s.File).Flags&graph.TestFile == 0
}

func nearestTestRows(c *Call, t query.Target) (rows []query.Row) {
	for _, test := range reach.Tests(c.View, t, 3) {
		rows = append(rows, softRow(c, test.Symbol, "test", "reaches it in "+render.Count(test.Distance, "step")))
	}
	return rows
}

func docRows(c *Call, t query.Target) (rows []query.Row) {
	for _, n := range query.Around(c.Parts(t), c.Incoming) {
		if n.Use == graph.UseMention {
			rows = append(rows, softRow(c, c.Symbol(n.Symbol), "doc", "mentions it"))
		}
	}
	return rows
}

func coChangeRows(c *Call, t query.Target) (rows []query.Row) {
	all, err := c.DB.CoChanges(t[0].File)
	c.Check(err)
	for _, with := range all[min(1, len(all)):] {
		reason := fmt.Sprintf("in %d of the %d commits that changed %s", with.Commits, all[0].Commits, t[0].Path)
		rows = append(rows, softRow(c, c.Symbol(c.File(with.Other).Symbol), "co-change", reason))
	}
	return rows
}
