package tool

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

var calleesTool = &Tool{
	Name:    "callees",
	Core:    true,
	Across:  true,
	Summary: "Every call in a symbol's body, with the callee's place.",
	Details: "Calls in nested functions count. A row lies at the call; in JSON, `callee`, `callee_file` and `callee_line` say what it calls.",
	Handler: handle(callees),
}

type calleesArgs struct {
	Target   string `arg:"" help:"A name, Type.member, id or file:line."`
	External bool   `help:"Into dependencies too."`
}

func callees(c *Call, args *calleesArgs) (*render.Reply, error) {
	t, err := c.ResolveCalled(args.Target)
	if err != nil {
		return nil, err
	}
	return calleesOf(c, t, args.External), nil
}

func calleesOf(c *Call, t query.Target, external bool) *render.Reply {
	calls, unknown := c.Callees(t)
	notes := tierNote(c.FileOf(t[0]))
	if t[0].External() {
		notes = append(notes, "the graph does not hold the bodies of dependencies")
	}
	if all := len(calls); !external {
		calls = slices.DeleteFunc(calls, func(o graph.Occurrence) bool { return c.Symbol(o.Symbol).External() })
		if len(calls) < all {
			notes = append(notes, fmt.Sprintf("--external adds %s into dependencies", render.Count(all-len(calls), "call")))
		}
	}
	if valuesWereCut(c, t) {
		notes = append(notes, cutValuesNote)
	}
	if len(unknown) > 0 {
		var names []string
		seen := map[string]bool{}
		for _, u := range unknown {
			if !seen[u.Name] {
				names, seen[u.Name] = append(names, u.Name), true
			}
		}
		notes = append(notes, fmt.Sprintf("%s could not be resolved: %s",
			render.Count(len(unknown), "call"), some(names[:min(len(names), 2*examples)], len(names))))
	}
	reply := render.List("callees of "+t.ID(), render.Calls, c.OccurrenceRows(calls), notes...)
	reply.Sections[0].Abridge.Source = fewBytes
	return reply
}
