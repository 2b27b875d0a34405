package tool

import (
	"slices"
	"strconv"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/reach"
)

// withCallLines adds the lines of their calls to the first rows, which are those of direct.
// One function may call a changed one several times, far from its own first line.
func withCallLines(c *Call, direct []reach.Reached, rows []query.Row) []query.Row {
	names := map[graph.Key]map[graph.Key]bool{}
	for i, r := range direct {
		if names[r.Via] == nil {
			names[r.Via] = namesThatRun(c, c.Symbol(r.Via))
		}
		own := callLines(c, r.Key, names[r.Via])
		if len(own) == 0 {
			continue
		}
		var first []string
		for _, line := range own[:min(len(own), reviewPlaces)] {
			first = append(first, strconv.Itoa(int(line)))
		}
		for j, f := range rows[i].Fields {
			if reason, ok := f.Value.(string); ok && f.Name == query.ReasonField {
				rows[i].Fields[j].Value = reason + " at " + some(first, len(own))
			}
		}
		rows[i].Fields = append(rows[i].Fields, query.Field{Name: "call_lines", Value: own})
	}
	return rows
}

// namesThatRun returns the symbols that a call of s may name, each with whether that takes dispatch.
func namesThatRun(c *Call, s *graph.Symbol) map[graph.Key]bool {
	names := map[graph.Key]bool{s.Key: false}
	for _, r := range c.Above(s.Key) {
		if r.Kind == graph.Overrides || r.Kind == graph.Constructs {
			names[r.To] = r.Kind == graph.Overrides
		}
	}
	if s.Kind.IsType() {
		for _, constructor := range c.Constructors(query.Target{s}) {
			if constructor.Parent == s.Key {
				names[constructor.Key] = false
			}
		}
	}
	return names
}

// callLines returns today's lines on which a user calls one of the names. It reads
// the user's code, since the calls of an interface are the same for each implementation.
func callLines(c *Call, user graph.Key, names map[graph.Key]bool) (lines []int32) {
	all := slices.DeleteFunc(c.OccurrencesWithin(user), func(o graph.Occurrence) bool {
		dispatch, named := names[o.Symbol]
		return !named || !query.Runs(&o) || dispatch && o.Exact
	})
	for _, site := range c.Present(c.OccurrenceRows(all)) {
		if site.Symbol == user {
			lines = append(lines, site.Line)
		}
	}
	return slices.Compact(lines)
}

// newUses returns the code written since indexing that names a changed symbol of
// the product. The graph cannot lead there.
func newUses(c *Call, changed []*graph.Symbol) []query.Row {
	return c.NewCode(query.Where(changed, func(s *graph.Symbol) bool { return s.Kind != graph.KindFile && c.FileOf(s).Flags&graph.TestFile == 0 }))
}
