package resolve

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// An Answer is what a site means.
type Answer struct {
	Symbol *Symbol // nil if none is known
	Local  bool    // it is known to be no symbol: a variable, a parameter, a built-in
	Exact  bool    // a member that is reached without dispatch
	Class  *Symbol // the class that a local name holds, as cls does
}

// Resolve says what a site means.
func (p *Program) Resolve(f *File, site syntax.ExprID) Answer {
	m := p.eval(f, site)
	if m.value.kind == imported && f.Exprs[site].Use == graph.UseCall {
		m = p.whole(m.value.module)
	}
	answer := Answer{Symbol: m.symbol, Local: m.local, Exact: m.exact}
	if held := m.value.symbol; m.local && m.value.kind == named && held.Kind == graph.KindClass {
		answer.Class = held
	}
	return answer
}

// BuiltinMethod returns the method of this name that a prelude's type has, or nil.
func (f *File) BuiltinMethod(name string) *Symbol {
	if prelude := f.lang.prelude; prelude != nil {
		for i := range prelude.Symbols {
			if s := &prelude.Symbols[i]; s.Member && s.Name == name {
				return s
			}
		}
	}
	return nil
}

// maxDepth bounds one chain of evaluations. Real code stays far below it.
const maxDepth = 200

func (p *Program) eval(f *File, id syntax.ExprID) meaning {
	if id == 0 || p.depth > maxDepth {
		return meaning{}
	}
	p.depth++
	defer func() { p.depth-- }()
	e := &f.Exprs[id]
	var known *Symbol
	if f.Known != nil {
		known = f.Known[id]
	}
	switch e.Op {
	case syntax.Name:
		if known != nil {
			return p.denote(known)
		}
		return p.name(f, e)
	case syntax.Member:
		return p.selection(f, e, known)
	case syntax.Import:
		return p.module(f, int(e.X)).meaning()
	case syntax.Default:
		if known != nil {
			return p.denote(known)
		}
		return p.defaultExport(p.eval(f, e.X).value.module)
	case syntax.Super:
		s := f.Symbol(syntax.DeclID(e.X))
		m := meaning{value: value{kind: super, symbol: s}, exact: true, local: e.Use != graph.UseCall}
		if bases := p.basesOf(s); len(bases) > 0 && !m.local {
			m.symbol = bases[0].symbol
		}
		return m
	case syntax.Record:
		return meaning{value: value{kind: record, file: f, index: int32(id)}}
	case syntax.Declared:
		return p.denote(f.Symbol(syntax.DeclID(e.X)))
	}
	return meaning{value: p.compute(f, e)}
}

// selection evaluates x.name.
func (p *Program) selection(f *File, e *syntax.Expr, known *Symbol) meaning {
	receiver := p.eval(f, e.X)
	m := p.member(f, receiver.value, f.NameOf(e), e.Space())
	if known != nil && m.symbol != known {
		m = p.denote(known)
	}
	// A method that is named through its class is that class's.
	throughClass := receiver.symbol != nil && receiver.symbol.Kind == graph.KindClass && f.Exprs[e.X].IsSite()
	m.exact = receiver.value.kind == super || throughClass
	return m
}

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
		return p.result(x, maxNesting)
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
		return compose(function, x)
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
	enter := p.member(f, manager, f.Rules.Enter, syntax.ValueSpace)
	if enter.symbol == nil || enter.symbol.File == nil {
		return manager
	}
	if v := p.result(enter.value, maxNesting); v.symbol != enter.symbol.Holder {
		return v
	}
	return manager // it returns itself, and may be of a subclass
}

func instanceOf(v value) value {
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
			return compose(list, args.arg(0))
		case syntax.Map:
			return compose(mapping, args.arg(0), args.arg(1))
		case syntax.Await:
			return compose(promise, args.arg(0))
		case syntax.Instance:
			return args.arg(0)
		}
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
	case v.kind == named:
		return p.typeOf(v.symbol).given(v.args)
	}
	if u := p.underlying(v, maxNesting); u.kind == function {
		return u.arg(0)
	}
	return value{}
}

// denote returns the meaning of a name that denotes s.
func (p *Program) denote(s *Symbol) meaning {
	m := meaning{symbol: s, value: value{kind: named, symbol: s}}
	switch s.Kind {
	case graph.KindVariable, graph.KindConstant, graph.KindField, graph.KindProperty:
		if m.value = p.typeOf(s); s.members != nil {
			m.value = value{kind: instance, symbol: s}
		}
	}
	return m
}

// typeOf evaluates a symbol's [syntax.Decl.Type], once.
func (p *Program) typeOf(s *Symbol) value {
	if s.Type == 0 {
		return value{}
	}
	if s.value == nil {
		s.value = new(value) // a cycle meets this, and stays unknown
		*s.value = p.eval(s.File, s.Type).value
	}
	return *s.value
}
