package tool

import (
	"strings"

	"example.com/codegraph/internal/graph"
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
