package clang

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// number stands for all the arithmetic types, which convert to each other.
const number = "number"

// code walks a statement or an expression, and returns its value.
func (w *walker) code(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "compound_statement", "for_statement", "if_statement", "while_statement", "switch_statement", "catch_clause", "lambda_expression":
		if walk := w.bodies[n.Start]; walk != nil {
			walk(n)
		} else {
			w.Block(n)
		}
	case "parameter_declaration", "optional_parameter_declaration", "variadic_parameter_declaration":
		named := unwrap(n.Get("declarator"))
		value := w.shaped(named, w.typ(n.Get("type")))
		w.walk(n.Get("default_value"))
		w.Local(named.name, value)
		return value
	case "for_range_loop":
		w.Open(syntax.BlockScope)
		if named := unwrap(n.Get("declarator")); named.name != nil {
			w.local(named, cmp.Or(w.typ(n.Get("type")), w.Op(syntax.Each, w.walk(n.Get("right")))))
		}
		w.walk(n.Get("body"))
		w.Close()
	case "field_initializer":
		w.memberInitializer(n)
	case "assignment_expression":
		w.Write(n.Get("left"))
		w.walk(n.Get("right"))
	case "update_expression":
		w.Write(n.Get("argument"))
	case "type_descriptor", "type_identifier", "template_type":
		return w.typ(n)
	case "attribute_specifier", "attribute_declaration":
	default:
		return w.expression(n)
	}
	return 0
}

func (w *walker) expression(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "identifier":
		return w.identifier(n)
	case "type_identifier", "namespace_identifier", "template_type", "template_function":
		return w.selected(0, false, n)
	case "qualified_identifier":
		return w.scoped(n)
	case "this":
		return w.self()
	case "field_expression":
		if w.isMessage(n) {
			return w.message(n, []syntax.ExprID{})
		}
		return w.selected(w.walk(n.Get("argument")), true, n.Get("field"))
	case "call_expression":
		return w.call(n)
	case "new_expression":
		w.walk(n.Get("placement"))
		w.Children(n.Get("declarator"))
		if n.Get("declarator") != nil {
			return w.Op(syntax.Same, w.typ(n.Get("type")))
		}
		of := w.typ(n.Get("type"))
		w.CallWith(of, n.End, cst.Each(n.Get("arguments"), w.walk))
		return w.Op(syntax.Same, of)
	case "compound_literal_expression":
		return w.braces(n.Get("value"), w.typ(n.Get("type")))
	case "initializer_list":
		return w.braces(n, 0)
	case "cast_expression":
		w.walk(n.Get("value"))
		return w.Op(syntax.Same, w.shaped(unwrap(n.Get("type").Get("declarator")), w.typ(n.Get("type"))))
	case "subscript_expression":
		w.walk(cmp.Or(n.Get("index"), n.Get("indices")))
		whole := w.Op(syntax.Same, w.walk(n.Get("argument")))
		return w.Union(w.Op(syntax.Index, whole), whole) // of a container, or of an array
	case "parenthesized_expression", "pointer_expression":
		return w.Op(syntax.Same, w.Children(n))
	case "number_literal", "char_literal", "true", "false":
		if w.Str(n) != "0" { // which is a pointer too
			return w.Builtin(number)
		}
	default:
		w.Children(n)
	}
	return 0
}

func (w *walker) identifier(n *cst.Node) syntax.ExprID {
	switch name := w.Str(n); {
	case name == "self" && w.isObjC():
		return w.self()
	case name == "super" && w.isObjC():
		return w.Super(n)
	}
	return w.Ident(n)
}

// self is an instance of the class around the code, or of that which its method is written for.
func (w *walker) self() syntax.ExprID {
	if owner := w.Decl(w.Current()).Owner; owner != 0 && !w.InClassBody() {
		return w.Op(syntax.Same, w.Op(syntax.Instance, owner))
	}
	return w.This()
}

// selected adds a name, which may have template arguments, by itself or as a member of owner.
func (w *walker) selected(owner syntax.ExprID, member bool, n *cst.Node) syntax.ExprID {
	switch {
	case n.Is("dependent_name"):
		return w.selected(owner, member, n.At(0))
	case n.Is("qualified_identifier"):
		return w.scoped(n)
	case n.Is("template_type", "template_function", "template_method"):
		return w.Apply(w.selected(owner, member, n.Get("name")), cst.Each(n.Get("arguments"), w.typ))
	case member:
		return w.Member(owner, n)
	}
	return w.Ident(n)
}

func (w *walker) scoped(n *cst.Node) syntax.ExprID {
	owner, _, qualifiers := w.qualified(n)
	for n.Is("qualified_identifier") {
		n = n.Get("name")
	}
	if qualifiers == "" {
		return w.Mark(w.selected(0, false, n), graph.UseRead, syntax.Global)
	}
	return w.selected(owner, true, n)
}

func (w *walker) isMessage(n *cst.Node) bool {
	return n.Is("field_expression") && n.Get("field") != nil && w.source.sends[n.Get("field").Start].end != 0
}

func (w *walker) call(n *cst.Node) syntax.ExprID {
	target, arguments := n.Get("function"), cst.Each(n.Get("arguments"), w.walk)
	if w.isMessage(target) {
		return w.message(target, arguments)
	}
	last := target
	for last.Is("qualified_identifier") {
		last = last.Get("name")
	}
	of := last.Get("arguments").At(0)
	switch name := w.Str(last.Get("name")); {
	case of != nil && strings.HasSuffix(name, "_cast"):
		return w.Op(syntax.Same, w.typ(of))
	case of != nil && (name == "make_unique" || name == "make_shared"):
		made := w.typ(of)
		w.CallWith(made, n.End, arguments)
		return w.Op(syntax.Same, made)
	}
	var callee syntax.ExprID
	if w.isObjC() && target.Is("identifier") && strings.HasPrefix(w.Decl(w.Class).Identity, "objc ") {
		w.Inside(0, func() { callee = w.walk(target) }) // it is never a method
	} else {
		callee = w.walk(target)
	}
	return w.CallWith(callee, n.End, arguments)
}

// argument walks one that the grammar may have read as a parameter.
func (w *walker) argument(n *cst.Node) syntax.ExprID {
	if !n.Is("parameter_declaration") || n.Get("type") == nil {
		return w.walk(n)
	}
	value, rest := w.expression(n.Get("type")), unwrap(n.Get("declarator"))
	if rest.function != nil {
		return w.CallWith(value, n.End, cst.Each(rest.function.Get("parameters"), w.argument))
	}
	return value
}

// braces walks a list of initial values for a type, and returns a value of it.
func (w *walker) braces(n *cst.Node, of syntax.ExprID) syntax.ExprID {
	for _, part := range n.All() {
		target := of
		if part.Is("initializer_pair") {
			for _, step := range part.All() {
				if step.Is("field_designator") {
					target = w.Mark(w.Member(target, step.At(0)), graph.UseWrite, 0)
				} else if step.Field == "designator" {
					w.Children(step)
				}
			}
			part = part.Get("value")
		}
		if part.Is("initializer_list") {
			w.braces(part, target)
		} else {
			w.walk(part)
		}
	}
	return w.Op(syntax.Same, of)
}

// memberInitializer walks x(1) after a constructor's head. A capital tells a base from a field.
func (w *walker) memberInitializer(n *cst.Node) {
	target, arguments := w.selected(0, false, n.At(0)), cst.Each(n.At(1), w.walk)
	if name := w.Str(n.At(0)); strings.Contains(name, "::") || name != "" && 'A' <= name[0] && name[0] <= 'Z' {
		w.CallWith(target, n.End, arguments)
	} else {
		w.Mark(target, graph.UseWrite, syntax.NotLocal)
	}
}
