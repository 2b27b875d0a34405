package typescript

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// keys walks a type such as "a" | "b", whose strings name members of owner, and returns their value.
func (w *walker) keys(owner syntax.ExprID, n *cst.Node) syntax.ExprID {
	if n.Is("union_type") {
		return w.Union(w.keys(owner, n.At(0)), w.keys(owner, n.At(1)))
	}
	literal := n.At(0)
	if key, _ := w.stringValue(literal); key == "" || !n.Is("literal_type") {
		w.walk(n)
		return 0
	}
	site := w.Site(syntax.Member, owner, literal.Start+1, literal.End-1)
	return w.Op(syntax.Same, w.Mark(site, graph.UseType, syntax.Quoted))
}

// genericType walks a type with arguments. The second of Pick and Omit are keys of the first.
func (w *walker) genericType(n *cst.Node) syntax.ExprID {
	name, passed := w.Str(n.Get("name")), n.Get("type_arguments")
	generic := w.walk(n.Get("name"))
	if name != "Pick" && name != "Omit" || passed.At(1) == nil || passed.At(2) != nil {
		return w.applied(generic, passed)
	}
	owner := w.walk(passed.At(0))
	w.keys(owner, passed.At(1))
	return w.Apply(generic, []syntax.ExprID{owner, 0})
}
