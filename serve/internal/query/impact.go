package query

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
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
func (v *View) Impact(seeds []*graph.Symbol, depth int) []Reached {
	w := v.newWalk(seeds, false)
	w.run(depth)
	// An import says nothing new of a file whose code is listed.
	listed := map[graph.FileKey]bool{}
	for _, r := range w.found {
		listed[r.File] = listed[r.File] || r.Kind != graph.KindFile
	}
	return v.nearestFirst(slices.DeleteFunc(w.found, func(r Reached) bool {
		return r.Kind == graph.KindFile && r.Reason == imports && listed[r.File]
	}))
}

// Tests returns the tests that reach the seeds, nearest first: in at most depth
// steps, or in any number if depth is zero. A seed that is a test has distance zero.
func (v *View) Tests(seeds []*graph.Symbol, depth int) []Reached {
	w := v.newWalk(seeds, true)
	own := slices.Clone(w.front)
	w.run(depth)
	return v.nearestFirst(slices.DeleteFunc(append(own, w.found...), func(r Reached) bool {
		return !isTest(r.Symbol) || len(v.Present([]Row{v.SymbolRow(r.Symbol)})) == 0
	}))
}

func isTest(s *graph.Symbol) bool { return s.Flags&graph.Test != 0 }

func (v *View) nearestFirst(all []Reached) []Reached {
	slices.SortFunc(all, func(a, b Reached) int {
		if a.Distance == b.Distance && a.File != b.File {
			if c := standing(v.File(a.File)) - standing(v.File(b.File)); c != 0 {
				return c
			}
		}
		return cmp.Or(a.Distance-b.Distance, int(a.Key-b.Key))
	})
	return all
}

// ReachedRows returns a row for each symbol, with its distance and reason.
func (v *View) ReachedRows(all []Reached) []Row {
	rows := make([]Row, len(all))
	for i, r := range all {
		rows[i] = v.SymbolRow(r.Symbol)
		rows[i].Confidence = max(rows[i].Confidence, r.Confidence)
		reason := r.Reason
		if via := v.Symbol(r.Via); r.Via != 0 {
			reason += " " + cmp.Or(via.Qualified, via.Path)
		}
		rows[i].Fields = []Field{{Name: "distance", Value: r.Distance}, {Name: ReasonField, Value: reason}}
		if r.Cut {
			rows[i].Fields = append(rows[i].Fields, Field{Name: "cut", Value: true, Mark: "+"})
		}
	}
	return rows
}

// ReasonField names the field that says why a row is in an answer.
const ReasonField = "reason"

// Contents returns a symbol and those declared inside it: for a file, all of its own.
func (v *View) Contents(s *graph.Symbol) []*graph.Symbol {
	switch {
	case s.Kind == graph.KindPackage:
		return v.keep(v.DB.SymbolsOutside(s.Path))
	case s.External(), s.Kind == graph.KindField, s.Kind == graph.KindConstant:
		return []*graph.Symbol{s}
	case s.Kind == graph.KindFile:
		return v.SymbolsIn(s.File)
	}
	return where(v.SymbolsIn(s.File), func(inner *graph.Symbol) bool {
		return inner.Key == s.Key || s.StartLine <= inner.Line && inner.Line <= s.EndLine && v.Inside(inner.Key, s.Key)
	})
}
