package cst

import "example.com/codegraph/indexer/internal/syntax"

// A ClassWalker has the steps that languages with classes share.
type ClassWalker struct {
	Walker
	Class syntax.DeclID // the innermost type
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

// Own returns the innermost type, as meant by a word that is not its name.
func (w *ClassWalker) Own(word *Node) syntax.ExprID {
	return w.Site(syntax.This, syntax.ExprID(w.Class), word.Start, word.End)
}

// Delegate adds the call of another constructor by this(…), or by the language's word for a base.
func (w *ClassWalker) Delegate(word *Node, end int32, arguments []syntax.ExprID) {
	if word.Is("this") {
		w.CallWith(w.Own(word), end, arguments)
	} else if word != nil {
		w.CallWith(w.Super(word), end, arguments)
	}
}

// Local binds a variable from where it is named.
func (w *ClassWalker) Local(name *Node, value syntax.ExprID) {
	if name != nil {
		w.Bind(w.Str(name), syntax.Binding{Value: value, From: name.Start, Space: syntax.ValueSpace})
	}
}
