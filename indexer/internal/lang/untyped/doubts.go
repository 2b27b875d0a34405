package untyped

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax/cst"
)

// FindTargets notes what the assignments in a file's tree assign, for [Walker.Doubt].
func (w *Walker) FindTargets(n *cst.Node) {
	if left := n.Get("left"); left != nil && strings.Contains(n.Kind, "assignment") {
		w.targets = append(w.targets, left)
		if left.Is("left_assignment_list", "list_literal") {
			w.targets = append(w.targets, left.All()...)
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
