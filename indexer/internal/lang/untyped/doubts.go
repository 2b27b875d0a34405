package untyped

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax/cst"
)

// FindTargets notes what the assignments in a file's tree assign, for [Walker.Doubt].
func (w *Walker) FindTargets(n *cst.Node) {
	if left := n.Get("left"); left != nil && strings.Contains(n.Kind, "assignment") {
		found := []*cst.Node{left}
		if left.Is("left_assignment_list", "list_literal") {
			found = append(found, left.All()...)
		}
		if w.lastSet == nil {
			w.lastSet = map[string]int32{}
		}
		for _, target := range found {
			w.targets, w.lastSet[w.Str(target)] = append(w.targets, target), target.Start
		}
	}
	for _, kid := range n.All() {
		w.FindTargets(kid)
	}
}

// Doubt opens, from an offset on, the values of the variables that are assigned between two others. It is for
// code that does not run once from top to bottom: a loop's next round, or a handler after any part of its body.
func (w *Walker) Doubt(start, end, from int32) {
	i, _ := slices.BinarySearchFunc(w.targets, start, func(n *cst.Node, at int32) int { return cmp.Compare(n.Start, at) })
	seen := map[string]bool{}
	for ; i < len(w.targets) && w.targets[i].Start < end; i++ {
		w.Spend(1)
		name := w.Str(w.targets[i])
		if v := w.variables[name]; v.pos != 0 && !seen[name] {
			seen[name] = true
			w.set(name, variable{w.AnyOf(v.value, 0), v.pos}, from)
		}
	}
}

// DoubtLater opens, from an offset on, the values of the variables whose names are assigned after it. It is for
// a closure that is kept, and so may run at any later time.
func (w *Walker) DoubtLater(from int32) {
	w.Spend(len(w.variables))
	for _, name := range slices.Sorted(maps.Keys(w.variables)) {
		if v := w.variables[name]; v.pos != 0 && w.lastSet[name] >= from {
			w.set(name, variable{w.AnyOf(v.value, 0), v.pos}, from)
		}
	}
}
