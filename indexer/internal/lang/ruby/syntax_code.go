package ruby

import (
	"cmp"
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// code walks an expression, and returns its value.
func (w *walker) code(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "identifier":
		return w.identifier(n)
	case "constant":
		return w.Ident(n)
	case "scope_resolution":
		if n.Get("scope") == nil {
			return w.Mark(w.Ident(n.Get("name")), graph.UseRead, syntax.Global)
		}
		return w.Member(w.walk(n.Get("scope")), n.Get("name"))
	case "self":
		return w.self()
	case "instance_variable":
		return w.Member(w.This(), n)
	case "super":
		super := w.Super(n)
		w.Hand(super, w.params)
		return w.Call(super, n.End)
	case "call":
		if !w.declaring(n) {
			return w.call(n)
		}
	case "yield":
		w.yield(w.Nothing(), w.arguments(n.At(0), 0))
	case "assignment", "operator_assignment":
		return w.assignment(n)
	case "binary":
		return w.binary(n)
	case "element_reference":
		return w.element(w.walk(n.Get("object")), n)
	case "block", "do_block":
		w.block(n, 0)
	case "lambda":
		w.closure(n, n.Get("body").Get("body"), 0)
	case "alias":
		name, old := n.Get("name"), n.Get("alias")
		if old.Is("identifier", "setter", "simple_symbol") {
			w.alias(cmp.Or(symbolName(name), name), cmp.Or(symbolName(old), old))
		}
	case "return":
		w.Return(w.AnyOf(cst.Each(n.At(0), w.walk)...))
		return w.Nothing()
	case "array":
		return w.Op(syntax.List, w.AnyOf(cst.Each(n, w.walk)...))
	case "hash":
		return w.Op2(syntax.Map, 0, w.AnyOf(cst.Each(n, w.walk)...))
	case "pair":
		w.walk(n.Get("key"))
		return w.walk(n.Get("value"))
	case "string", "integer", "float", "simple_symbol", "nil", "true", "false", "regex", "string_array", "symbol_array", "range", "unary":
		w.Children(n)
		return w.Nothing()
	default:
		return w.branching(n)
	}
	return 0
}

// identifier walks a bare name, which is a call unless a variable has it.
func (w *walker) identifier(n *cst.Node) syntax.ExprID {
	name := w.Str(n)
	if _, isLocal := w.Variable(name); isLocal {
		return w.Ident(n)
	}
	switch {
	case name == "described_class" && w.described != 0:
		return w.Op(syntax.Same, w.described)
	case !w.InClassBody():
	case name == "private" || name == "public":
		w.private = name == "private"
	case name == "module_function":
		w.extendSelf()
	}
	return w.Call(w.ownMethod(n), n.End)
}

func (w *walker) self() syntax.ExprID {
	if w.owner != 0 {
		return w.Op(syntax.Same, w.owner)
	}
	if w.static || w.InClassBody() {
		return w.Op(syntax.Same, w.Declared(w.Class))
	}
	return w.Op(syntax.Same, w.This())
}

// element walks the keys of x[…], and returns its value.
func (w *walker) element(x syntax.ExprID, n *cst.Node) syntax.ExprID {
	for _, key := range n.All()[1:] {
		w.walk(key)
	}
	if n.Has("range") {
		return w.Op(syntax.Same, x)
	}
	return w.Op(syntax.Index, w.Op(syntax.Same, x))
}

// block walks the block of a call, which may be nil, and returns its value. The callee may be zero.
func (w *walker) block(n *cst.Node, callee syntax.ExprID) syntax.ExprID {
	if n == nil {
		return 0
	}
	value, returned := w.closure(n, n.Get("body"), callee)
	for _, result := range returned { // it returns from the method
		w.Return(result)
	}
	return value
}

func (w *walker) closure(n, body *cst.Node, callee syntax.ExprID) (value syntax.ExprID, returned []syntax.ExprID) {
	var own []string
	if outer := w.given; callee != 0 && n.Get("parameters") == nil {
		defer func() { w.given = outer }()
		w.given = w.Op2(syntax.Failing, w.Input(callee, blockSelf), outer)
	}
	returned = w.Closure(n.End, func(name string) bool { return !slices.Contains(own, name) }, func() {
		if e := &w.Exprs[callee]; n.Is("lambda") || e.IsSite() && lexical.Among(w.NameOf(e), "lambda proc") {
			w.DoubtLater(n.Start)
		} else {
			w.Doubt(n.Start, n.End, n.Start) // it may run again
		}
		for i, parameter := range n.Get("parameters").All() {
			w.walk(parameter.Get("value"))
			var given syntax.ExprID
			if parameter.Is("identifier") && parameter.Field == "" {
				given = w.Input(callee, i)
			}
			own = append(own, w.bindParameter(parameter, given)...)
		}
		value = w.walk(body)
	})
	return value, returned
}

func (w *walker) assignment(n *cst.Node) syntax.ExprID {
	left, right := n.Get("left"), n.Get("right")
	switch {
	case left.Is("constant") && right.Is("call") && makesClass(w.Str(right.Get("receiver"))+"."+w.Str(right.Get("method"))):
		w.madeClass(n)
	case left.Is("constant"):
		d := w.NewDecl(graph.KindConstant, left, n, nil)
		d.Flags = graph.Exported | graph.Static
		id := w.Add(d)
		w.SetType(id, w.walk(right))
	case left.Is("left_assignment_list") && right.Is("right_assignment_list") && !left.Has("rest_assignment") && !right.Has("splat_argument"):
		values := slices.Concat(cst.Each(right, w.walk), make([]syntax.ExprID, len(left.Kids)))
		for i, target := range left.All() {
			w.assign(target, values[i], n)
		}
	case n.Is("operator_assignment") && left.Is("identifier"):
		value := w.walk(right)
		if was, ok := w.Variable(w.Str(left)); ok {
			value = w.AnyOf(was, value)
		}
		w.assign(left, value, n)
		return value
	default:
		value := w.walk(right)
		target := w.assign(left, w.Op(syntax.Same, value), n)
		if !n.Is("operator_assignment") {
			return w.AnyOf(value)
		} else if left.Is("instance_variable") {
			return w.AnyOf(target)
		}
		return w.AnyOf(value, 0) // or what it had
	}
	return 0
}

// assign gives a target a value from the end of a statement on, and returns the site of a member.
func (w *walker) assign(target *cst.Node, value syntax.ExprID, statement *cst.Node) (site syntax.ExprID) {
	switch {
	case target.Is("identifier"):
		w.Set(target, value, statement.End)
	case target.Is("left_assignment_list", "destructured_left_assignment", "rest_assignment"):
		for _, part := range target.All() {
			w.assign(part, 0, statement)
		}
	case target.Is("element_reference"):
		whole := w.walk(target.Get("object"))
		w.element(whole, target)
		w.addTo(target.Get("object"), whole, w.Op2(syntax.Map, 0, value), statement)
	case target.Is("call"):
		receiver := w.walk(target.Get("receiver"))
		site = w.Member(receiver, target.Get("method"))
		w.Call(site, statement.End) // of the setter, if it has one
		w.Assign(w.Mark(site, graph.UseWrite, 0), value)
		if statement.Is("operator_assignment") { // it calls the reader too. Of two sites of one symbol, the first is kept.
			w.Call(w.Member(receiver, target.Get("method")), target.End)
		}
	case target.Is("instance_variable") && w.Class != 0:
		d := w.NewDecl(graph.KindField, target, statement, nil)
		d.Parent = w.Class
		w.Imply(d)
		site = w.Write(target)
		w.Assign(site, value)
	default:
		w.Write(target)
	}
	return site
}

// addTo records that a variable or an attribute, which has been walked, also holds what a list or a map does.
func (w *walker) addTo(target *cst.Node, whole, more syntax.ExprID, statement *cst.Node) {
	if was, isLocal := w.Variable(w.Str(target)); isLocal {
		w.Set(target, w.AnyOf(was, more), statement.End)
	} else if target.Is("instance_variable") {
		w.Assign(whole, more)
	} else if w.Exprs[whole].Op == syntax.Call {
		w.Assign(w.Head(w.Exprs[whole].X), more)
	}
}
