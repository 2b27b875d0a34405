package tool

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

var referencesTool = &Tool{
	Name:    "references",
	Core:    true,
	Across:  true,
	Summary: "Every use of a symbol or file, but not its definition.",
	Details: "Rows are the places that name the target. Calls that reach it through an interface name another symbol: a note counts them, and `callers` lists them. " +
		"A note also counts the uses of a property that it implements or overrides.",
	Handler: handle(references),
}

type referencesArgs struct {
	Target string `arg:"" help:"A name, Type.member, id or file:line."`
	Use    string `help:"Only this use." enum:"read,call,value,write,type,import,extends,implements,mention"`
}

func references(c *Call, args *referencesArgs) (*render.Reply, error) {
	t, err := c.OrFamily(c.ResolveUsed(args.Target, c.Resolve))
	if err != nil {
		return nil, err
	}
	found, accesses, title := c.References(t), c.Accesses(t), "references to "+fullName(t)
	for i, o := range found {
		if args.Use == graph.UseWrite.String() && o.Use == graph.UseCall && query.IsSetter(c.Symbol(o.Symbol).Name) { // it is both
			found[i].Use = graph.UseWrite
		}
	}
	if args.Use != "" {
		isOther := func(o graph.Occurrence) bool { return o.Use.String() != args.Use }
		found, accesses = slices.DeleteFunc(found, isOther), slices.DeleteFunc(accesses, isOther)
		title = args.Use + " " + title
	}
	notes := accessNote(c, accesses)
	if args.Use == "" || args.Use == graph.UseCall.String() {
		indirect := 0
		for _, o := range c.Callers(t) {
			if !slices.ContainsFunc(t, func(s *graph.Symbol) bool { return s.Key == o.Symbol }) {
				indirect++
			}
		}
		if indirect > 0 {
			notes = append(notes, fmt.Sprintf("callers adds %s that may reach it without naming it", render.Count(indirect, "call")))
		}
	}
	// New text could be a use of any kind.
	uses := useSection(c, title, t, found)
	if len(uses.Rows) == 0 && args.Use == "" {
		notes = append(notes, dependencyNote(c, t)...)
	}
	uses.Unproven = len(uses.Rows) == 0 && notes != nil
	return withPossible(c, &render.Reply{Sections: []render.Section{uses}, Notes: notes}, t), nil
}
