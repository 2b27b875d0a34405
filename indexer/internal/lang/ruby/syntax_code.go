package ruby

import (
	"cmp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// code walks an expression, and returns its value.
func (w *walker) code(n *cst.Node) syntax.ExprID {
	switch n.Kind {
	case "identifier":
		name := w.Str(n)
		if w.locals[name] {
			return w.Ident(n)
		}
		if w.InClassBody() && (name == "private" || name == "public") {
			w.private = name == "private"
		}
		return w.Call(w.ownMethod(n), n.End)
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
		return w.Call(w.Super(n), n.End)
	case "call":
		if !w.declaring(n) {
			return w.call(n)
		}
	case "assignment", "operator_assignment":
		return w.assignment(n)
	case "block", "do_block", "lambda":
		w.Open(syntax.BlockScope)
		w.parameters(n.Get("parameters"))
		w.walk(n.Get("body"))
		w.Close()
	case "begin":
		return w.Op(syntax.Same, w.result(n))
	case "alias":
		if old := n.Get("alias"); old.Is("identifier", "setter", "simple_symbol") {
			w.Mark(w.Member(w.This(), cmp.Or(symbolName(old), old)), graph.UseValue, 0)
		}
	case "exception_variable":
		w.assign(n.At(0), 0, n)
	case "for":
		w.assign(n.Get("pattern"), 0, n.Get("pattern"))
		w.walk(n.Get("value"))
		w.walk(n.Get("body"))
	case "parenthesized_statements", "return", "argument_list":
		return w.Op(syntax.Same, w.Children(n))
	case "string", "hash", "array", "integer", "simple_symbol":
		w.Children(n)
		return w.Op(syntax.Opaque, 0)
	default:
		w.Children(n)
	}
	return 0
}

func (w *walker) self() syntax.ExprID {
	if w.static || w.InClassBody() {
		return w.Op(syntax.Same, w.Declared(w.Class))
	}
	return w.This()
}

// ownMethod adds the site of a method of self.
func (w *walker) ownMethod(name *cst.Node) syntax.ExprID {
	if w.Str(name) == "new" && w.Class != 0 && w.static {
		return w.Own(name)
	}
	return w.Mark(w.Ident(name), graph.UseRead, syntax.NotLocal)
}

// methodOf adds the site of a method of a receiver, which may be left out.
func (w *walker) methodOf(receiver, name *cst.Node) syntax.ExprID {
	if receiver == nil || receiver.Is("self") {
		return w.ownMethod(name)
	}
	return w.Member(w.walk(receiver), name)
}

// symbolName returns a symbol without its colon, or nil if the node is none.
func symbolName(n *cst.Node) *cst.Node {
	if !n.Is("simple_symbol") {
		return nil
	}
	return &cst.Node{Start: n.Start + 1, End: n.End}
}

func (w *walker) call(n *cst.Node) (result syntax.ExprID) {
	receiver, method, end := n.Get("receiver"), n.Get("method"), n.End
	if block := n.Get("block"); block != nil && len(n.Kids) > 1 {
		end = n.Kids[len(n.Kids)-2].End
	}
	switch named := symbolName(n.Get("arguments").At(0)); {
	case method.Is("super"):
		result = w.Call(w.Super(method), end)
	case w.Str(method) == "class" && receiver != nil:
		result = w.Op(syntax.Class, w.walk(receiver))
	case named != nil && (w.Str(method) == "send" || w.Str(method) == "public_send"):
		result = w.Call(w.methodOf(receiver, named), end)
	case named != nil && w.Str(method) == "method":
		w.Mark(w.methodOf(receiver, named), graph.UseValue, 0)
	case w.Str(method) == "new" && receiver.Is("constant", "scope_resolution"):
		class := w.walk(receiver)
		w.Call(class, end)
		result = w.Op(syntax.Same, w.Op(syntax.Instance, class))
	default:
		result = w.Call(w.methodOf(receiver, method), end)
	}
	w.walk(n.Get("arguments"))
	w.walk(n.Get("block"))
	return result
}

func (w *walker) assignment(n *cst.Node) syntax.ExprID {
	left := n.Get("left")
	if !left.Is("constant") {
		value := w.Op(syntax.Same, w.walk(n.Get("right")))
		w.assign(left, value, n)
		return value
	}
	if right := n.Get("right"); right.Is("call") && makesClass(w.Str(right.Get("receiver"))+"."+w.Str(right.Get("method"))) {
		w.madeClass(n)
		return 0
	}
	d := w.NewDecl(graph.KindConstant, left, n, nil)
	d.Flags = graph.Exported | graph.Static
	id := w.Add(d)
	w.SetType(id, w.walk(n.Get("right")))
	return 0
}

func (w *walker) assign(target *cst.Node, value syntax.ExprID, statement *cst.Node) {
	switch {
	case target.Is("identifier"):
		w.local(target, value, statement.End)
	case target.Is("left_assignment_list", "destructured_left_assignment", "rest_assignment"):
		for _, part := range target.All() {
			w.assign(part, 0, statement)
		}
	case target.Is("call"):
		w.Mark(w.Member(w.walk(target.Get("receiver")), target.Get("method")), graph.UseWrite, 0)
	case target.Is("instance_variable") && w.Class != 0:
		d := w.NewDecl(graph.KindField, target, statement, nil)
		d.Parent, d.Type = w.Class, value
		w.Imply(d)
		w.Write(target)
	default:
		w.Write(target)
	}
}
