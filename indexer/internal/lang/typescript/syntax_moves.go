package typescript

import (
	"strconv"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// key returns what a literal or a property's name is as a key, or "".
func (w *walker) key(n *cst.Node) string {
	if n.Is("number", "property_identifier") {
		return w.Str(n)
	}
	text, _ := w.stringValue(n)
	return text
}

// A passed is a function literal that is an argument, and what its callee takes in that place.
type passed struct {
	literal  *cst.Node
	expected syntax.ExprID
}

// entries walks the arguments of a call, or with no callee the elements of an array.
func (w *walker) entries(list *cst.Node, callee syntax.ExprID) (entries []syntax.Entry) {
	for i, n := range list.All() {
		if isFunction(n) {
			w.passed = passed{n, w.Expected(callee, i)}
		}
		if n.Is("spread_element") {
			entries = append(entries, syntax.Entry{Key: syntax.Spread, Value: w.Children(n)})
		} else {
			entries = append(entries, syntax.Entry{Value: w.walk(n)})
		}
	}
	return entries
}

// invoke walks the arguments of the call n, and returns its result.
func (w *walker) invoke(called syntax.ExprID, n *cst.Node) syntax.ExprID {
	list := n.Get("arguments")
	if !list.Is("arguments") { // a template, or none at all
		w.walk(list)
		return w.Call(called, n.End)
	}
	return w.Invoke(called, syntax.Invocation{Open: list.Start, End: n.End, Args: w.entries(list, called), Key: w.key(list.At(0))})
}

func (w *walker) array(n *cst.Node) syntax.ExprID {
	entries := w.entries(n, 0)
	var last syntax.ExprID
	if i := len(entries) - 1; i >= 0 && entries[i].Key != syntax.Spread {
		last = entries[i].Value
	}
	return w.Holding(w.Op(syntax.List, last), syntax.Numbered(entries)...)
}

// object walks a literal whose properties are no symbols.
func (w *walker) object(n *cst.Node) syntax.ExprID {
	var record syntax.ExprID
	properties := n.All()
	entries := make([]syntax.Entry, len(properties))
	for i, kid := range properties {
		record, entries[i] = w.property(kid, 0, record)
	}
	return w.Holding(w.Op(syntax.Same, record), entries...)
}

// elements gives each name in an array pattern its part of a value. Commas count, as a place may be empty.
func (w *walker) elements(n *cst.Node, value syntax.ExprID, bind func(*cst.Node, syntax.ExprID)) {
	place := 0
	for _, kid := range n.Kids {
		switch {
		case kid.Is(","):
			place++
		case kid.Is("rest_pattern"):
			w.pattern(kid, w.Keyed(w.Op(syntax.Index, value), syntax.Nowhere), bind)
		case kid.Named:
			w.pattern(kid, w.Keyed(w.Op(syntax.Index, value), strconv.Itoa(place)), bind)
		}
	}
}

// takes binds the names of a parameter, and records it.
func (w *walker) takes(n *cst.Node, value syntax.ExprID) {
	p := syntax.Parameter{Value: value, Rest: n.Is("rest_pattern")}
	named := n.Is("identifier") || p.Rest && n.At(0).Is("identifier")
	if !named {
		p.Value = w.Distinct(value)
	}
	w.pattern(n, p.Value, w.bindLocal)
	if named {
		p.Binding = w.LastBinding()
	}
	if !n.Is("this") {
		w.Takes(p)
	}
}

// prop walks an attribute of a component's tag.
func (w *walker) prop(key, given *cst.Node) syntax.Entry {
	field := w.Mark(w.Member(0, key), graph.UseWrite, 0)
	var value syntax.ExprID
	if given.Is("jsx_expression") {
		value = w.Children(given)
	} else {
		w.walk(given)
	}
	w.Store(field, value)
	return syntax.Entry{Key: w.Str(key), Value: value}
}

// isCallback reports whether n is React's useCallback of a literal, which gives that very function.
func (w *walker) isCallback(n *cst.Node) bool {
	name := w.Str(n.Get("function"))
	return n.Is("call_expression") && (name == "useCallback" || name == "React.useCallback") && isFunction(n.Get("arguments").At(0))
}

// callback declares the function in such a call under the name that it is given.
func (w *walker) callback(name, whole, annotation, call *cst.Node) {
	arguments := call.Get("arguments").All()
	id := w.declareName(w.valueDecl(graph.KindConstant, name, whole, arguments[0]), syntax.ValueSpace)
	w.Call(w.walk(call.Get("function")), call.End)
	w.walk(call.Get("type_arguments"))
	w.define(id, annotation, arguments[0], frame{})
	for _, argument := range arguments[1:] {
		w.walk(argument)
	}
}
