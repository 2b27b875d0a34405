package tool

import (
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/reach"
	"example.com/codegraph/serve/internal/render"
)

// addSoftLinks adds a section with what meets changed or affected code through a string.
func addSoftLinks(c *Call, reply *render.Reply, changed []*graph.Symbol, affected []reach.Reached) {
	links := signalList{rows: c.Present(linkedRows(c, changed, affected))}
	links.appendTo(reply, "soft_links", "linked by a route, event or key")
	reply.Notes = append(reply.Notes, servedNotes(c, append(c.WithContents(changed), reach.Symbols(affected)...))...)
}

func sharedKeyRows(c *Call, t query.Target) []query.Row { return linkedRows(c, t, nil) }

// linkedRows returns the other ends of the symbols' signals, and their routes.
// Of affected code it takes only what leads on: a route's clients and an event's listeners.
func linkedRows(c *Call, changed []*graph.Symbol, affected []reach.Reached) (rows []query.Row) {
	all := signalsOf(c)
	if len(all) == 0 {
		return nil
	}
	own, reached := map[graph.Key]bool{}, map[graph.Key]bool{}
	for _, s := range changed {
		for _, part := range append(c.Contents(s), s) {
			own[part.Key] = true
		}
	}
	for _, r := range affected {
		reached[r.Key] = true
	}
	type end struct {
		role graph.Role
		graph.Channel
	}
	wanted := map[end]bool{}
	opposite := map[graph.Role]graph.Role{
		graph.Serves: graph.Requests, graph.Requests: graph.Serves, graph.Emits: graph.Listens, graph.Listens: graph.Emits, graph.UsesEnv: graph.UsesEnv,
	}
	leadsOn := func(s graph.Signal) bool {
		// Where the handler is no symbol, the one around it says little of what the route runs.
		return reached[s.Symbol] && (s.Role == graph.Emits || s.Role == graph.Serves && s.Detail == "")
	}
	for _, s := range all {
		if s.Topic != "" && (own[s.Symbol] || leadsOn(s)) {
			wanted[end{opposite[s.Role], s.Channel()}] = true
		}
	}
	for _, s := range all {
		if !own[s.Symbol] && wanted[end{s.Role, s.Channel()}] || s.Role == graph.Serves && (own[s.Symbol] || leadsOn(s)) {
			rows = append(rows, signalRow(c, s))
		}
	}
	return rows
}
