package tool

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/reach"
	"example.com/codegraph/serve/internal/render"
)

var pathTool = &Tool{
	Name:    "path",
	Across:  true,
	Summary: "The shortest call chains from one symbol to another, each hop with its line.",
	Details: "A hop is a call, a call through an interface or base (`dispatch`), or a function passed or stored (`value`), which may run later. " +
		"A type or a file stands for all that it holds. Chains pass through test code only if one end is there. " +
		"In JSON each row is a hop, with `chain`, `hop` and `callee`. If there are only chains the other way, a note says so and one is under `sections.reverse`.",
	Handler: handle(callPath),
}

type pathArgs struct {
	From   string `arg:"" help:"Where the chains start."`
	To     string `arg:"" help:"Where they end."`
	Chains int    `help:"Give at most this many." default:"3" min:"1"`
}

func callPath(c *Call, args *pathArgs) (*render.Reply, error) {
	from, errFrom := c.ResolveCalled(args.From)
	to, errTo := c.ResolveCalled(args.To)
	if err := cmp.Or(errFrom, errTo); err != nil {
		return nil, err
	}
	reply, limit := new(render.Reply), min(args.Chains, 100)
	chains, passed := reach.Chains(c.View, from, to, limit+1)
	if len(chains) > limit {
		chains, reply.Notes = chains[:limit], []string{"there are more chains of this length: raise --chains"}
	}
	for i, chain := range chains {
		reply.Sections = append(reply.Sections, chainSection(c, chain, i+1))
	}
	if len(chains) > 0 {
		return withPossible(c, reply, c.WithContents(to)), nil
	}
	// Any place that may use what leads to the end could be the missing hop.
	possible, verdict := reach.PossibleOnTheWay(c.View, c.WithContents(to), c.Symbols(passed)), "no call chain"
	if len(possible) > 0 || hasBlindSpots(c) || valuesWereCut(c, from) || valuesWereCut(c, to) {
		verdict = "no known call chain"
	}
	reply.Lines = []string{fmt.Sprintf("%s from %s to %s", verdict, from.ID(), to.ID())}
	reply.Notes = []string{"calls by dependencies, by reflection and of some values are not followed"}
	addFewPossible(c, reply, possible)
	reversed, _ := reach.Chains(c.View, to, from, 1)
	for _, chain := range reversed {
		reverse := chainSection(c, chain, 1)
		reverse.Name, reverse.Title = "reverse", "reverse: "+reverse.Title
		reply.Sections = append(reply.Sections, reverse)
		reply.Notes = append([]string{"there is only a chain the other way"}, reply.Notes...)
	}
	return reply, nil
}

func chainSection(c *Call, chain []reach.Hop, number int) render.Section {
	name := func(s *graph.Symbol) string { return cmp.Or(s.Qualified, s.Path) }
	section, names := render.Section{Style: render.Uses}, []string{name(c.Symbol(chain[0].Within))}
	for i, hop := range chain {
		row, callee := c.OccurrenceRows([]graph.Occurrence{hop.Occurrence})[0], c.Symbol(hop.Runs)
		row.Fields = []query.Field{{Name: "chain", Value: number}, {Name: "hop", Value: i + 1}, {Name: "callee", Value: callee.ID()}}
		if over := reach.Crossing(c.View, hop); over != "" {
			row.Fields = append(row.Fields, query.Field{Name: "link", Value: over, Mark: over})
		}
		section.Rows, names = append(section.Rows, row), append(names, name(callee))
	}
	section.Title = strings.Join(names, " → ")
	return section
}
