package kotlin

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// call walks a call. The grammar takes a lambda after the parentheses as a second one.
func (w *walker) call(n *cst.Node) syntax.ExprID {
	target, suffix := n.At(0), n.Find("call_suffix")
	lambda := suffix.Find("annotated_lambda").Find("lambda_literal")
	if inner := target.Find("call_suffix"); target.Is("call_expression") && !suffix.Has("value_arguments") && !inner.Has("annotated_lambda") {
		target, suffix = target.At(0), inner
	}
	for target.Is("prefix_expression") && !target.Has("++", "--") { // it also binds !f() as (!f)()
		target = target.Kids[len(target.Kids)-1]
	}
	callee := w.walk(target)
	var name string
	var receiver, copied syntax.ExprID
	if site := &w.Exprs[callee]; site.Op == syntax.Member {
		name, receiver = w.NameOf(site), site.X
	} else if site.Op == syntax.Name {
		name = w.NameOf(site)
		if w.isData(w.locals[name]) { // as in fun name(name: String) = name(name, 1)
			site.Flags |= syntax.NotLocal
		}
	}
	if name == "copy" {
		copied = cmp.Or(receiver, w.self)
	}
	types, arguments := cst.Each(suffix.Find("type_arguments"), w.walk), w.arguments(suffix, callee, copied)
	var known syntax.ExprID
	if lambda != nil {
		if name == "with" && len(arguments) == 1 {
			receiver = arguments[0]
		}
		known, arguments = w.passLambda(name, receiver, lambda, w.Expected(callee, len(arguments))), append(arguments, 0)
	} else {
		known = w.libraryResult(name, receiver, types, arguments)
	}
	result := w.CallWith(w.Specify(callee, types), n.End, arguments)
	if name == "copy" { // a data class's is declared nowhere
		return w.Union(result, w.Op(syntax.Same, receiver))
	}
	return cmp.Or(w.Op(syntax.Same, known), w.Apply(result, types))
}

// isData reports whether a value is of a type that surely cannot be called.
func (w *walker) isData(value syntax.ExprID) bool {
	head := &w.Exprs[w.Head(value)]
	return w.Exprs[value].Op == syntax.Builtin || lexical.Among(w.NameOf(head), "String Number List Set Map Array Class")
}

// arguments returns the values in a node's parentheses. A named one's place tells nothing.
// Its name may be a property of the class that is called, or of the value that is copied.
func (w *walker) arguments(n *cst.Node, callee, copied syntax.ExprID) []syntax.ExprID {
	return cst.Each(n.Find("value_arguments"), func(argument *cst.Node) syntax.ExprID {
		if argument.Has("=") {
			w.Mark(w.Member(w.Op2(syntax.Keywords, callee, copied), w.bare(argument.Find("simple_identifier"))), graph.UseWrite, 0)
			w.walk(after(argument, "="))
			return 0
		}
		return w.Children(argument)
	})
}

// passLambda walks a trailing lambda with what the standard library's function of
// this name passes to it, else what the callee declares. It returns the call's value if that is known.
func (w *walker) passLambda(name string, receiver syntax.ExprID, lambda *cst.Node, declared syntax.ExprID) syntax.ExprID {
	element := w.Op(syntax.Each, receiver)
	switch name {
	case "apply":
		w.lambdaOn(lambda, receiver)
		return receiver
	case "run", "with":
		return w.lambdaOn(lambda, receiver)
	case "also", "takeIf", "takeUnless":
		w.lambda(lambda, receiver)
		return receiver
	case "let", "use", "lazy":
		return w.lambda(lambda, receiver)
	case "filter", "filterNot", "onEach", "sortedBy", "sortedByDescending", "distinctBy":
		w.lambda(lambda, element)
		return receiver
	case "find", "first", "firstOrNull", "last", "lastOrNull", "single", "singleOrNull":
		w.lambda(lambda, element)
		return element
	case "forEach", "map", "mapNotNull", "flatMap", "any", "all", "none", "count", "sumOf", "groupBy", "associate", "associateBy", "joinToString":
		w.lambda(lambda, element)
	default:
		if declared != 0 {
			w.Receivers = append(w.Receivers, syntax.Receiver{Value: w.Input(declared, receiverInput), Start: lambda.Start, End: lambda.End})
		}
		w.lambda(lambda, w.Input(declared, firstInput))
	}
	return 0
}

// libraryResult returns the value of a call that converts, makes a collection, or asserts that a value is there.
func (w *walker) libraryResult(name string, receiver syntax.ExprID, types, arguments []syntax.ExprID) syntax.ExprID {
	if basic := javaName(strings.TrimPrefix(name, "to")); basic != "" && name != "toAny" && strings.HasPrefix(name, "to") {
		return w.Builtin(basic)
	}
	if name == "toString" {
		return w.Builtin("String")
	}
	if receiver != 0 {
		return 0
	}
	switch name {
	case "listOf", "mutableListOf", "setOf", "mutableSetOf", "arrayOf", "emptyList", "ArrayList":
		return w.Op(syntax.List, cmp.Or(append(types, arguments...)...))
	case "mapOf", "mutableMapOf", "emptyMap", "HashMap", "LinkedHashMap":
		if len(types) == 2 {
			return w.Op2(syntax.Map, types[0], types[1])
		}
	case "requireNotNull", "checkNotNull":
		return cmp.Or(arguments...)
	}
	return 0
}

// lambda walks a lambda that gets one value, and returns its result.
func (w *walker) lambda(n *cst.Node, it syntax.ExprID) syntax.ExprID {
	w.Open(syntax.BlockScope)
	defer w.Close()
	list := n.Find("lambda_parameters")
	if list == nil {
		w.bind("it", 0, n.Start, it)
	} else if list.At(1) != nil {
		it = 0
	}
	for _, parameter := range list.All() {
		w.variables(parameter, it)
	}
	return w.Op(syntax.Same, w.walk(n.Find("statements")))
}

// lambdaOn walks a lambda in which a value is this.
func (w *walker) lambdaOn(n *cst.Node, receiver syntax.ExprID) syntax.ExprID {
	if outer := w.self; receiver != 0 {
		w.self = w.Op(syntax.Same, receiver)
		w.Receivers = append(w.Receivers, syntax.Receiver{Value: w.self, Start: n.Start, End: n.End})
		defer func() { w.self = outer }()
	}
	return w.walk(n.Find("statements"))
}

// The inputs of a function type. The first is unknown unless it has a receiver.
const (
	receiverInput = iota
	firstInput
)

func (w *walker) functionType(n *cst.Node) syntax.ExprID {
	var receiver, result syntax.ExprID
	var inputs []syntax.ExprID
	for _, kid := range n.All() {
		switch {
		case kid.Is("function_type_parameters"):
			inputs = cst.Each(kid, w.walk)
		case inputs == nil:
			receiver = w.walk(kid)
		default:
			result = w.walk(kid)
		}
	}
	return w.Op2(syntax.Func, result, w.Tuple(append([]syntax.ExprID{receiver}, inputs...)))
}
