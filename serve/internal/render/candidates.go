package render

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// fewTestMatches is how many matches in tests are listed beside others; more are counted.
const fewTestMatches = 4

// Candidates explains a target that did not resolve, with ids that can be used
// as they stand, and returns the first of those. For a page in JSON it also returns an object with no rows.
func Candidates(v *query.View, e *query.TargetError, p Page, notes ...string) (message, first, asObject string, err error) {
	message = Clean(shorten(e.Problem, sourceWidth))
	var rows []query.Row
	inTests := 0
	for _, t := range e.Candidates {
		row := v.SymbolRow(t[0])
		row.Fields = []query.Field{{Name: "target", Value: t.ID()}}
		rows = append(rows, row)
	}
	if errors.Is(e, query.ErrAmbiguous) {
		query.Sort(rows)
		// A name that is ambiguous only through members most often means what is not one.
		depth := func(r query.Row) int { return min(strings.Count(v.Symbol(r.Symbol).Qualified, "."), 1) }
		slices.SortStableFunc(rows, func(a, b query.Row) int { return depth(a) - depth(b) })
		if product := query.Where(rows, func(r query.Row) bool { return r.File.Flags&graph.TestFile == 0 }); product != nil &&
			len(rows)-len(product) > fewTestMatches && !p.JSON && !p.Tests && !p.Full && p.Limit == 0 {
			rows, inTests = product, len(rows)-len(product)
		}
		message += "; name one of these:"
	} else if len(rows) > 0 {
		message += "; the nearest are:"
	}
	rows = v.Present(rows)
	total := len(rows)
	if total > 0 {
		first = fmt.Sprint(rows[0].Fields[0].Value)
	}
	rows = rows[:min(total, cmp.Or(p.Limit, DefaultLimit))]
	if p.JSON {
		candidates := []object{}
		for i := range rows {
			candidates = append(candidates, rowObject(v, &rows[i], Related, p.Brief))
		}
		reply := &Reply{Notes: notes, Fields: []query.Field{{Name: "error", Value: e.Problem}, {Name: "candidates", Value: candidates}}}
		asObject, err = asJSON(v, reply, Page{})
	}
	room := p.Bytes() - minFooter
	for i, r := range rows {
		line := fmt.Sprintf("\n  %s  %s", Clean(fmt.Sprint(r.Fields[0].Value)), v.Symbol(r.Symbol).Kind)
		if r.Line != 0 {
			line += ", line " + number(r.Line)
		}
		if s := v.Symbol(r.Symbol); r.Fields[0].Value == s.ID() && s.Namesake != 0 { // only that tells overloads apart
			line += "  " + Clean(shorten(s.Signature, rowWidth))
		}
		if len(message)+len(line) > room {
			rows = rows[:i]
			break
		}
		message += line
	}
	if len(rows) < total {
		message += fmt.Sprintf("\n  … %d more", total-len(rows))
	}
	if inTests > 0 {
		message += fmt.Sprintf("\n  … %d in tests: --tests", inTests)
	}
	if notes != nil {
		message += "\n" + strings.TrimSuffix(prose("note: ", notes), "\n")
	}
	return message, first, asObject, err
}
