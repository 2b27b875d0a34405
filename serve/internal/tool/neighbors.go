package tool

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

var neighborsTool = &Tool{
	Name:    "neighbors",
	Summary: "The symbols one step from a symbol: what it uses, what uses it, and what it implements or is implemented by.",
	Details: "A type or a file stands for all that it holds. A row is the neighbour's declaration; in JSON, `direction` is `out` or `in`, " +
		"`edge` is the weightiest use or the relation, and `count` is the number of occurrences.",
	Handler: handle(neighbors),
}

type neighborsArgs struct {
	Target    string `arg:"" help:"A name, Type.member, id or file:line."`
	Direction string `help:"Only what it uses (out), or only what uses it (in)." enum:"out,in"`
	External  bool   `help:"Add the symbols of dependencies that it uses."`
}

func neighbors(c *Call, args *neighborsArgs) (*render.Reply, error) {
	t, err := c.Resolve(args.Target)
	if err != nil {
		return nil, err
	}
	reply, parts := new(render.Reply), c.Parts(t)
	if args.Direction != "in" {
		used := slices.DeleteFunc(query.Around(parts, c.Outgoing), func(n query.Neighbor) bool {
			return !args.External && c.Symbol(n.Symbol).External()
		})
		rows := append(relationRows(c, t, "out"), neighborRows(c, used, "out")...)
		reply.Sections = append(reply.Sections, render.Section{Title: t.ID() + " uses", Style: render.Related, Rows: rows})
		reply.Notes = tierNote(c.FileOf(t[0]))
	}
	if args.Direction != "out" {
		rows := append(relationRows(c, t, "in"), neighborRows(c, query.Around(parts, c.UsersOnce()), "in")...)
		reply.Sections = append(reply.Sections, render.Section{Title: t.ID() + " is used by", Style: render.Related, Rows: rows})
		withPossible(c, reply, c.WithContents(t))
	}
	for _, section := range reply.Sections {
		query.Sort(section.Rows)
	}
	return reply, nil
}

func neighborRows(c *Call, all []query.Neighbor, direction string) (rows []query.Row) {
	for _, n := range all {
		// Relations give these, and also those that no code spells out.
		if n.Use != graph.UseExtends && n.Use != graph.UseImplements {
			rows = append(rows, neighborRow(c, n, direction, n.Use.String()))
		}
	}
	return rows
}

func relationRows(c *Call, t query.Target, direction string) (rows []query.Row) {
	for _, s := range t {
		for _, r := range slices.Concat(c.Above(s.Key), c.Below(s.Key)) {
			if r.Direct && r.Kind <= graph.Overrides && (r.From == s.Key) == (direction == "out") {
				other := query.Neighbor{Symbol: r.From + r.To - s.Key, Count: 1, Confidence: r.Confidence}
				rows = append(rows, neighborRow(c, other, direction, r.Kind.String()))
			}
		}
	}
	return rows
}

func neighborRow(c *Call, n query.Neighbor, direction, edge string) query.Row {
	row, mark := c.SymbolRow(c.Symbol(n.Symbol)), edge
	if n.Count > 1 {
		mark = fmt.Sprintf("%s×%d", edge, n.Count)
	}
	row.Confidence = n.Confidence
	row.Fields = []query.Field{{Name: "direction", Value: direction}, {Name: "edge", Value: edge, Mark: mark}, {Name: "count", Value: n.Count}}
	return row
}
