package tool

import (
	"context"
	"math"

	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

// Reply runs a command for a caller that shows the reply in a way of its own. Unless
// the command has a limit, the reply has every row.
func Reply(ctx context.Context, v *query.View, c Command) (*render.Reply, error) {
	r, err := Bind(c)
	if err != nil {
		return nil, err
	}
	if r.each != nil {
		return nil, usagef("%s: give one target", c.Tool)
	}
	page := render.Page{JSON: true, Limit: r.page.Limit}
	if page.Limit == 0 {
		page.Limit = math.MaxInt32
	}
	reply, err := r.tool.Handler.run(&Call{View: v, Context: ctx, Page: page}, r.args)
	if err == nil {
		r.tool.admitUnjoined(v, reply)
	}
	return reply, err
}

// Callers is the reply of that tool, with every row, for a target that is already resolved.
func Callers(v *query.View, t query.Target) *render.Reply {
	return callersOf(wholeCall(v), t, t.ID())
}

// Callees is the same for that tool.
func Callees(v *query.View, t query.Target) *render.Reply { return calleesOf(wholeCall(v), t, false) }

// Doubts is a reply with no rows, which says what any walk that ends at a target may lack.
func Doubts(v *query.View, t query.Target) *render.Reply {
	c := wholeCall(v)
	reply := &render.Reply{Notes: dependencyNote(c, t)}
	addFewPossible(c, reply, nil)
	return admitCutValues(c, reply, t)
}

func wholeCall(v *query.View) *Call {
	return &Call{View: v, Page: render.Page{JSON: true, Limit: math.MaxInt32}}
}
