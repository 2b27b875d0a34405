package cst

import (
	"bytes"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A Walker is a builder that takes nodes. Each language embeds one.
type Walker struct{ *syntax.Builder }

// Start parses a text, and returns its tree and a walker for it.
func (g *Grammar) Start(text []byte) (*Node, Walker) {
	w := Walker{syntax.NewBuilder(text)}
	root, broken := g.parse(text)
	if broken && g.Mend != nil {
		if mended := g.Mend(text); !bytes.Equal(mended, text) {
			root, broken = g.parse(mended)
		}
	}
	w.Broken = broken
	return root, w
}

// Str returns a node's text.
func (w Walker) Str(n *Node) string { return n.Text(w.Text) }

// Ident adds a read of an identifier.
func (w Walker) Ident(n *Node) syntax.ExprID {
	if n == nil {
		return 0
	}
	return w.Name(n.Start, n.End)
}

// Member adds a read of the member of x that n names.
func (w Walker) Member(x syntax.ExprID, n *Node) syntax.ExprID {
	if n == nil {
		return 0
	}
	return w.Site(syntax.Member, x, n.Start, n.End)
}

// NewDecl describes the declaration that spans whole. Its signature runs up to
// body, or is its first line if body is nil.
func (w Walker) NewDecl(kind graph.Kind, name, whole, body *Node) syntax.Decl {
	d := syntax.Decl{Name: w.Str(name), Kind: kind, Pos: name.Start, Start: whole.Start, End: whole.End}
	if body != nil {
		d.Signature = w.Signature(whole.Start, body.Start)
	} else {
		d.Signature = w.FirstLine(whole.Start, whole.End)
	}
	d.Doc = w.DocOf(whole)
	return d
}

// Each returns the value of each of a node's named children.
func Each(n *Node, walk func(*Node) syntax.ExprID) []syntax.ExprID {
	values := []syntax.ExprID{}
	for kid := range n.All() {
		values = append(values, walk(kid))
	}
	return values
}

// DocOf returns the comment above a node.
func (w Walker) DocOf(n *Node) string {
	return syntax.CommentText(w.Text[n.Comment.Start:n.Comment.End])
}
