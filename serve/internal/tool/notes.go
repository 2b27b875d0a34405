package tool

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

// examples is how many places a note names.
const examples = 3

// Unless more is asked for, a list explains its rows only within fewBytes, and counts more than fewTests rows in tests.
const (
	fewBytes = 800
	fewTests = 8
)

func interimNote(v *query.View) []string {
	if interim, err := v.DB.Meta(graph.MetaInterim); !v.Check(err) || interim == "" {
		return nil
	}
	return []string{"interim graph: until the indexers finish, the files that an edit can reach are inferred from syntax"}
}

// admitUnjoined names the artifacts that a tool was to answer from and could not, ahead of the other notes.
// status lists them in full.
func (t *Tool) admitUnjoined(v *query.View, reply *render.Reply) {
	if !t.Across || t.Name == "status" {
		return
	}
	reply.Notes = append(v.DB.Notes(), reply.Notes...)
	if v.DB.Faults != nil {
		withdrawClaims(reply)
	}
}

// tierNote says that an answer drawn from one file is not the compiler's.
func tierNote(f *graph.File) []string {
	if f.Tier == graph.TierPrecise {
		return nil
	}
	return []string{fmt.Sprintf("%s is not precisely indexed: %s", f.Path, f.Cause.Reason())}
}

// some lists the first of total things.
func some(first []string, total int) string {
	if len(first) < total {
		return list(first) + ", …"
	}
	return list(first)
}

// accessNote counts the uses that may reach a property under another's name, and says where they are listed.
func accessNote(c *Call, accesses []graph.Occurrence) []string {
	if len(accesses) == 0 {
		return nil
	}
	named := make([]string, len(accesses))
	for i, o := range accesses {
		named[i] = c.Symbol(o.Symbol).ID()
	}
	slices.Sort(named)
	named = slices.Compact(named)
	return []string{fmt.Sprintf("%s may reach it without naming it: see references to %s",
		render.Count(len(accesses), "use"), some(named[:min(len(named), examples)], len(named)))}
}

// dependencyNote says that code outside the graph may call a target.
func dependencyNote(c *Call, t query.Target) []string {
	if user := c.UnnamedUser(t[0]); user != "" {
		return []string{user}
	}
	return nil
}
