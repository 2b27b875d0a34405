package resolve

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// compute evaluates an expression that only carries a value.
func (p *Program) compute(f *File, e *syntax.Expr) value {
	x := p.eval(f, e.X).value
	switch e.Op {
	case syntax.Opaque:
		return value{kind: opaque}
	case syntax.Same:
		return x
	case syntax.Entered:
		return p.entered(f, x)
	case syntax.Call:
		result := p.result(x, maxNesting)
		if head := f.Head(e.X); x.kind == named && head != 0 {
			return p.specialized(x.symbol, result, queryAt(f, &f.Exprs[head]))
		}
		return result
	case syntax.Expected:
		return p.expected(f, e, x)
	case syntax.Input:
		if v := p.underlying(x, maxNesting); v.kind == function {
			return v.arg(1 + int(e.Y))
		}
		return value{}
	case syntax.Instance:
		return instanceOf(x)
	case syntax.Class:
		if x.kind != instance {
			return value{}
		}
		x.kind = named
		return x
	case syntax.Apply:
		return p.apply(f, e, x)
	case syntax.Param:
		return value{kind: param, index: int32(e.Y), args: []value{x}}
	case syntax.List:
		return compose(list, x)
	case syntax.Map:
		return compose(mapping, x, p.eval(f, e.Y).value)
	case syntax.Func:
		return compose(function, append([]value{x}, p.eval(f, e.Y).value.args...)...)
	case syntax.Tuple:
		return compose(tuple, append([]value{x}, p.eval(f, e.Y).value.args...)...)
	case syntax.Union:
		return compose(union, x, p.eval(f, e.Y).value)
	}
	return p.part(e, x)
}

// entered asks the context manager's own method, or takes what a generator yields.
func (p *Program) entered(f *File, manager value) value {
	if manager.kind == list {
		return manager.arg(0)
	}
	enter := p.member(manager, query{from: f, name: f.Rules.Enter})
	if enter.symbol == nil || enter.symbol.File == nil {
		return manager
	}
	if v := p.result(enter.value, maxNesting); v.symbol != enter.symbol.Holder {
		return v
	}
	return manager // it returns itself, and may be of a subclass
}

func instanceOf(v value) value {
	if v.kind == named && v.symbol.Kind == graph.KindConstructor && v.symbol.Holder != nil {
		v.symbol = v.symbol.Holder
	}
	if v.kind == named {
		v.kind = instance
	}
	return v
}

// apply gives a generic type its arguments, and knows the library's containers.
func (p *Program) apply(f *File, e *syntax.Expr, generic value) value {
	args := compose(tuple, p.eval(f, e.Y).value.args...)
	if head := f.Head(e.X); head != 0 && (generic.symbol == nil || generic.symbol.External()) {
		switch f.Rules.Containers[f.NameOf(&f.Exprs[head])] {
		case syntax.List:
			return value{kind: list, symbol: generic.symbol, args: args.args}
		case syntax.Map:
			return value{kind: mapping, symbol: generic.symbol, args: args.args}
		case syntax.Await:
			return value{kind: promise, symbol: generic.symbol, args: args.args}
		case syntax.Instance:
			return args.arg(0)
		}
	}
	if generic.kind == named && generic.symbol.Kind.Callable() && generic.symbol.Kind != graph.KindConstructor {
		return generic // the arguments are its own, and not its type's
	}
	if generic.kind == named || generic.kind == instance {
		generic.args = args.args
	}
	return generic
}

// part takes a value apart: an element, a key, a promise's result.
func (p *Program) part(e *syntax.Expr, whole value) value {
	if e.Op == syntax.Index && whole.kind == named {
		return whole // type arguments, which look like an index
	}
	v := p.underlying(whole, maxNesting)
	switch {
	case e.Op == syntax.Await && v.kind == promise:
		return v.arg(0)
	case e.Op == syntax.Await:
		return whole
	case (e.Op == syntax.Nth || e.Op == syntax.Part) && v.kind == tuple:
		return v.arg(int(e.Y))
	case e.Op == syntax.Nth && e.Y == 0:
		return whole // the first of a value and a flag
	case e.Op == syntax.Nth:
		return value{}
	case v.kind == list && e.Op == syntax.Key:
		return value{kind: opaque}
	case v.kind == list, v.kind == mapping && e.Op != syntax.Index:
		return v.arg(0)
	case v.kind == mapping:
		return v.arg(1)
	}
	return value{}
}

// underlying follows a named type to the list, map or function that it is defined as.
func (p *Program) underlying(v value, depth int) value {
	switch {
	case depth == 0:
	case v.kind == instance && v.symbol.Kind.IsType() && v.symbol.Type != 0:
		return p.underlying(p.typeOf(v.symbol).given(v.args), depth-1)
	case v.kind == param:
		return p.underlying(v.arg(0), depth-1)
	case v.kind == union:
		for _, alternative := range v.args {
			if u := p.underlying(alternative, depth-1); u.kind >= list && u.kind < union {
				return u
			}
		}
	}
	return v
}

// result is the value of calling v.
func (p *Program) result(v value, depth int) value {
	switch {
	case depth == 0:
		return value{}
	case v.kind == imported:
		return p.result(p.whole(v.module).value, depth-1)
	case v.kind == named && v.symbol.Kind.IsType():
		return instanceOf(v)
	case v.kind == named && v.symbol.Kind == graph.KindConstructor && v.symbol.Holder != nil:
		return value{kind: instance, symbol: v.symbol.Holder, args: v.args}
	case v.kind == named:
		return p.typeOf(v.symbol).given(v.args)
	}
	if u := p.underlying(v, maxNesting); u.kind == function {
		return u.arg(0)
	}
	return value{}
}
