package php

import (
	"cmp"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/language/lexical"
)

const (
	// makers are the functions and methods of containers, PHPUnit and Mockery that give an instance of the class which they are passed.
	makers = "app resolve make makeWith get createMock createPartialMock createStub getMockForAbstractClass mock partialMock spy"
	// relations are Eloquent's methods that give a query of the class which they are passed.
	relations = "hasOne hasMany belongsTo belongsToMany morphOne morphMany morphToMany hasManyThrough hasOneThrough"

	// refinements are Eloquent's methods that give a query or a collection of the same model.
	refinements = "query all get where whereIn whereNotIn whereNull whereNotNull whereHas orWhere with withTrashed " +
		"orderBy orderByDesc latest oldest limit take skip cursor factory"
	// finders give one record.
	finders = "find findOrFail first firstOrFail firstWhere sole create forceCreate firstOrCreate firstOrNew updateOrCreate"
)

// libraryCall notes what a call of PHP's own functions or of a common library says of its arguments.
// It returns the result, if that follows from them.
func (w *walker) libraryCall(n *cst.Node, args []syntax.Entry, result syntax.ExprID) syntax.ExprID {
	name, list := w.Str(cmp.Or(n.Get("name"), lastName(n.Get("function")))), n.Find("arguments")
	if built := w.tested[n.Get("object")]; built != 0 {
		if name == "getMock" || name == "getMockForAbstractClass" {
			return w.likely(result, built)
		}
		w.tested[n] = built
	}
	if len(args) == 0 {
		return 0
	}
	first := args[0].Value
	if w.namesClass(list.At(0).Last()) {
		switch instance := w.Op(syntax.Instance, first); {
		case name == "assertInstanceOf":
			w.narrow(list.At(1).Last(), instance, n.End)
		case name == "getMockBuilder":
			w.tested[n] = instance
		case lexical.Among(name, makers):
			return w.likely(result, instance)
		case lexical.Among(name, relations):
			return w.likely(result, w.Op(syntax.List, instance))
		}
	}
	switch {
	case name == "assert" || name == "assertTrue":
		w.assume(list.At(0).Last(), true, n.End)
	case !n.Is("function_call_expression"):
	case lexical.Among(name, "reset end current next prev array_pop array_shift"):
		return w.Op(syntax.Index, w.Op(syntax.Same, first))
	case lexical.Among(name, "array_values array_filter array_reverse array_slice array_unique iterator_to_array"):
		return w.Op(syntax.Same, first)
	case name == "array_merge" && len(args) == 2:
		return w.AnyOf(first, args[1].Value)
	case name == "array_map":
		return w.Op(syntax.List, w.Op(syntax.Call, w.Op(syntax.Same, first)))
	}
	return 0
}

// likely returns a call's result, or else the value that it has by custom, which is open.
func (w *walker) likely(result, customary syntax.ExprID) syntax.ExprID {
	return w.Op2(syntax.Failing, result, w.AnyOf(customary, 0))
}

// queried returns what a method of Eloquent gives, on a model's class or a list of its records. An array has no methods.
func queried(x resolve.Value, method string) resolve.Value {
	record := resolve.InstanceOf(x)
	if x.Kind == resolve.List {
		record = x.Arg(0)
	}
	switch record.Open = true; {
	case x.Kind != resolve.Named && x.Kind != resolve.List, !record.Symbol.HasSource():
	case lexical.Among(method, refinements):
		return resolve.Compose(resolve.List, record)
	case lexical.Among(method, finders):
		return record
	}
	return resolve.Value{}
}
