package cst

import "example.com/codegraph/indexer/internal/syntax"

// An Embedded is code inside a text of another kind, such as a script in a page.
// The grammar reads it between Before and After, which make a program of a fragment.
type Embedded struct {
	Span
	Before, After string
	Whole         bool // it is of no use unless it parses without an error
}

// place maps an offset in what the grammar read to one in the file. What was added has no width.
func (e *Embedded) place(offset uint32) int32 {
	return min(max(e.Start+int32(offset)-int32(len(e.Before)), e.Start), e.End)
}

// Embed parses embedded code, and returns a tree whose positions are the file's.
// That is nil, and nothing is recorded, if the code must be whole and is not.
func (g *Grammar) Embed(w Walker, text []byte, e Embedded) *Node {
	code := []byte(e.Before + w.Text[e.Start:e.End] + e.After)
	if g.Prepare != nil {
		code = g.Prepare(code)
	}
	tree := g.tree(code)
	if tree.RootNode().HasError() && !e.Whole && g.Mend != nil {
		tree.Close()
		tree = g.tree(g.Mend(code))
	}
	defer tree.Close()
	if tree.RootNode().HasError() {
		if e.Whole {
			return nil
		}
		w.Broken = true
	}
	root := g.copy(tree, text, w.Builder, &e)
	w.addTerms(root, false)
	return root
}

// Host returns a walker for a text that is no code itself. Its Walk is yet to be set.
func Host(text []byte) Walker { return Walker{Builder: syntax.NewBuilder(text)} }
