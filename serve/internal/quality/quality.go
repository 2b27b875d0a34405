// Package quality ranks what may deserve attention in a repository. It looks up
// what indexing has measured, and docs/analysis.md gives each definition.
package quality

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// A Check finds one kind of thing.
type Check struct {
	Kind  string
	Title string
	Fails bool // a finding is an error, not advice
	find  func(*Audit) (method string, found []Finding)
}

// Checks lists them in the order in which they are reported.
var Checks = []Check{
	{"boundaries", "boundary breaches", true, (*Audit).breaches},
	{"cycles", "cycles", false, (*Audit).cycles},
	{"dead", "dead code", false, (*Audit).dead},
	{"hotspots", "hotspots", false, (*Audit).hotspots},
	{"complexity", "complex functions", false, (*Audit).complex},
	{"large", "large functions", false, (*Audit).large},
	{"coupling", "coupled packages", false, (*Audit).coupling},
	{"duplicates", "duplicates", false, (*Audit).duplicates},
}

// A Finding is a place, and why it stands out.
type Finding struct {
	query.Row
	Score  int // ranks it among those of its kind
	Reason string
}

// A Result is all that a check found, the highest score first.
type Result struct {
	Check
	Method   string // how they were found
	Findings []Finding
}

// An Audit runs checks on one graph.
type Audit struct {
	*query.View
	Notes      []string
	structure  *graph.Structure
	complexity []int32
}

// New returns an audit of what a view shows.
func New(v *query.View) *Audit {
	a := &Audit{View: v}
	var errs [2]error
	a.structure, errs[0] = v.DB.Structure()
	a.complexity, errs[1] = v.DB.Complexity()
	if v.Check(cmp.Or(errs[:]...)) && a.complexity == nil && len(v.Files()) > 0 {
		a.Notes = append(a.Notes, "this artifact holds no measurements, so findings are missing; run `cg index`")
	}
	return a
}

// Run runs a check. It keeps the findings under a path that are still in the checkout.
func (a *Audit) Run(c Check, under string) Result {
	method, all := c.find(a)
	r := Result{Check: c, Method: method}
	for _, f := range all {
		if under != "" && f.File.Path != under && !query.Under(f.File.Path, under) {
			continue
		}
		if today := a.Present([]query.Row{f.Row}); len(today) > 0 {
			f.Row = today[0]
			r.Findings = append(r.Findings, f)
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return cmp.Compare(b.Score, a.Score) })
	return r
}

func (a *Audit) at(s *graph.Symbol, score int, format string, args ...any) Finding {
	return Finding{a.SymbolRow(s), score, fmt.Sprintf(format, args...)}
}

// firstUse returns the row where a dependency first shows in its file.
func (a *Audit) firstUse(d graph.Dependency) query.Row {
	from := a.File(d.From)
	all := a.OccurrencesIn(d.From, 1, int32(from.Lines)+1)
	for i, o := range all {
		if s := a.Symbol(o.Symbol); o.Use != graph.UseMention && s.File == d.To && (d.To != 0 || s.Path == a.Symbol(d.Package).Path) {
			return a.OccurrenceRows(all[i : i+1])[0]
		}
	}
	return a.SymbolRow(a.Symbol(from.Symbol))
}

// best keeps the n highest findings of a check that has no natural threshold.
func best(found []Finding, n int) []Finding {
	slices.SortStableFunc(found, func(a, b Finding) int { return cmp.Compare(b.Score, a.Score) })
	return found[:min(n, len(found))]
}
