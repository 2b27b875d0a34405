package untyped

import (
	"cmp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

// Branches are the ways through a statement, of which one runs.
type Branches struct {
	w      *Walker
	leaves func(body *cst.Node) bool
	arms   []arm
}

type arm struct {
	body  *cst.Node
	span  cst.Span
	enter func(from int32)
}

// Branches starts those of a statement. Leaves reports whether a body never reaches the code after it.
func (w *Walker) Branches(leaves func(body *cst.Node) bool) *Branches {
	return &Branches{w: w, leaves: leaves}
}

// Add adds the arm of a body, or an empty one at an offset if that is nil.
// Enter, which may be nil, runs first, and is given the offset where the arm starts.
func (b *Branches) Add(body *cst.Node, at int32, enter func(from int32)) {
	extent := cmp.Or(body, &cst.Node{Start: at, End: at})
	b.arms = append(b.arms, arm{body, cst.Span{Start: extent.Start, End: extent.End}, enter})
}

// Walk walks the arms, and returns the value of any body. From an offset on, a variable has the value that any arm left it.
func (b *Branches) Walk(end int32) syntax.ExprID {
	var results []syntax.ExprID
	var changed []change
	w, values, through := b.w, map[string][]syntax.ExprID{}, 0
	for _, a := range b.arms {
		kept := len(w.changes)
		if a.enter != nil {
			a.enter(a.span.Start)
		}
		if a.body != nil {
			results = append(results, w.Walk(a.body))
		}
		last := w.leave(kept, a.span.End)
		if b.leaves(a.body) {
			continue
		}
		through++
		for _, c := range last {
			if values[c.name] == nil {
				changed = append(changed, c)
			}
			values[c.name] = append(values[c.name], c.was.value)
		}
	}
	for _, c := range changed {
		all := values[c.name]
		if len(all) < through {
			all = append(all, w.variables[c.name].value)
		}
		w.set(c.name, variable{w.AnyOf(all...), c.was.pos}, end)
	}
	return w.AnyOf(results...)
}

// leave is [Walker.undo] at the end of an arm, from where the variables have their earlier values again.
func (w *Walker) leave(kept int, end int32) []change {
	last := w.undo(kept)
	for _, c := range last {
		if w.variables[c.name].pos == 0 { // it is nil in the other arms
			w.set(c.name, variable{w.Nothing(), c.was.pos}, end)
		} else {
			w.bind(c.name, w.variables[c.name], end)
		}
	}
	return last
}
