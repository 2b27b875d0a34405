package ruby

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// ownMethod adds the site of a method of self.
func (w *walker) ownMethod(name *cst.Node) syntax.ExprID {
	if w.Str(name) == "new" && w.Class != 0 && w.static && w.owner == 0 {
		return w.Own(name)
	}
	if w.given != 0 {
		w.Selves[name.Start] = w.given
	}
	return w.Mark(w.Ident(name), graph.UseRead, syntax.NotLocal)
}

// symbolName returns a symbol without its colon, or nil if the node is none.
func symbolName(n *cst.Node) *cst.Node {
	if !n.Is("simple_symbol") {
		return nil
	}
	return &cst.Node{Start: n.Start + 1, End: n.End}
}

func (w *walker) call(n *cst.Node) syntax.ExprID {
	receiver, method, end := n.Get("receiver"), n.Get("method"), n.End
	if n.Get("block") != nil && len(n.Kids) > 1 {
		end = n.Kids[len(n.Kids)-2].End
	}
	name, named := w.Str(method), symbolName(n.Get("arguments").At(0))
	if name == "new" && w.Str(receiver) == "Class" && n.Get("block") != nil {
		return w.anonymousClass(n)
	}
	x := w.walk(receiver)
	methodOf := func(name *cst.Node) syntax.ExprID {
		if receiver == nil || receiver.Is("self") {
			return w.ownMethod(name)
		}
		return w.Member(x, name)
	}
	var callee syntax.ExprID
	sent := named != nil && lexical.Among(name, "send public_send __send__ try try!")
	switch {
	case method.Is("super"):
		callee = w.Super(method)
	case name == "class" && receiver != nil:
		return w.Op(syntax.Class, x)
	case sent:
		callee = methodOf(named)
	case named != nil && name == "method":
		w.Mark(methodOf(named), graph.UseValue, 0)
	default:
		callee = methodOf(method)
	}
	result := w.Call(callee, end)
	args := w.arguments(n.Get("arguments"), callee)
	block := w.block(n.Get("block"), callee)
	if last := len(args) - 1; last >= 0 && args[last].Key == blockKey {
		args, block = args[:last], args[last].Value
	}
	if sent {
		args = args[1:]
	}
	w.Hand(callee, args)
	w.passBlock(n, x, callee)
	if name == "new" && receiver.Is("constant", "scope_resolution") {
		w.Call(x, end)
		w.Hand(x, args)
		result = w.Op2(syntax.Failing, result, w.Op(syntax.Instance, x))
	}
	return cmp.Or(w.coreCall(n, x, args, block), result)
}

// coreCall notes what a call of one of Ruby's own methods does with its receiver x, its arguments
// and the value of its block. It returns the result, if that follows from those.
func (w *walker) coreCall(n *cst.Node, x syntax.ExprID, args []syntax.Entry, block syntax.ExprID) syntax.ExprID {
	receiver, name := n.Get("receiver"), w.Str(n.Get("method"))
	var first syntax.ExprID
	if len(args) > 0 && args[0].Key == "" {
		first = args[0].Value
	}
	switch {
	case receiver == nil && lexical.Among(name, "raise fail"):
		return w.Nothing()
	case receiver == nil && lexical.Among(name, "assert_raises assert_raise"):
		return w.Op(syntax.Same, w.Op(syntax.Instance, first))
	case receiver == nil:
	case lexical.Among(name, "is_a? kind_of? instance_of?"):
		w.tested[n] = w.Op(syntax.Instance, first)
	case name == "call" && w.Str(receiver) == w.takes:
		w.yield(w.Nothing(), args)
	case lexical.Among(name, "push append unshift") && len(args) > 0:
		w.addTo(receiver, x, w.Op(syntax.List, first), n)
	case lexical.Among(name, "map collect filter_map") && block != 0:
		return w.Op(syntax.List, block)
	case name == "flat_map":
		return w.Op(syntax.Same, block)
	}
	return 0
}

// blockKey is the key of the argument &:name, whose value is that of the call which it makes.
const blockKey = "&"

// arguments walks those of a call.
func (w *walker) arguments(list *cst.Node, callee syntax.ExprID) (args []syntax.Entry) {
	for _, n := range list.All() {
		switch {
		case n.Is("block_argument") && symbolName(n.At(0)) != nil:
			args = append(args, syntax.Entry{Key: blockKey, Value: w.Call(w.Member(w.Input(callee, 0), symbolName(n.At(0))), n.End)})
		case n.Is("pair"):
			key, value := n.Get("key"), w.walk(n)
			if n.Get("value") == nil { // as in f(name:)
				value, _ = w.Variable(w.Str(key))
			}
			args = append(args, syntax.Entry{Key: strings.TrimPrefix(w.Str(key), ":"), Value: value})
		case n.Is("splat_argument", "hash_splat_argument", "forward_argument", "block_argument"):
			args = append(args, syntax.Entry{Key: syntax.Spread, Value: w.walk(n)})
		default:
			args = append(args, syntax.Entry{Value: w.walk(n)})
		}
	}
	return args
}

// blockSelf is the place of self among what a block is given.
const blockSelf = -1

// passBlock notes what a call on x does with the present method's block, if it is handed that.
func (w *walker) passBlock(n *cst.Node, x, callee syntax.ExprID) {
	switch passed := n.Get("arguments").Find("block_argument"); {
	case w.takes == "" || w.Str(passed.At(0)) != w.takes:
	case !lexical.Among(w.Str(n.Get("method")), "instance_eval instance_exec"):
		w.yield(w.Input(callee, blockSelf), []syntax.Entry{{Value: w.Input(callee, 0)}, {Value: w.Input(callee, 1)}})
	case n.Get("receiver") == nil:
		w.yield(w.self(), nil)
	default:
		w.yield(x, nil)
	}
}

// yield records what the present method gives its block.
func (w *walker) yield(self syntax.ExprID, args []syntax.Entry) {
	method := w.Decl(w.Current()).Pos
	given := w.Yields[method]
	for i, arg := range append([]syntax.Entry{{Value: self}}, args...) {
		if arg.Key != "" {
			break
		}
		if i < len(given) {
			given[i] = w.AnyOf(given[i], arg.Value)
		} else {
			given = append(given, arg.Value)
		}
	}
	w.Yields[method] = given
}
