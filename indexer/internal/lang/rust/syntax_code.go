package rust

import (
	"cmp"
	"strconv"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

func (w *walker) expression(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "identifier", "scoped_identifier", "self":
		return w.pathTo(n, graph.UseRead, 0)
	case "field_expression":
		return w.selection(w.walk(n.Get("value")), n.Get("field"))
	case "generic_function":
		w.walk(n.Get("type_arguments"))
		return w.walk(n.Get("function"))
	case "call_expression":
		return w.call(n)
	case "struct_expression":
		return w.structLiteral(n)
	case "closure_expression":
		return w.Op(syntax.Func, w.closure(n, 0, 0))
	case "try_expression":
		return w.Op(syntax.Each, w.walk(n.At(0)))
	case "index_expression":
		whole := w.walk(n.At(0))
		w.walk(n.At(1))
		if n.At(1).Is("range_expression") {
			return w.Op(syntax.Same, whole)
		}
		return w.Op(syntax.Index, whole)
	case "tuple_expression":
		return w.Tuple(cst.Each(n, w.walk))
	case "array_expression":
		return w.Op(syntax.List, cmp.Or(cst.Each(n, w.walk)...))
	case "assignment_expression", "compound_assignment_expr":
		w.Write(n.Get("left"))
		w.walk(n.Get("right"))
	case "reference_expression", "unary_expression", "parenthesized_expression", "await_expression":
		return w.Op(syntax.Same, w.Children(n))
	case "binary_expression", "range_expression", "return_expression", "break_expression":
		w.Children(n)
	case "string_literal", "raw_string_literal":
		w.placeholders(n)
	default:
		return w.control(n)
	}
	return 0
}

// control walks what binds variables or chooses among values.
func (w *walker) control(n *cst.Node) (value syntax.ExprID) {
	switch n.Kind {
	case "let_declaration", "let_condition":
		value = cmp.Or(w.walk(n.Get("type")), w.walk(n.Get("value")))
		w.walk(n.Get("alternative"))
		w.pattern(n.Get("pattern"), value, n.End)
		return 0
	case "if_expression", "while_expression":
		w.Open(syntax.BlockScope)
		w.walk(n.Get("condition"))
		value = w.walk(cmp.Or(n.Get("consequence"), n.Get("body")))
		w.Close()
		return cmp.Or(value, w.walk(n.Get("alternative")))
	case "for_expression":
		element := w.Op(syntax.Each, w.walk(n.Get("value")))
		w.Open(syntax.BlockScope)
		w.pattern(n.Get("pattern"), element, n.Start)
		w.walk(n.Get("body"))
		w.Close()
		return 0
	case "match_expression":
		subject := w.walk(n.Get("value"))
		for _, arm := range n.Get("body").All() {
			w.Open(syntax.BlockScope)
			w.pattern(arm.Get("pattern"), subject, arm.Start)
			value = cmp.Or(value, w.walk(arm.Get("value")))
			w.Close()
		}
		return value
	case "expression_statement":
		value = w.Children(n)
		if n.Has(";") {
			return 0
		}
		return value
	}
	return w.typeOf(n)
}

func (w *walker) selection(of syntax.ExprID, field *cst.Node) syntax.ExprID {
	if i, err := strconv.Atoi(w.Str(field)); err == nil {
		return w.part(of, i)
	}
	if strings.HasPrefix(w.Str(field), "$") {
		return 0
	}
	return w.Member(of, field)
}

func (w *walker) part(whole syntax.ExprID, i int) syntax.ExprID {
	if whole == 0 {
		return 0
	}
	return w.Op2(syntax.Part, whole, syntax.ExprID(i))
}

func (w *walker) call(n *cst.Node) syntax.ExprID {
	function := n.Get("function")
	if function.Is("generic_function") {
		w.walk(function.Get("type_arguments"))
		function = function.Get("function")
	}
	if function.Is("field_expression") {
		return w.methodCall(n, function)
	}
	callee := w.walk(function)
	result := w.Call(callee, n.End)
	var first, holder syntax.ExprID
	for i, argument := range n.Get("arguments").All() {
		if argument.Is("closure_expression") {
			first = cmp.Or(first, w.Op(syntax.Func, w.closure(argument, 0, w.Expected(callee, i))))
		} else {
			first = cmp.Or(first, w.walk(argument))
		}
	}
	if e := w.Exprs[callee]; e.Op == syntax.Member {
		holder = w.Op(syntax.Instance, e.X)
	}
	switch name, of := w.Str(cmp.Or(function.Get("name"), function)), w.Str(function.Get("path")); {
	case name == "Self":
		return callee
	case name == "Some" || name == "Ok":
		return w.Op(syntax.List, first)
	case name == "Err":
		return 0
	case (name == "new" || name == "clone" || name == "pin") && Rules.Containers[of] == syntax.Instance:
		return first
	case name == "new" && Rules.Containers[of] == syntax.List:
		return w.Union(result, w.Op(syntax.List, first))
	case capitalised(name) && capitalised(of), name == "default", name == "from": // a variant, or what is often derived
		return holder
	}
	return result
}

// methodCall knows the standard methods whose result their receiver's type does not give.
func (w *walker) methodCall(n, function *cst.Node) syntax.ExprID {
	receiver, name := w.walk(function.Get("value")), function.Get("field")
	callee := w.selection(receiver, name)
	result := w.Call(callee, n.End)
	var element, made syntax.ExprID
	if lexical.Among(w.Str(name), iterating) {
		element = w.Op(syntax.Each, receiver)
	}
	for i, argument := range n.Get("arguments").All() {
		if argument.Is("closure_expression") {
			made = w.closure(argument, element, w.Expected(callee, i))
		} else {
			made = w.Op(syntax.Call, w.walk(argument))
		}
	}
	switch w.Str(name) {
	case "clone", "to_owned", "by_ref":
		return w.Op(syntax.Same, receiver)
	case "enumerate":
		return w.Op(syntax.List, w.Tuple([]syntax.ExprID{0, element}))
	case "map":
		return w.Union(result, w.Op(syntax.List, made))
	case "and_then", "filter_map", "flat_map", "find_map":
		return w.Union(result, made)
	}
	return result
}

// iterating lists the standard methods that give each element to a closure.
const iterating = "all and_then any enumerate filter filter_map find find_map flat_map for_each inspect is_ok_and is_some_and map " +
	"map_or max_by_key min_by_key position retain skip_while sort_by sort_by_key take_while try_for_each"

// closure returns the result of one that stands for a function. Unless they say otherwise,
// its parameters have the given value, or else those of that function's.
func (w *walker) closure(n *cst.Node, given, function syntax.ExprID) syntax.ExprID {
	w.Open(syntax.BlockScope)
	defer w.Close()
	w.parameters(n.Get("parameters"), given, function)
	return cmp.Or(w.walk(n.Get("return_type")), w.walk(n.Get("body")))
}

// parameters binds them as [walker.closure] says, and returns the types that are written.
func (w *walker) parameters(list *cst.Node, given, function syntax.ExprID) (typed []syntax.ExprID) {
	for i, n := range list.All() {
		switch n.Kind {
		case "parameter":
			value := w.walk(n.Get("type"))
			if w.pattern(n.Get("pattern"), value, n.End); !n.Get("pattern").Is("self") {
				typed = append(typed, value)
			}
		case "self_parameter", "attribute_item", "variadic_parameter":
		default:
			w.pattern(n, cmp.Or(given, w.Input(function, i)), n.End)
		}
	}
	return typed
}

func (w *walker) structLiteral(n *cst.Node) syntax.ExprID {
	value := w.walk(n.Get("name"))
	for _, field := range n.Get("body").All() {
		name := cmp.Or(field.Get("field"), field.Find("identifier"))
		if !field.Is("field_initializer", "shorthand_field_initializer") {
			w.walk(field)
			continue
		}
		w.Mark(w.selection(value, name), graph.UseWrite, 0)
		w.walk(field.Get("value"))
	}
	return value
}

// pattern binds the variables that take a value apart, from an offset on.
func (w *walker) pattern(n *cst.Node, value syntax.ExprID, from int32) {
	if n == nil {
		return
	}
	switch n.Kind {
	case "identifier", "shorthand_field_identifier":
		if capitalised(w.Str(n)) {
			w.walk(n)
		} else {
			w.Bind(w.Str(n), syntax.Binding{Value: value, Pos: n.Start, From: from, Space: syntax.ValueSpace})
		}
	case "scoped_identifier", "macro_invocation", "const_block":
		w.walk(n)
	case "tuple_pattern", "tuple_struct_pattern", "slice_pattern":
		w.positional(n, value, from)
	case "struct_pattern":
		whole := w.walk(n.Get("type"))
		for _, field := range n.All() {
			if name := field.Get("name"); field.Is("field_pattern") {
				w.pattern(cmp.Or(field.Get("pattern"), name), w.selection(whole, name), from)
			}
		}
	default:
		for _, kid := range n.All() {
			if kid.Field == "condition" {
				w.walk(kid)
			} else {
				w.pattern(kid, value, from)
			}
		}
	}
}

func (w *walker) positional(n *cst.Node, whole syntax.ExprID, from int32) {
	if head := n.Get("type"); head != nil {
		named := w.Op(syntax.Instance, w.walk(head))
		if name := w.Str(head); name != "Some" && name != "Ok" {
			whole = named
		}
	}
	i := 0
	for _, kid := range n.Kids {
		switch {
		case kid.Is(","):
			i++
		case kid.Is("remaining_field_pattern"):
			whole = 0 // the places of the rest are not known
		case kid.Named && kid.Field != "type":
			w.pattern(kid, w.part(whole, i), from)
		}
	}
}
