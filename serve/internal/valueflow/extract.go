package valueflow

import (
	"bytes"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/dataflow"
)

// An Extraction is what crosses the edges of some lines of a function.
type Extraction struct {
	In, Out, Mutated []Crossing
	Jumps            []dataflow.Event // those that leave the lines, or depend on the function around them
}

// A Crossing is a variable, and the first event that makes it cross.
type Crossing struct {
	Name string
	dataflow.Event
}

// Extract works out what lines from to to would need as a function of their own.
// For lines 2 and 3 of
//
//	1  n := len(items)
//	2  total := n * price
//	3  cart.count = n
//	4  return total
//
// n, price and cart go in, total comes out, and cart is mutated.
func (t *Tracer) Extract(function *graph.Symbol, file graph.FileKey, from, to int32) (x Extraction) {
	inside := func(at dataflow.Place) bool { return from <= at.Line && at.Line <= to }
	again := to + 1 // the first line that can run after them: in a loop, the loop's
	events := map[int32][]dataflow.Event{}
	for _, e := range t.Events(file) {
		switch {
		case e.Role == dataflow.Loop:
			if e.Line < from && e.To.Line >= to {
				again = min(again, e.Line)
			}
		case e.Role > dataflow.Loop && inside(e.Place) && (!inside(e.To) || e.To.Line == function.StartLine):
			x.Jumps = append(x.Jumps, e)
		case function.StartLine <= e.Line && e.Line <= function.EndLine:
			events[e.Variable] = append(events[e.Variable], e)
		}
	}
	for _, v := range t.Variables(function) {
		own := events[v.Defined.Variable]
		first := func(list *[]Crossing, holds func(dataflow.Event) bool) bool {
			i := slices.IndexFunc(own, holds)
			if i >= 0 && list != nil {
				*list = append(*list, Crossing{v.Name, own[i]})
			}
			return i >= 0
		}
		// One that is defined inside the loop starts afresh each time round.
		lives := func(e dataflow.Event) bool {
			return e.Role.Reads() && (e.Line > to || e.Line >= again && v.Defined.Line <= again)
		}
		writes := func(e dataflow.Event) bool { return inside(e.Place) && e.Role.Writes() }
		leaves := first(nil, lives) && first(&x.Out, writes)
		if inside(v.Defined.Place) {
			continue
		}
		first(&x.Mutated, func(e dataflow.Event) bool { return inside(e.Place) && e.Role == dataflow.Mutate })
		read := first(&x.In, func(e dataflow.Event) bool { return inside(e.Place) && e.Role.Reads() })
		// Where a branch may skip the assignment, the old value has to pass through.
		if !read && leaves && !first(nil, func(e dataflow.Event) bool { return writes(e) && t.startsOutermost(file, from, to, e.Place) }) {
			first(&x.In, writes)
		}
	}
	return x
}

// startsOutermost reports whether a name is among the first of a statement that
// is indented no more than any of the lines from to to, and so stands in no branch.
func (t *Tracer) startsOutermost(file graph.FileKey, from, to int32, name dataflow.Place) bool {
	text := t.IndexedText(file)
	indent := func(n int32) int { return len(text.Line(n)) - len(bytes.TrimLeft(text.Line(n), " \t")) }
	for n := from; n <= to; n++ {
		if indent(n) < indent(name.Line) && indent(n) < len(text.Line(n)) {
			return false
		}
	}
	line := string(text.Line(name.Line))
	before := strings.TrimSpace(line[:min(max(int(name.Col)-1, 0), len(line))])
	return !strings.ContainsAny(before, ":{)") && (strings.Trim(before, "([") == "" || strings.HasSuffix(before, ","))
}
