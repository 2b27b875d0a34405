package tool

import (
	"fmt"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// examples is how many places a note names.
const examples = 3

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

// dependencyNote says that code outside the graph may call a target.
func dependencyNote(c *Call, t query.Target) []string {
	for _, r := range c.Above(t[0].Key) {
		if above := c.Symbol(r.To); r.Kind == graph.Overrides && above.External() {
			return []string{"it implements " + above.ID() + ", which dependencies may call"}
		}
	}
	if c.IsSpecial(t[0]) {
		return []string{"the language or a library may call it without naming it"}
	}
	if c.IsRegistered(t[0]) {
		return []string{"a framework may call it through its decorator"}
	}
	return nil
}
