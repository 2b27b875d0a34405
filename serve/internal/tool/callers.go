package tool

import (
	"fmt"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

var callersTool = &Tool{
	Name:    "callers",
	Core:    true,
	Across:  true,
	Summary: "Every call of a function, method or class: direct, by dispatch, or passed as a value.",
	Details: "Calling a class calls its constructor, so each has the other's callers. A call marked `through a value` is of a variable, field or parameter that may hold it. A conversion or an import is not a call; `references` has those.",
	Handler: handle(callers),
}

type targetArgs struct {
	Target string `arg:"" help:"A name, Type.member, id or file:line."`
}

func callers(c *Call, args *targetArgs) (*render.Reply, error) {
	t, err := c.OrFamily(c.ResolveUsed(args.Target, c.ResolveCalled))
	if err != nil {
		return nil, err
	}
	return callersOf(c, t, args.Target), nil
}

func callersOf(c *Call, t query.Target, typed string) *render.Reply {
	calls, notes := useSection(c, "callers of "+heading(t, typed), t, c.Callers(t)), []string(nil)
	if t[0].Kind == graph.KindFile {
		calls.Unproven = true
		notes = append(notes, "a file is not called: `impact` gives the code that uses it, and `outline` its functions")
	} else if len(calls.Rows) == 0 {
		if n := len(c.References(t)); n > 0 {
			notes = append(notes, fmt.Sprintf("it has %s: see references", render.Count(n, "other use")))
		}
		unnamed := append(accessNote(c, c.Accesses(t)), dependencyNote(c, t)...)
		notes, calls.Unproven = append(notes, unnamed...), unnamed != nil
	}
	reply := withPossible(c, &render.Reply{Sections: []render.Section{calls}, Notes: notes}, t)
	return admitLostValues(c, reply, t)
}

// heading names a target by its id, without the path if that is what was typed.
func heading(t query.Target, typed string) string {
	if _, name, ok := strings.Cut(typed, "::"); ok && typed == t.ID() && !t[0].External() {
		return name
	}
	return fullName(t)
}

// fullName is a target's id, and says so if the target is a family.
func fullName(t query.Target) string {
	if n := t.Implementations(); n > 0 {
		return fmt.Sprintf("%s and %s of that name", t.ID(), render.Count(n, "implementation"))
	}
	return t.ID()
}

// abridgedUses keeps the source of a few calls. Past that, a reader wants to know who calls, and then only where.
var abridgedUses = render.Abridgement{Source: 300, Names: 20, Tests: 2, Alone: 5}

// useSection lists uses of a target, and the new text that names it.
func useSection(c *Call, title string, t query.Target, uses []graph.Occurrence) render.Section {
	rows, rest := c.FirstUses(t, uses, c.Page.Span())
	return render.Section{Title: title, Style: render.Uses, Rows: rows, Tallies: rest, Abridge: abridgedUses}
}
