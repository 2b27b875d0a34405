package tool

import (
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

// taggedAs returns the symbols that have a tag, written in any case.
func taggedAs(c *Call, tag string) ([]graph.Key, error) {
	for _, name := range graph.TagNames() {
		if strings.EqualFold(name, tag) {
			return c.DB.Tagged(name)
		}
	}
	return nil, usagef("search: there is no tag %q; the tags are %s", tag, list(graph.TagNames()))
}

func listTagged(c *Call, tag string, keys []graph.Key) *render.Reply {
	rows := make([]query.Row, len(keys))
	for i, key := range keys {
		rows[i] = c.SymbolRow(c.Symbol(key))
	}
	query.Sort(rows)
	return render.List("tagged "+tag, render.Related, rows)
}
