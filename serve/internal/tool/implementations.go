package tool

import (
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

var implementationsTool = &Tool{
	Name:    "implementations",
	Core:    true,
	Across:  true,
	Summary: "What implements, extends or overrides a type or method.",
	Details: "Indirect ones count. In JSON, `relation` is `extends`, `implements` or `overrides`, and `direct` is false for a relation that follows from others. A dependency's symbol has no file.",
	Handler: handle(implementations),
}

type implementationsArgs struct {
	Target string `arg:"" help:"A name, Type.member, id or file:line."`
	Up     bool   `help:"The other way: its bases."`
}

func implementations(c *Call, args *implementationsArgs) (*render.Reply, error) {
	t, err := c.ResolveUsed(args.Target, c.Resolve)
	if err != nil {
		return nil, err
	}
	var rows []query.Row
	seen := map[graph.Key]bool{}
	relations := c.Below
	if args.Up {
		relations = c.Above
	}
	for _, s := range t {
		for _, r := range relations(s.Key) {
			if other := r.From + r.To - s.Key; r.Kind <= graph.Overrides && !seen[other] {
				seen[other] = true
				row := c.SymbolRow(c.Symbol(other))
				row.Confidence = r.Confidence
				row.Fields = []query.Field{{Name: "relation", Value: r.Kind.String()}, {Name: "direct", Value: r.Direct}}
				rows = append(rows, row)
			}
		}
	}
	query.Sort(rows)
	if args.Up {
		reply := render.List("implemented or extended by "+t.ID(), render.Related, rows, tierNote(c.FileOf(t[0]))...)
		if alike := possibleuses.Implemented(c.View, t); len(alike) > 0 {
			addFewPossible(c, reply, possibleuses.AsPossible(c.View, c.DeclarationRows(alike), t))
		}
		return reply, nil
	}
	reply := render.List("implementations of "+t.ID(), render.Related, rows)
	addFewPossible(c, reply, possibleImplementations(c, t))
	return reply, nil
}

// possibleImplementations returns where a type may be extended unseen, where its methods
// may be defined unseen, and what fits it by its shape.
func possibleImplementations(c *Call, t query.Target) []query.Row {
	types, methods := t, t
	if t[0].Kind.IsType() {
		methods = nil
		if t[0].Kind == graph.KindInterface { // a type may satisfy one without naming it, but not without its methods
			methods = query.Where(c.Members(t[0].Key), func(m *graph.Symbol) bool { return m.Kind.Callable() })
		}
	} else if owner := c.Symbol(t[0].Parent); owner.Kind.IsType() {
		types = query.Target{owner}
	}
	both := slices.Concat(types, methods)
	_, edited := c.NewSpellings(both)
	spelled := slices.DeleteFunc(append(possibleuses.Indexed(c.View, both), edited...), func(r query.Row) bool {
		if c.Symbol(r.Used).Kind.IsType() {
			return !slices.Contains([]graph.Form{graph.FormName, graph.FormMember, graph.FormUnparsed, graph.FormUnread}, r.Form)
		}
		return r.Form != graph.FormKey && r.Form != graph.FormUnparsed && r.Form != graph.FormUnread
	})
	return inOrder(spelled,
		c.NewCode(both), possibleuses.AsPossible(c.View, c.DeclarationRows(possibleuses.Implementers(c.View, t[0])), t))
}
