package python

import (
	"cmp"
	"strings"
	"unicode"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

func (w *walker) expression(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "identifier":
		return w.Ident(n)
	case "attribute":
		return w.Member(w.walk(n.Get("object")), n.Get("attribute"))
	case "dotted_name":
		value := w.Ident(n.At(0))
		for i := 1; n.At(i) != nil; i++ {
			value = w.Member(value, n.At(i))
		}
		return value
	case "call":
		return w.call(n)
	case "subscript":
		indexed := w.walk(n.At(0))
		for i := 1; n.At(i) != nil; i++ {
			w.walk(n.At(i))
		}
		if n.Has("slice") {
			return w.Op(syntax.Same, indexed)
		}
		return w.Op(syntax.Index, indexed)
	case "keyword_argument":
		w.Mark(w.Member(0, n.Get("name")), graph.UseWrite, 0) // an indexer knows if it is a data class's field
		w.walk(n.Get("value"))
	case "assignment":
		return w.assignment(n)
	case "augmented_assignment":
		w.walk(n.Get("right"))
		w.Mark(w.walk(n.Get("left")), graph.UseWrite, 0)
	case "named_expression":
		value := w.Op(syntax.Same, w.walk(n.Get("value")))
		w.assign(n.Get("name"), value, nil)
		return value
	case "with_item":
		w.withItem(n.At(0))
	case "as_pattern": // of an except or a case
		w.assign(n.At(1), w.Op(syntax.Instance, w.walk(n.At(0))), nil)
	case "lambda":
		return w.Op(syntax.Func, w.function(n, 0, nil))
	case "list_comprehension", "set_comprehension", "generator_expression", "dictionary_comprehension":
		return w.Op(syntax.List, w.comprehension(n))
	case "await":
		return w.Op(syntax.Await, w.children(n))
	case "parenthesized_expression":
		return w.children(n)
	case "boolean_operator":
		return w.Op(syntax.Same, w.Union(w.walk(n.Get("left")), w.walk(n.Get("right"))))
	case "conditional_expression":
		w.walk(n.At(1))
		return w.Op(syntax.Same, w.Union(w.walk(n.At(0)), w.walk(n.At(2))))
	case "list", "set":
		return w.Op(syntax.List, w.children(n))
	case "tuple", "expression_list":
		var parts []syntax.ExprID
		for part := range n.All() {
			parts = append(parts, w.walk(part))
		}
		return w.Tuple(parts)
	case "string", "concatenated_string", "dictionary":
		w.children(n)
		return w.Op(syntax.Opaque, 0)
	default:
		w.children(n)
	}
	return 0
}

func (w *walker) call(n *cst.Node) syntax.ExprID {
	callee, arguments := n.Get("function"), n.Get("arguments")
	switch {
	case w.Str(callee) == "super" && w.class != 0:
		w.walk(arguments)
		w.Mark(w.Ident(callee), graph.UseCall, syntax.Silent)
		return w.Mark(w.Site(syntax.Super, syntax.ExprID(w.class), callee.Start, callee.End), graph.UseRead, syntax.Silent)
	case w.lastName(callee) == "cast" && arguments.Is("argument_list") && arguments.At(1) != nil && arguments.At(2) == nil:
		w.Call(w.walk(callee), n.End)
		if w.walk(arguments.At(1)); !arguments.At(0).Is("call") {
			return w.Op(syntax.Same, w.annotation(arguments.At(0)))
		}
		return w.walk(arguments.At(0))
	}
	called := w.walk(callee)
	w.walk(arguments)
	return w.Call(called, n.End)
}

func (w *walker) withItem(n *cst.Node) {
	if !n.Is("as_pattern") {
		w.walk(n)
		return
	}
	w.assign(n.At(1), w.Op(syntax.Entered, w.walk(n.At(0))), nil)
}

// comprehension binds its variables first: they are used before they are written.
func (w *walker) comprehension(n *cst.Node) syntax.ExprID {
	outer := w.frame
	w.local, w.outer = true, nil
	defer func() { w.frame = outer }()
	opened := false
	for clause := range n.All() {
		if clause.Is("for_in_clause") {
			each := w.Op(syntax.Each, w.walk(clause.Get("right")))
			if !opened {
				w.Open(syntax.BlockScope)
				defer w.Close()
				opened = true
			}
			w.assign(clause.Get("left"), each, nil)
		} else if clause.Field != "body" {
			w.walk(clause)
		}
	}
	return w.walk(n.Get("body"))
}

// annotation returns a value of the type that an expression names.
func (w *walker) annotation(n *cst.Node) syntax.ExprID {
	switch {
	case n == nil, n.Is("none"):
		return 0
	case n.Is("type", "parenthesized_expression"):
		return w.annotation(n.At(0))
	case n.Is("identifier", "attribute"):
		if w.lastName(n) == "Self" && w.class != 0 {
			w.Named(w.walk(n))
			return w.Op(syntax.Instance, w.Declared(w.class))
		}
		return w.Named(w.walk(n))
	case n.Is("member_type"):
		return w.Named(w.Member(w.annotation(n.At(0)), n.At(1)))
	case n.Is("binary_operator", "union_type"):
		return w.Union(w.annotation(n.At(0)), w.annotation(n.At(1)))
	case n.Is("subscript", "generic_type"):
		return w.generic(n)
	case n.Is("string"):
		return w.quoted(n.Find("string_content"))
	case n.Is("list", "tuple"):
		for part := range n.All() {
			w.annotation(part)
		}
		return 0
	}
	w.walk(n)
	return 0
}

func (w *walker) generic(n *cst.Node) syntax.ExprID {
	base, name := w.annotation(n.At(0)), w.lastName(n.At(0))
	var args []syntax.ExprID
	for part := range cmp.Or(n.Find("type_parameter"), n).All() {
		switch {
		case part == n.At(0):
		case name == "Literal" || name == "Annotated" && len(args) > 0:
			w.walk(part)
		default:
			args = append(args, w.annotation(part))
		}
	}
	switch {
	case len(args) == 0:
		return base
	case name == "Union":
		var either syntax.ExprID
		for _, arg := range args {
			either = w.Union(either, arg)
		}
		return either
	case name == "type" || name == "Type":
		return w.Op(syntax.Class, args[0])
	case name == "Callable":
		return w.Op(syntax.Func, args[len(args)-1])
	case name == "tuple" || name == "Tuple":
		return w.Tuple(args)
	}
	return w.Op2(syntax.Apply, base, w.Tuple(args))
}

// quoted reads a forward reference that is one name, dotted or not.
func (w *walker) quoted(content *cst.Node) (value syntax.ExprID) {
	text := w.Str(content)
	if text == "" || strings.ContainsFunc(text, func(r rune) bool {
		return r != '.' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		return 0
	}
	at := content.Start
	for name := range strings.SplitSeq(text, ".") {
		if end := at + int32(len(name)); at == content.Start {
			value = w.Name(at, end)
		} else {
			value = w.Site(syntax.Member, value, at, end)
		}
		at += int32(len(name)) + 1
	}
	return w.Named(value)
}
