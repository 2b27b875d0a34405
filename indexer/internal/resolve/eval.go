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
	Class  *Symbol // the class that a local name holds where it is called, as cls does
}

// Resolve says what a site means.
func (p *Program) Resolve(f *File, site syntax.ExprID) Answer {
	if e := &f.Exprs[site]; e.Use != graph.UseCall && f.isVariable(e) && p.known(f, site) == nil {
		return Answer{Local: true} // most sites, and their type is of no use here
	}
	m := p.eval(f, site)
	if m.value.kind == imported && f.Exprs[site].Use == graph.UseCall {
		m = p.whole(m.value.module)
	}
	if m.symbol != nil && m.symbol.Kind.IsType() && f.Rules.Overloads && f.Exprs[site].Use == graph.UseCall {
		if chosen := p.overload(m.symbol.constructors, queryAt(f, &f.Exprs[site])); len(chosen) == 1 {
			m.symbol = chosen[0]
		}
	}
	answer := Answer{Symbol: constructed(f, site, m.symbol), Local: m.local, Exact: m.exact}
	if held := m.value.symbol; m.local && m.value.kind == named && held.Kind == graph.KindClass {
		answer.Class = held
	}
	return answer
}

// isVariable reports whether a site names a parameter or a local variable.
func (f *File) isVariable(e *syntax.Expr) bool {
	if e.Op != syntax.Name || e.X == 0 || e.Flags&syntax.Global != 0 {
		return false
	}
	b := &f.Bindings[e.X]
	return b.Decl == 0 && !b.Alias && !b.Top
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
	e, known := &f.Exprs[id], p.known(f, id)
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
		if in := f.Symbol(e.In); f.Rules.SuperMethod && in.Kind == graph.KindMethod {
			m := p.inherited(value{kind: super, symbol: s}, query{from: f, name: in.Name})
			m.exact = true
			return m
		}
		m := meaning{value: value{kind: super, symbol: s}, exact: true, local: e.Use != graph.UseCall}
		if bases := p.basesOf(s); len(bases) > 0 && !m.local {
			m.symbol = bases[0].symbol
		}
		return m
	case syntax.Implied:
		if v := p.eval(f, e.X).value; v.kind == instance && v.symbol.File != nil {
			return p.denote(v.symbol)
		}
		return meaning{local: true}
	case syntax.Record:
		return meaning{value: value{kind: record, file: f, index: int32(id)}}
	case syntax.Builtin:
		return meaning{value: value{kind: instance, symbol: p.External(builtinPackage, f.Modules[e.X], "")}}
	case syntax.Declared, syntax.This:
		return p.denote(f.Symbol(syntax.DeclID(e.X)))
	}
	return meaning{value: p.compute(f, e)}
}

// selection evaluates x.name.
func (p *Program) selection(f *File, e *syntax.Expr, known *Symbol) meaning {
	if f.Exprs[e.X].Op == syntax.Keywords {
		return p.keyword(f, e)
	}
	receiver := p.eval(f, e.X)
	m := p.member(receiver.value, queryAt(f, e))
	if f.Rules.Setter != "" && e.Use == graph.UseWrite {
		if setter := p.member(receiver.value, query{from: f, name: f.NameOf(e) + f.Rules.Setter}); setter.symbol != nil {
			m = setter
		}
	}
	if known == nil && (m.symbol == nil || m.symbol.File == nil) && !m.ambiguous {
		m = p.beyondMembers(receiver.value, queryAt(f, e), m)
	}
	if known != nil && m.symbol != known {
		m = p.denote(known)
	}
	if m.symbol != nil && m.symbol.Fluent && (receiver.value.kind == named || receiver.value.kind == instance) {
		m.value = compose(function, instanceOf(receiver.value))
	}
	// A method that is named through its class is that class's.
	throughClass := receiver.symbol != nil && (receiver.symbol.Kind == graph.KindClass || f.Rules.Virtual && receiver.symbol.Kind.IsType()) &&
		f.Exprs[e.X].IsSite()
	m.exact = receiver.value.kind == super || throughClass
	return m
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

// memo evaluates an expression once, however often it is asked for.
func (p *Program) memo(f *File, id syntax.ExprID) value {
	v, ok := f.memos[id]
	if !ok && id != 0 {
		if f.memos == nil {
			f.memos = map[syntax.ExprID]value{}
		}
		f.memos[id] = value{} // a cycle meets this, and stays unknown
		v = p.eval(f, id).value
		f.memos[id] = v
	}
	return v
}
