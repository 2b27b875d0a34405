package csharp

import (
	"cmp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/language/lexical"
)

// iterators are the library's methods that pass each element to a lambda.
const iterators = "All Any Average Count Exists Find FindAll First FirstOrDefault ForEach GroupBy Last LastOrDefault Max Min " +
	"OrderBy OrderByDescending RemoveAll Select SelectMany Single SingleOrDefault Sum ThenBy ToDictionary Where"

func (w *walker) call(n *cst.Node) syntax.ExprID {
	callee, arguments := w.code(n.Get("function")), []syntax.ExprID{}
	for _, argument := range n.Get("arguments").All() {
		if lambda := argument.Find("lambda_expression"); lambda != nil {
			w.lambda(lambda, w.signature(callee, len(arguments)))
			arguments = append(arguments, w.closure(argument))
		} else {
			arguments = append(arguments, w.walk(argument))
		}
	}
	return w.CallWith(callee, n.End, arguments)
}

// closure returns the value of an argument that is a lambda.
func (w *walker) closure(argument *cst.Node) syntax.ExprID {
	if argument.Get("name") != nil {
		return 0
	}
	return w.Op(syntax.Func, 0)
}

// signature returns the function that a call takes as its argument number i.
func (w *walker) signature(callee syntax.ExprID, i int) syntax.ExprID {
	declared, site := w.Expected(callee, i), w.Exprs[w.Head(callee)]
	if site.Op != syntax.Member || !lexical.Among(w.NameOf(&site), iterators) {
		return declared
	}
	return w.Union(declared, w.Iterator(site.X))
}

func (w *walker) lambda(n *cst.Node, signature syntax.ExprID) {
	outer, list := w.result, n.Get("parameters")
	w.result = 0
	w.Open(syntax.BlockScope)
	if list.Is("implicit_parameter") {
		w.Local(list, w.Input(signature, 0))
	}
	for i, parameter := range list.All() {
		w.Local(parameter.Get("name"), cmp.Or(w.typ(parameter.Get("type")), w.Input(signature, i)))
	}
	w.walk(cmp.Or(n.Get("body"), n.Find("block")))
	w.Close()
	w.result = outer
}

// generic gives the site of a generic name its type arguments.
func (w *walker) generic(site syntax.ExprID, name *cst.Node) syntax.ExprID {
	arguments := cst.Each(name.At(1), w.typ)
	return w.Apply(w.Specify(site, arguments), arguments)
}

// delegate returns the function that an Action or a Func is, or else the value of the type.
func (w *walker) delegate(n *cst.Node, value syntax.ExprID) syntax.ExprID {
	arguments := w.Generics[n.Start]
	switch name, last := w.Str(n.At(0)), len(arguments)-1; {
	case last < 0:
	case name == "Action":
		return w.Op2(syntax.Func, 0, w.Tuple(arguments))
	case name == "Func":
		return w.Op2(syntax.Func, arguments[last], w.Tuple(arguments[:last]))
	}
	return value
}
