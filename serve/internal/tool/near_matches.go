package tool

import (
	"fmt"

	"example.com/codegraph/serve/internal/query"
)

// nearMatchNote names the implementations that could not be decided, of a type
// or an interface, or of the one that has a method.
func nearMatchNote(c *Call, t query.Target) []string {
	all, err := c.DB.NearMatches()
	c.Check(err)
	key := t[0].Key
	if t[0].Kind.Callable() {
		key = t[0].Parent
	}
	var pairs []string
	total := 0
	for _, n := range all {
		if n.Type != key && n.Interface != key {
			continue
		}
		if total++; total <= examples {
			s := c.Symbol(n.Type)
			pairs = append(pairs, fmt.Sprintf("%s (%s:%d) may implement %s", s.Qualified, s.Path, s.Line, c.Symbol(n.Interface).Qualified))
		}
	}
	if total == 0 {
		return nil
	}
	return []string{some(pairs, total) + ": the signatures differ only in types of dependencies, which may be aliases"}
}
