package cst

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A ClassWalker has the steps that languages with classes share.
type ClassWalker struct {
	Walker
	Walk  func(*Node) syntax.ExprID // the language's visit of any node, or of nil
	Class syntax.DeclID             // the innermost type
}

// Children walks a node's named children, and returns the last one's value.
func (w *ClassWalker) Children(n *Node) (last syntax.ExprID) {
	for kid := range n.All() {
		last = w.Walk(kid)
	}
	return last
}

// Block walks a node's children in a scope of their own.
func (w *ClassWalker) Block(n *Node) {
	w.Open(syntax.BlockScope)
	w.Children(n)
	w.Close()
}

// InClass runs walk inside a type.
func (w *ClassWalker) InClass(id syntax.DeclID, walk func()) {
	outer := w.Class
	w.Class = id
	w.InFunction(id, walk)
	w.Class = outer
}

// InFunction runs walk inside a declaration that has a scope of its own.
func (w *ClassWalker) InFunction(id syntax.DeclID, walk func()) {
	w.Open(syntax.FunctionScope)
	w.Inside(id, walk)
	w.Close()
}

// InClassBody reports whether a declaration here is a member.
func (w *ClassWalker) InClassBody() bool { return w.Class != 0 && w.Current() == w.Class }

// Add declares a member, a name of the namespace, or a local function or type,
// by where the walk stands.
func (w *ClassWalker) Add(d syntax.Decl) syntax.DeclID {
	d.Member = d.Member || w.InClassBody()
	id := w.Declare(d)
	switch {
	case d.Member:
	case w.Current() == 0:
		w.Publish(id)
	default:
		w.Bind(d.Name, syntax.Binding{Decl: id})
	}
	return id
}

// This returns an instance of the innermost type.
func (w *ClassWalker) This() syntax.ExprID { return w.Op(syntax.Instance, w.Declared(w.Class)) }

// Super returns the innermost type's bases, as named by a keyword. That is an
// occurrence only if it is then called.
func (w *ClassWalker) Super(keyword *Node) syntax.ExprID {
	if w.Class == 0 {
		return 0
	}
	return w.Site(syntax.Super, syntax.ExprID(w.Class), keyword.Start, keyword.End)
}

// Local binds a variable from where it is named.
func (w *ClassWalker) Local(name *Node, value syntax.ExprID) {
	if name != nil {
		w.Bind(w.Str(name), syntax.Binding{Value: value, From: name.Start, Space: syntax.ValueSpace})
	}
}

// Write marks what is assigned to.
func (w *ClassWalker) Write(target *Node) { w.Mark(w.Walk(target), graph.UseWrite, 0) }

// Words returns the texts of a node's children of one kind, such as its modifiers.
func (w *ClassWalker) Words(n *Node, kinds ...string) map[string]bool {
	words := map[string]bool{}
	for kid := range n.All() {
		if kid.Is(kinds...) {
			words[w.Str(kid)] = true
		}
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
