// Package reach walks the graph: what depends on a symbol, the tests that reach it,
// and the call chains between two.
package reach

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// A Reached is a symbol that depends on a seed, by the shortest chain of uses.
type Reached struct {
	*graph.Symbol
	Distance   int              // 1 for a direct user
	Via        graph.Key        // what it depends on, one step nearer to the seeds
	Reason     string           // how it depends on Via, as a verb: "calls", "extends"
	Confidence graph.Confidence // of the chain's weakest step
	Cut        bool             // more depends on it, past the depth that was asked for
}

// Impact returns what depends on the seeds in at most depth steps, nearest
// first. A seed that is a file or a type stands for all that is declared in it.
func Impact(v *query.View, seeds []*graph.Symbol, depth int) []Reached {
	return newWalk(v, seeds, false).impact(depth)
}

func (w *walk) impact(depth int) []Reached {
	w.run(depth)
	// An import says nothing new of a file whose code is listed.
	listed := map[graph.FileKey]bool{}
	for _, r := range w.found {
		listed[r.File] = listed[r.File] || r.Kind != graph.KindFile
	}
	return nearestFirst(w.View, slices.DeleteFunc(w.found, func(r Reached) bool {
		return r.Kind == graph.KindFile && (r.Reason == imports || r.Reason == loads) && listed[r.File]
	}))
}

// Tests returns the tests that reach the seeds, nearest first: in at most depth
// steps, or in any number if depth is zero. A seed that is a test has distance zero.
func Tests(v *query.View, seeds []*graph.Symbol, depth int) []Reached {
	return newWalk(v, seeds, true).tests(depth)
}

// Edits are what has changed.
type Edits struct {
	Seeds  []*graph.Symbol // what may now behave differently, as this graph has it
	Loaded []*graph.Symbol // the files whose loading may

	Pending bool // the graph has the text from before some of them
}

func (e Edits) walk(v *query.View, running bool) *walk {
	w := newWalk(v, e.Seeds, running)
	w.edited = true
	for _, file := range e.Loaded {
		w.loaded = append(w.loaded, start{from: &Reached{Symbol: file}})
	}
	return w
}

// Affected is [Impact] for edits.
func Affected(v *query.View, e Edits, depth int) []Reached { return e.walk(v, false).impact(depth) }

// SomeTests is [Tests] for a caller that shows a few. Where thousands of symbols
// lie at one distance, it follows only some.
func SomeTests(v *query.View, seeds []*graph.Symbol, depth int) []Reached {
	w := newWalk(v, seeds, true)
	w.widest = 2000
	return w.tests(depth)
}

func (w *walk) tests(depth int) []Reached {
	own := slices.Clone(w.newest)
	w.run(depth)
	return nearestFirst(w.View, slices.DeleteFunc(append(own, w.found...), func(r Reached) bool {
		return !query.IsTest(r.Symbol) || len(w.Present([]query.Row{w.SymbolRow(r.Symbol)})) == 0
	}))
}

func nearestFirst(v *query.View, all []Reached) []Reached {
	slices.SortFunc(all, func(a, b Reached) int {
		if a.Distance == b.Distance && a.File != b.File {
			x, y := v.File(a.File), v.File(b.File)
			if c := cmp.Or(cmp.Compare(x.Repository, y.Repository), query.FileOrder(x)-query.FileOrder(y)); c != 0 {
				return c
			}
		}
		return cmp.Or(a.Distance-b.Distance, int(a.Key-b.Key))
	})
	return all
}

// Rows returns a row for each symbol, with its distance and reason.
func Rows(v *query.View, all []Reached) []query.Row {
	rows := make([]query.Row, len(all))
	for i, r := range all {
		rows[i] = v.SymbolRow(r.Symbol)
		rows[i].Confidence = max(rows[i].Confidence, r.Confidence)
		reason := r.Reason
		if via := v.Symbol(r.Via); r.Via != 0 {
			reason += " " + cmp.Or(via.Qualified, via.Path)
		}
		rows[i].Fields = []query.Field{{Name: "distance", Value: r.Distance}, {Name: query.ReasonField, Value: reason}}
		if r.Cut {
			rows[i].Fields = append(rows[i].Fields, query.Field{Name: "cut", Value: true, Mark: "+"})
		}
	}
	return rows
}

// Symbols returns the symbol of each.
func Symbols(all []Reached) []*graph.Symbol {
	symbols := make([]*graph.Symbol, len(all))
	for i, r := range all {
		symbols[i] = r.Symbol
	}
	return symbols
}
