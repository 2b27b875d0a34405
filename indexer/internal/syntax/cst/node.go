package cst

import (
	"iter"
	"slices"
)

// Is reports whether the node is of one of the kinds.
func (n *Node) Is(kinds ...string) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// Get returns the first child with a field name, or nil.
func (n *Node) Get(field string) *Node {
	if n != nil {
		for _, kid := range n.Kids {
			if kid.Field == field {
				return kid
			}
		}
	}
	return nil
}

// Find returns the first child of one of the kinds, or nil.
func (n *Node) Find(kinds ...string) *Node {
	if n != nil {
		for _, kid := range n.Kids {
			if kid.Is(kinds...) {
				return kid
			}
		}
	}
	return nil
}

// Has reports whether a child is of one of the kinds.
func (n *Node) Has(kinds ...string) bool { return n.Find(kinds...) != nil }

// All yields the named children.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n == nil {
			return
		}
		for _, kid := range n.Kids {
			if kid.Named && !yield(kid) {
				return
			}
		}
	}
}

// At returns named child number i, counted from 0, or nil.
func (n *Node) At(i int) *Node {
	for kid := range n.All() {
		if i == 0 {
			return kid
		}
		i--
	}
	return nil
}

// Text returns the node's part of the text that it was parsed from.
func (n *Node) Text(text string) string {
	if n == nil {
		return ""
	}
	return text[n.Start:n.End]
}

// StartAfter returns where the node's code goes on at or after an offset, past
// white space and comments.
func (n *Node) StartAfter(offset int32) int32 {
	if n.Start >= offset {
		return n.Start
	}
	for _, kid := range n.Kids {
		if kid.End > offset {
			return kid.StartAfter(offset)
		}
	}
	return n.End
}
