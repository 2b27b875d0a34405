package tool

import (
	"fmt"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

var similarTool = &Tool{
	Name:    "similar",
	Summary: "The functions that are near copies of one, or of those in a type or a file.",
	Details: "Functions of at least 30 tokens are compared by their runs of 8 tokens, with comments dropped and all names, and all literals, made alike. " +
		"MinHash finds the candidates. `similarity` is the percentage of runs that both have, from 50 up; the best five are kept for each function. " +
		"Generated and vendored code is left out.",
	Handler: handle(similar),
}

type similarArgs struct {
	Target string `arg:"" help:"A name, Type.member, id, file:line or file."`
}

func similar(c *Call, args *similarArgs) (*render.Reply, error) {
	t, err := c.Resolve(args.Target)
	if err != nil {
		return nil, err
	}
	return render.List("like "+t.ID()+", by tokens", render.Reasons, similarRows(c, t)), nil
}

func similarRows(c *Call, t query.Target) (rows []query.Row) {
	for _, key := range c.Parts(t) {
		all, err := c.DB.LikenessesOf(key)
		c.Check(err)
		for _, l := range all {
			row := softRow(c, c.Symbol(l.Other), "similar", fmt.Sprintf("%d%% like %s", l.Percent, c.Symbol(key).Qualified))
			row.Fields = append(row.Fields, query.Field{Name: "similarity", Value: l.Percent})
			rows = append(rows, row)
		}
	}
	return rows
}

// softRow is a symbol that is tied to a target by something other than an exact edge.
func softRow(c *Call, s *graph.Symbol, link, reason string) query.Row {
	row := c.SymbolRow(s)
	row.Confidence, row.Fields = graph.Inferred, []query.Field{{Name: "link", Value: link}, {Name: query.ReasonField, Value: reason}}
	return row
}
