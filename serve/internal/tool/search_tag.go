package tool

import (
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// taggedAs returns the symbols that have a tag, written in any case.
func taggedAs(v *query.View, tag string) ([]graph.Key, error) {
	for _, name := range graph.TagNames() {
		if strings.EqualFold(name, tag) {
			return v.DB.Tagged(name)
		}
	}
	return nil, usagef("search: there is no tag %q; the tags are %s", tag, list(graph.TagNames()))
}
