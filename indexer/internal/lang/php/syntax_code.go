package php

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// code walks a statement, an expression or a type, and returns its value. A
// variable's name keeps its $, so it never meets a function's.
func (w *walker) code(n *cst.Node) syntax.ExprID {
	if n == nil {
		return 0
	}
	switch n.Kind {
	case "variable_name":
		if w.Str(n) == "$this" {
			return w.Op(syntax.Same, w.This())
		}
		return w.Ident(n)
	case "name", "qualified_name", "relative_scope":
		return w.path(n)
	case "member_access_expression", "nullsafe_member_access_expression", "member_call_expression", "nullsafe_member_call_expression",
		"scoped_call_expression", "scoped_property_access_expression", "class_constant_access_expression":
		return w.called(w.member(n), n)
	case "function_call_expression":
		return w.called(w.code(n.Get("function")), n)
	case "object_creation_expression":
		return w.creation(n)
	case "assignment_expression", "augmented_assignment_expression", "reference_assignment_expression":
		return w.assignment(n)
	case "anonymous_function_creation_expression", "anonymous_function", "arrow_function":
		return w.closure(n)
	case "return_statement":
		if n.At(0) != nil {
			w.hint(n, nil)
			w.Return(w.walk(n.At(0)))
		}
	case "yield_expression":
		if value := w.walk(n.At(0)); n.At(0).Is("array_element_initializer") {
			w.Return(w.Op(syntax.List, value))
		} else { // yield from
			w.Return(value)
		}
	case "array_creation_expression":
		return w.array(n)
	case "subscript_expression":
		return w.element(w.walk(n.At(0)), n)
	case "named_type", "attribute":
		w.arguments(n.Get("parameters"))
		return w.class(n.At(0))
	case "primitive_type":
		if !lexical.Among(w.Str(n), "array iterable mixed object callable") {
			return w.Nothing()
		}
	case "union_type", "type_list":
		return w.AnyOf(cst.Each(n, w.walk)...)
	case "intersection_type":
		return w.both(cst.Each(n, w.walk))
	case "optional_type", "parenthesized_expression", "clone_expression", "array_element_initializer", "error_suppression_expression":
		return w.Op(syntax.Same, w.Children(n))
	case "cast_expression":
		if value := w.walk(n.Get("value")); w.Str(n.Get("type")) == "array" {
			return w.Op(syntax.Same, value)
		}
	case "null", "boolean", "integer", "float", "string", "encapsed_string", "unary_op_expression", "throw_expression":
		w.Children(n)
		return w.Nothing()
	default:
		return w.branching(n)
	}
	return 0
}

// both returns a value that is of each of some types.
func (w *walker) both(types []syntax.ExprID) (value syntax.ExprID) {
	for _, instance := range types {
		if value == 0 {
			value = instance
		} else if instance != 0 {
			value = w.Op2(syntax.Narrowed, instance, value)
		}
	}
	return value
}

// element walks the key of x[…], and returns its value.
func (w *walker) element(x syntax.ExprID, n *cst.Node) syntax.ExprID {
	w.walk(n.At(1))
	return w.Op(syntax.Index, w.Op(syntax.Same, x))
}

// closure walks a function without a name, whose variables are its own.
func (w *walker) closure(n *cst.Node) syntax.ExprID {
	var declared syntax.ExprID
	results := w.Closure(n.End, func(string) bool { return false }, func() {
		w.walk(n.Get("attributes"))
		w.walk(n.Find("anonymous_function_use_clause"))
		for _, parameter := range n.Get("parameters").All() {
			w.parameter(parameter, 0, -1)
		}
		declared = w.code(n.Get("return_type"))
		if value := w.walk(n.Get("body")); n.Is("arrow_function") {
			w.Return(value)
		}
	})
	for _, shared := range n.Find("anonymous_function_use_clause").All("by_ref") { // any call of it may assign those
		if was, ok := w.Variable(w.Str(shared.At(0))); ok {
			w.Set(shared.At(0), w.AnyOf(was, 0), n.End)
		}
	}
	return w.Op(syntax.Func, cmp.Or(declared, w.AnyOf(results...)))
}

// path adds the site of a class, function or constant.
func (w *walker) path(n *cst.Node) syntax.ExprID {
	switch text := w.Str(n); {
	case text == "self":
		return w.Declared(w.Class)
	case text == "static":
		return w.Op(syntax.Same, w.Declared(w.Class))
	case text == "parent":
		return w.Super(n)
	case strings.HasPrefix(text, `\`):
		return w.absolute("", n)
	case strings.HasPrefix(text, `namespace\`):
		return w.Ident(lastName(n))
	case n.Is("qualified_name"):
		var value syntax.ExprID
		for _, part := range n.At(0).At(0).All() {
			if value == 0 {
				value = w.Ident(part)
			} else {
				value = w.Member(value, part)
			}
		}
		return w.Member(value, lastName(n))
	}
	return w.Ident(n)
}

// class returns an instance of the class that a node names.
func (w *walker) class(n *cst.Node) syntax.ExprID {
	if !n.Is("name", "qualified_name", "relative_scope") {
		return w.walk(n)
	}
	return w.Named(w.path(n))
}

func (w *walker) member(n *cst.Node) syntax.ExprID {
	owner, name := w.walk(n.At(0)), n.At(1)
	switch {
	case name.Is("name") && w.Str(name) != "class":
		return w.Member(owner, name)
	case name.Is("variable_name") && n.Is("scoped_property_access_expression"):
		return w.Member(owner, name.At(0))
	case !name.Is("name"): // a computed name
		w.walk(name)
	default: // Foo::class stands for the class
		return w.Op(syntax.Same, w.Mark(owner, graph.UseType, 0))
	}
	return 0
}

// arguments walks those of a call.
func (w *walker) arguments(list *cst.Node) (args []syntax.Entry) {
	for _, n := range list.All() {
		arg := syntax.Entry{Key: w.Str(n.Get("name")), Value: w.walk(n.Last())}
		if n.Has("variadic_unpacking") {
			arg.Key = syntax.Spread
		}
		args = append(args, arg)
	}
	return args
}

// called marks a call, if n is one. f(...) only takes the function as a value.
func (w *walker) called(callee syntax.ExprID, n *cst.Node) syntax.ExprID {
	list := n.Find("arguments")
	if list == nil {
		return callee
	}
	if list.Has("variadic_placeholder") {
		return w.Mark(callee, graph.UseValue, 0)
	}
	args, result := w.arguments(list), w.Call(callee, n.End)
	w.Hand(callee, args)
	if slices.ContainsFunc(list.All(), func(arg *cst.Node) bool { return w.namesClass(arg.Last()) }) { // for a template
		types := make([]syntax.ExprID, len(args))
		for i, arg := range args {
			types[i] = w.Op(syntax.Instance, arg.Value)
		}
		w.Specify(callee, types)
	}
	return cmp.Or(w.libraryCall(n, args, result), result)
}

func (w *walker) namesClass(n *cst.Node) bool {
	return n.Is("class_constant_access_expression") && w.Str(n.At(1)) == "class"
}

func (w *walker) creation(n *cst.Node) syntax.ExprID {
	args := w.arguments(n.Find("arguments"))
	if body := n.Find("declaration_list"); body != nil && n.Has("class") {
		id := w.Declare(w.NewDecl(graph.KindClass, n.Find("class"), n, body))
		w.typeBody(id, n, body)
		return w.Op(syntax.Instance, w.Declared(id))
	}
	var class syntax.ExprID
	if name := n.At(0); w.Class != 0 && (w.Str(name) == "self" || w.Str(name) == "static") {
		class = w.Op(syntax.Instance, w.Own(name))
	} else {
		class = w.class(name)
	}
	w.Call(class, n.End)
	w.Hand(class, args)
	return w.Op(syntax.Same, w.Op(syntax.Instance, class))
}

func (w *walker) assignment(n *cst.Node) syntax.ExprID {
	left, value := n.Get("left"), w.walk(n.Get("right"))
	if was, isSet := w.Variable(w.Str(left)); isSet && n.Is("augmented_assignment_expression") {
		value = w.AnyOf(was, value)
	}
	value = w.Op(syntax.Same, w.hinted(n, left, value))
	w.assign(left, value, n)
	return value
}

// assign gives a target a value from the end of a statement on.
func (w *walker) assign(target *cst.Node, value syntax.ExprID, statement *cst.Node) {
	switch {
	case target.Is("variable_name"):
		w.Set(target, value, statement.End)
	case target.Is("by_ref"):
		w.assign(target.At(0), value, statement)
	case target.Is("list_literal"):
		for _, part := range target.All() {
			w.assign(part, 0, statement)
		}
	case target.Is("subscript_expression"):
		for ; target.Is("subscript_expression"); target = target.At(0) {
			w.walk(target.At(1))
			value = w.Op(syntax.List, value)
		}
		if whole := w.walk(target); !target.Is("variable_name") {
			w.Assign(w.Head(whole), value)
		} else if was, isSet := w.Variable(w.Str(target)); isSet {
			w.Set(target, w.AnyOf(was, value), statement.End)
		} else if w.Str(target) != "$this" {
			w.Set(target, value, statement.End)
		}
	default:
		if name := target.Get("name"); name.Is("name") && w.Str(target.Get("object")) == "$this" && w.Decl(w.Current()).Kind == graph.KindConstructor {
			d := w.NewDecl(graph.KindField, name, statement, nil)
			d.Parent = w.Class
			w.Imply(d)
		}
		w.Assign(w.Head(w.Write(target)), value)
	}
}

// array walks an array. [$this, 'name'] and [Foo::class, 'name'] take a method as a value.
func (w *walker) array(n *cst.Node) syntax.ExprID {
	owner, name := n.At(0).At(0), n.At(1).At(0)
	isClass := w.namesClass(owner)
	if !isClass && w.Str(owner) != "$this" || n.At(0).At(1) != nil || n.At(2) != nil || !name.Is("string", "encapsed_string") {
		return w.Op(syntax.List, w.AnyOf(cst.Each(n, w.walk)...))
	}
	if isClass {
		owner = owner.At(0)
	}
	w.Mark(w.Member(w.class(owner), name.At(0)), graph.UseValue, syntax.Quoted)
	return 0
}
