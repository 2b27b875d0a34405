package python

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// arguments walks those of a call. Their keywords may name the fields of the
// class that is called, or of the value that is copied.
func (w *walker) arguments(callee *cst.Node, called syntax.ExprID, list *cst.Node) (passed []syntax.Entry) {
	if !list.Is("argument_list") {
		return []syntax.Entry{w.entry(list)}
	}
	class, through := called, syntax.ExprID(0)
	name := w.lastName(callee)
	if name == "_replace" && list.Has("keyword_argument") && w.Exprs[called].Op == syntax.Member {
		class = w.Op(syntax.Class, w.Exprs[called].X)
	}
	var keywords syntax.ExprID
	for _, argument := range list.All() {
		if argument.Is("keyword_argument") {
			if keywords == 0 {
				keywords = w.Op2(syntax.Keywords, class, through)
			}
			passed = append(passed, w.keyword(argument, keywords))
			continue
		}
		passed = append(passed, w.entry(argument))
		if len(passed) == 1 && (name == "replace" || name == "evolve") {
			class, through = w.Op(syntax.Class, passed[0].Value), called
		}
	}
	return passed
}

func (w *walker) keyword(n *cst.Node, keywords syntax.ExprID) syntax.Entry {
	field := w.Mark(w.Member(keywords, n.Get("name")), graph.UseWrite, 0)
	value := w.argument(n.Get("value"))
	w.Store(field, value)
	return syntax.Entry{Key: w.Str(n.Get("name")), Value: value}
}

// pattern walks what follows "case", to be matched against a value.
func (w *walker) pattern(n *cst.Node, value syntax.ExprID) {
	switch {
	case n.Is("dotted_name") && n.At(1) == nil:
		w.assign(n.At(0), value, nil)
	case n.Is("class_pattern"):
		matched := w.Op(syntax.Instance, w.walk(n.At(0)))
		for _, part := range n.All() {
			if keyed := part.At(0); keyed.Is("keyword_pattern") {
				w.pattern(keyed.At(1), w.Op(syntax.Same, w.Member(matched, keyed.At(0))))
			} else if part != n.At(0) {
				w.walk(part)
			}
		}
	case n.Is("union_pattern"):
		for _, part := range n.All() {
			w.pattern(part, value)
		}
	default:
		w.walk(n)
	}
}

// listed adds a site for each string that is given to one of the lists in which
// a module names its exports, or a class its attributes.
func (w *walker) listed(list, names *cst.Node) {
	switch name := w.Str(list); {
	case name == "__all__" && w.AtTop():
		isWhole := eachString(names, func(text *cst.Node) {
			w.Offers = append(w.Offers, syntax.Offer{Name: w.Str(text), Value: w.Mark(w.Ident(text), graph.UseImport, 0)})
		})
		if !isWhole {
			w.Offers = append(w.Offers, syntax.Offer{Name: graph.ExportAll})
		}
	case (name == "__slots__" || name == "__match_args__") && w.class != 0 && !w.local:
		self := w.Op(syntax.Instance, w.Declared(w.class))
		eachString(names, func(text *cst.Node) { w.Member(self, text) })
	}
}

// eachString visits the text of the plain strings in a list, or in a sum of lists. It reports whether there is nothing else.
func eachString(n *cst.Node, visit func(*cst.Node)) (isWhole bool) {
	switch {
	case n.Is("string") && n.At(1).Is("string_content") && n.At(2).Is("string_end"):
		visit(n.At(1))
		return true
	case n.Is("list", "tuple", "set", "expression_list", "argument_list", "parenthesized_expression", "binary_operator", "list_splat"):
		isWhole = true
		for _, part := range n.All() {
			isWhole = eachString(part, visit) && isWhole
		}
	}
	return isWhole
}
