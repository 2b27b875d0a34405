package python

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// key returns what a literal is as a key, or "". That of a string is like no number and no attribute.
func (w *walker) key(n *cst.Node) string {
	switch {
	case n.Is("integer"), n.Is("unary_operator") && n.At(0).Is("integer"):
		return w.Str(n)
	case n.Is("string") && n.At(1).Is("string_content") && n.At(2).Is("string_end"):
		return `"` + w.Str(n.At(1))
	}
	return ""
}

// entry walks an argument without a keyword, or a part of a literal.
func (w *walker) entry(n *cst.Node) syntax.Entry {
	switch {
	case n.Is("list_splat", "dictionary_splat"):
		return syntax.Entry{Key: syntax.Spread, Value: w.Children(n)}
	case n.Is("pair"):
		w.walk(n.Get("key"))
		return syntax.Entry{Key: w.key(n.Get("key")), Value: w.walk(n.Get("value"))}
	}
	return syntax.Entry{Value: w.argument(n)}
}

// collection walks a list, a set, a tuple or a dictionary.
func (w *walker) collection(n *cst.Node) syntax.ExprID {
	var entries []syntax.Entry
	var values []syntax.ExprID
	var last syntax.ExprID
	for _, part := range n.All() {
		e := w.entry(part)
		if last = e.Value; e.Key == syntax.Spread {
			last = 0
		}
		entries, values = append(entries, e), append(values, last)
	}
	switch n.Kind {
	case "dictionary":
		return w.Holding(w.Op(syntax.Opaque, 0), entries...)
	case "list", "set":
		return w.Holding(w.Op(syntax.List, last), syntax.Numbered(entries)...)
	}
	return w.Holding(w.Tuple(values), syntax.Numbered(entries)...)
}

// unpack gives each of several targets its part of a value. Those after a star count from the end.
func (w *walker) unpack(targets []*cst.Node, value syntax.ExprID, statement *cst.Node) {
	first := 0
	for i, target := range targets {
		key := strconv.Itoa(first + i)
		if target.Is("list_splat_pattern", "list_splat") {
			key, first = syntax.Nowhere, -len(targets)
		}
		w.assign(target, w.Keyed(w.Op2(syntax.Part, value, syntax.ExprID(i)), key), statement)
	}
}

// decorate passes a definition through its decorators, the last one first.
func (w *walker) decorate(id syntax.DeclID, whole *cst.Node, decorators []syntax.ExprID) {
	if len(decorators) == 0 {
		return
	}
	value := w.Declared(id)
	for i, n := range slices.Backward(whole.All("decorator")) {
		value = w.Invoke(decorators[i], syntax.Invocation{Open: n.Start, End: cmp.Or(n.At(0), n).End, Args: []syntax.Entry{{Value: value}}})
	}
	if d := w.Decl(id); d.Kind == graph.KindFunction {
		d.Wrapped = value
	}
}
