package cst

import (
	"bytes"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A Walker is a builder that takes nodes. Each language embeds one.
type Walker struct {
	*syntax.Builder
	Walk func(*Node) syntax.ExprID // the language's visit of any node, or of nil
}

// Start parses a text, and returns its tree and a walker for it, whose Walk is yet to be set.
func (g *Grammar) Start(text []byte) (*Node, Walker) {
	w := Walker{Builder: syntax.NewBuilder(text)}
	if g.Prepare != nil {
		text = g.Prepare(text)
	}
	root, broken := g.parse(text, w.Builder)
	if broken && g.Mend != nil {
		if mended := g.Mend(text); !bytes.Equal(mended, text) {
			w.ForgetWords()
			root, broken = g.parse(mended, w.Builder)
		}
	}
	w.Broken = broken
	w.addTerms(root, false)
	return root, w
}

// Begin is [Grammar.Start] for a whole file, whose nodes walk is to visit.
func (w *Walker) Begin(g *Grammar, path string, text []byte, walk func(*Node) syntax.ExprID) (root *Node) {
	root, *w = g.Start(text)
	w.Walk = walk
	w.NoteTestFile(path)
	return root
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

// Repeat makes a second site of an alias that spells the name of its site again,
// as in "import f as f": a rename must change both. It reports whether it did.
func (w Walker) Repeat(site syntax.ExprID, alias *Node) bool {
	e := w.Exprs[w.Head(site)]
	if e.Op != syntax.Name && e.Op != syntax.Member || alias == nil || alias.Start == e.Pos || w.Str(alias) != w.NameOf(&e) {
		return false
	}
	w.Mark(w.Site(e.Op, e.X, alias.Start, alias.End), e.Use, e.Flags)
	return true
}

// NewDecl describes the declaration that spans whole. Its signature runs up to
// body, or is its first line if body is nil.
func (w Walker) NewDecl(kind graph.Kind, name, whole, body *Node) syntax.Decl {
	d := syntax.Decl{Name: w.Str(name), Kind: kind, Pos: name.Start, Start: whole.Start, End: whole.End}
	d.Signature, d.Doc = w.SignatureFrom(whole.Start, whole, body), w.DocOf(whole)
	return d
}

// SignatureFrom is the signature of [Walker.NewDecl] from an offset on, such as that after the annotations.
func (w Walker) SignatureFrom(start int32, whole, body *Node) string {
	if body == nil {
		return w.FirstLine(start, whole.End)
	}
	return w.Signature(start, body.Start)
}

// Each returns the value of each of a node's named children.
func Each(n *Node, walk func(*Node) syntax.ExprID) []syntax.ExprID {
	values := []syntax.ExprID{}
	for _, kid := range n.All() {
		values = append(values, walk(kid))
	}
	return values
}

// DocOf returns the comment above a node.
func (w Walker) DocOf(n *Node) string {
	return syntax.CommentText(w.Text[n.Comment.Start:n.Comment.End])
}

// Children walks a node's named children, and returns the last one's value.
func (w Walker) Children(n *Node) (last syntax.ExprID) {
	for _, kid := range n.All() {
		last = w.Walk(kid)
	}
	return last
}

// Block walks a node's children in a scope of their own.
func (w Walker) Block(n *Node) {
	w.Open(syntax.BlockScope)
	w.Children(n)
	w.Close()
}

// Write marks what is assigned to, and returns it.
func (w Walker) Write(target *Node) syntax.ExprID { return w.Mark(w.Walk(target), graph.UseWrite, 0) }

// Words returns the texts of a node's children of one kind, such as its modifiers.
func (w Walker) Words(n *Node, kinds ...string) map[string]bool {
	words := map[string]bool{}
	for _, kid := range n.All(kinds...) {
		words[w.Str(kid)] = true
	}
	return words
}

// Flag returns a flag if a condition holds.
func Flag(holds bool, flag graph.SymbolFlags) graph.SymbolFlags {
	if holds {
		return flag
	}
	return 0
}

// Either walks a node's named children, and returns a value that is any of theirs.
func (w Walker) Either(n *Node) (value syntax.ExprID) {
	for _, kid := range n.All() {
		value = w.Union(value, w.Walk(kid))
	}
	return value
}
