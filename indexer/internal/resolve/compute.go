package resolve

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// compute evaluates an expression that only carries a value, given that of its first operand.
func (p *Program) compute(f *File, e *syntax.Expr, x Value) Value {
	switch e.Op {
	case syntax.Opaque:
		return Value{Kind: Opaque}
	case syntax.Same:
		return x
	case syntax.Call:
		result := p.Result(x)
		if head := f.Head(e.X); x.Kind == Named && head != 0 {
			return p.specialized(x.Symbol, result, QueryAt(f, &f.Exprs[head]))
		}
		return result
	case syntax.Expected:
		return p.expected(f, e, x)
	case syntax.Input:
		if v := p.underlying(x, MaxNesting); v.Kind == Function {
			return v.Arg(1 + int(e.Y))
		}
		return Value{}
	case syntax.Instance:
		return InstanceOf(x)
	case syntax.Class:
		if x.Kind != Instance {
			return Value{}
		}
		x.Kind = Named
		return x
	case syntax.Apply:
		return p.apply(f, e, x)
	case syntax.Param:
		return Value{Kind: Param, index: int32(e.Y), Args: []Value{x}}
	case syntax.List:
		return Compose(List, x)
	case syntax.Map:
		return Compose(Mapping, x, p.Eval(f, e.Y).Value)
	case syntax.Func:
		return Compose(Function, append([]Value{x}, p.Eval(f, e.Y).Value.Args...)...)
	case syntax.Tuple:
		return Compose(Tuple, append([]Value{x}, p.Eval(f, e.Y).Value.Args...)...)
	case syntax.Union:
		return Compose(Union, x, p.Eval(f, e.Y).Value)
	}
	return p.part(e, x)
}

// InstanceOf returns a value of the type that v names, and any other v as it is.
func InstanceOf(v Value) Value {
	if v.Kind == Named && v.Symbol.Kind == graph.KindConstructor && v.Symbol.Holder != nil {
		v.Symbol = v.Symbol.Holder
	}
	if v.Kind == Named {
		v.Kind = Instance
	}
	return v
}

// apply gives a generic type its arguments, and knows the library's containers.
func (p *Program) apply(f *File, e *syntax.Expr, generic Value) Value {
	args := Compose(Tuple, p.Eval(f, e.Y).Value.Args...)
	if head := f.Head(e.X); head != 0 && (generic.Symbol == nil || generic.Symbol.External()) {
		switch f.Rules.Containers[f.NameOf(&f.Exprs[head])] {
		case syntax.List:
			return Value{Kind: List, Symbol: generic.Symbol, Args: args.Args}
		case syntax.Map:
			return Value{Kind: Mapping, Symbol: generic.Symbol, Args: args.Args}
		case syntax.Await:
			return Value{Kind: Promise, Symbol: generic.Symbol, Args: args.Args}
		case syntax.Instance:
			return args.Arg(0)
		}
	}
	if generic.Kind == Named && generic.Symbol.Kind.Callable() && generic.Symbol.Kind != graph.KindConstructor {
		return generic // the arguments are its own, and not its type's
	}
	if generic.Kind == Named || generic.Kind == Instance {
		generic.Args = args.Args
	}
	return generic
}

// part takes a value apart: an element, a key, a promise's result.
func (p *Program) part(e *syntax.Expr, whole Value) Value {
	if e.Op == syntax.Index && whole.Kind == Named {
		return whole // type arguments, which look like an index
	}
	v := p.underlying(whole, MaxNesting)
	switch {
	case whole.Kind == Unknown:
		return Value{}
	case e.Op == syntax.Await && v.Kind == Promise:
		return v.Arg(0)
	case e.Op == syntax.Await:
		return whole
	case (e.Op == syntax.Nth || e.Op == syntax.Part) && v.Kind == Tuple:
		return v.Arg(int(e.Y))
	case e.Op == syntax.Nth && e.Y == 0:
		return whole // the first of a value and a flag
	case e.Op == syntax.Nth:
		return Value{}
	case v.Kind == List && e.Op == syntax.Key:
		return Value{Kind: Opaque}
	case v.Kind == List, v.Kind == Mapping && e.Op != syntax.Index:
		return v.Arg(0)
	case v.Kind == Mapping:
		return v.Arg(1)
	}
	return Value{}
}

// underlying follows a named type to the list, map or function that it is defined as.
func (p *Program) underlying(v Value, depth int) Value {
	switch {
	case depth == 0:
	case v.Kind == Instance && v.Symbol.Kind.IsType() && v.Symbol.Type != 0:
		return p.underlying(p.typeOf(v.Symbol).Given(v.Args), depth-1)
	case v.Kind == Param:
		return p.underlying(v.Arg(0), depth-1)
	case v.Kind == Union:
		for _, alternative := range v.Args {
			if u := p.underlying(alternative, depth-1); u.IsComposite() {
				return u
			}
		}
	}
	return v
}

// IsObject reports whether v is an instance of a type that is not defined as a function or a container.
func (p *Program) IsObject(v Value) bool { return p.underlying(v, MaxNesting).Kind == Instance }

// Result is the value of calling v.
func (p *Program) Result(v Value) Value { return p.result(v, MaxNesting) }

func (p *Program) result(v Value, depth int) Value {
	switch {
	case depth == 0:
		return Value{}
	case v.Kind == Imported:
		return p.result(p.whole(v.module).Value, depth-1)
	case v.Kind == Named && v.Symbol.Kind.IsType():
		return InstanceOf(v)
	case v.Kind == Named && v.Symbol.Kind == graph.KindConstructor && v.Symbol.Holder != nil:
		return Value{Kind: Instance, Symbol: v.Symbol.Holder, Args: v.Args}
	case v.Kind == Named:
		return p.typeOf(v.Symbol).Given(v.Args)
	}
	if u := p.underlying(v, MaxNesting); u.Kind == Function {
		return u.Arg(0)
	}
	return Value{}
}
