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
	type call struct{ from, to graph.Key }
	lines, read := map[call][]int32{}, map[graph.Key]bool{}
	for i, r := range direct {
		if !read[r.Via] {
			read[r.Via] = true
			for _, site := range c.Present(c.OccurrenceRows(c.Callers(query.Target{c.Symbol(r.Via)}))) {
				at := call{site.Symbol, r.Via}
				lines[at] = append(lines[at], site.Line)
			}
		}
		own := slices.Compact(slices.Clone(lines[call{r.Key, r.Via}]))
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

// newUses returns the code written since indexing that names a changed symbol of
// the product. The graph cannot lead there.
func newUses(c *Call, changed []*graph.Symbol) (rows []query.Row) {
	for _, s := range changed {
		if s.Kind != graph.KindFile && c.FileOf(s).Flags&graph.TestFile == 0 {
			code, _ := c.NewText(query.Target{s})
			rows = append(rows, code...)
		}
	}
	query.Sort(rows)
	return query.OnePerLine(rows)
}
