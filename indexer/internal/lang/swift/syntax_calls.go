package swift

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// iterators are the library's methods that pass each element to a closure.
const iterators = "allSatisfy compactMap contains filter first firstIndex flatMap forEach last map"

// call walks a call whose result is expected to be of a type.
func (w *walker) call(n *cst.Node, expected syntax.ExprID) syntax.ExprID {
	var callee syntax.ExprID
	switch {
	case isImplicit(n.At(0)):
		callee = w.expecting(n.At(0), expected)
	case w.Str(n.At(0)) == "Self":
		callee = w.Member(w.Op(syntax.Class, w.self()), n.At(0))
	case w.Str(n.At(0)) != "defer": // which the grammar takes for a function
		callee = w.operand(n.At(0))
	}
	var labels []string
	arguments, suffix := []syntax.ExprID{}, n.At(1)
	pass := func(label string, argument *cst.Node) {
		var value syntax.ExprID
		switch wanted := w.Expected(callee, len(labels)); {
		case argument.Is("lambda_literal"):
			w.lambda(argument, w.Union(wanted, w.iterator(callee)))
		case isImplicit(argument) || isImplicit(argument.At(0)):
			w.expecting(argument, wanted) // its type follows from the overload, so it cannot choose one
		default:
			value = w.walk(argument)
		}
		labels, arguments = append(labels, label), append(arguments, value)
	}
	keywords := w.keywords(callee, suffix)
	for _, part := range suffix.All() {
		if part.Is("lambda_literal") {
			pass(syntax.AnyLabel, part)
			continue
		}
		for _, argument := range part.All("value_argument") {
			if compound := argument.All("value_argument_label"); argument.Get("value") == nil { // as in #selector(move(from:to:))
				for _, label := range compound {
					pass(w.Str(label), nil)
				}
				continue
			}
			if keywords != 0 {
				w.Mark(w.Member(keywords, argument.Get("name")), graph.UseWrite, syntax.FieldKey)
			}
			pass(cmp.Or(w.Str(argument.Get("name")), "_"), argument.Get("value"))
		}
	}
	if suffix.At(0).Has("[") {
		return w.Op(syntax.Index, w.Op(syntax.Same, callee))
	}
	if n.Has("?") && w.Str(n.At(0)) == w.Decl(w.Current()).Name { // f?() in a method f means a property
		return 0
	}
	if w.Str(n.At(0)) == "#require" {
		return w.Op(syntax.Same, cmp.Or(arguments...))
	}
	w.Label(callee, labels)
	result := w.CallWith(callee, n.End, arguments)
	if n.Is("constructor_expression") {
		return w.Op(syntax.Same, callee)
	}
	return result
}

// keywords returns what the labels of a call are members of, if it may be that of a memberwise initializer.
func (w *walker) keywords(callee syntax.ExprID, suffix *cst.Node) syntax.ExprID {
	head := w.Head(callee)
	if head == 0 || suffix.At(0).Has("[") {
		return 0
	}
	name := strings.TrimLeft(w.NameOf(&w.Exprs[head]), "_")
	if first, _ := utf8.DecodeRuneInString(name); name != "init" && unicode.IsLower(first) {
		return 0
	}
	return w.Op(syntax.Keywords, head)
}

// operand walks what a suffix applies to. The grammar takes a + f() as (a + f)().
func (w *walker) operand(n *cst.Node) syntax.ExprID {
	if !n.Is("additive_expression", "multiplicative_expression", "prefix_expression") || isImplicit(n) || len(n.Kids) == 0 {
		return w.walk(n)
	}
	last := n.Kids[len(n.Kids)-1]
	for _, kid := range n.All() {
		if kid != last {
			w.walk(kid)
		}
	}
	return w.operand(last)
}

func (w *walker) iterator(callee syntax.ExprID) syntax.ExprID {
	if site := w.Exprs[callee]; site.Op == syntax.Member && lexical.Among(w.NameOf(&site), iterators) {
		return w.Iterator(site.X)
	}
	return 0
}

// isImplicit reports whether a node is a member with no type before it, as .zero is.
func isImplicit(n *cst.Node) bool { return n.Is("prefix_expression") && n.Has(".") }

// expecting walks an expression where a value of a type is expected.
func (w *walker) expecting(n *cst.Node, expected syntax.ExprID) syntax.ExprID {
	switch {
	case isImplicit(n):
		return w.Member(w.Op(syntax.Class, expected), n.Find("simple_identifier"))
	case n.Is("call_expression"):
		return w.call(n, expected)
	}
	return w.walk(n)
}

// body walks the code of a function or property, in which a lone expression is the result.
func (w *walker) body(n *cst.Node, result syntax.ExprID) {
	outer := w.result
	w.result = result
	if statements := n.Find("statements"); statements != nil && statements.At(1) == nil {
		w.expecting(statements.At(0), result)
	} else {
		w.walk(n)
	}
	w.result = outer
}

func (w *walker) switchOn(n *cst.Node) {
	outer := w.subject
	w.subject = w.walk(n.At(0))
	for _, entry := range n.All() {
		if entry != n.At(0) {
			w.walk(entry)
		}
	}
	w.subject = outer
}

func (w *walker) lambda(n *cst.Node, signature syntax.ExprID) {
	outer := w.result
	w.result = 0
	w.Open(syntax.BlockScope)
	w.Bind("$0", syntax.Binding{Value: w.Input(signature, 0)})
	for i, parameter := range n.Find("lambda_function_type").Find("lambda_function_type_parameters").All() {
		w.parameter(parameter, w.Input(signature, i))
	}
	w.walk(n.Find("statements"))
	w.Close()
	w.result = outer
}

// parameter binds a parameter to a value of its type, if it names one, and returns its value.
func (w *walker) parameter(n *cst.Node, value syntax.ExprID) syntax.ExprID {
	var name *cst.Node
	for _, kid := range n.All() {
		if kid.Is("simple_identifier") {
			name = w.unwrapped(kid)
		} else {
			value = w.walk(kid)
		}
	}
	w.Local(name, value)
	return value
}
