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
	Open   bool    // another symbol of its name may be meant as well
	Class  *Symbol // the class that a local name holds where it is called, as cls does
}

// Resolve says what a site means.
func (p *Program) Resolve(f *File, site syntax.ExprID) Answer {
	e := &f.Exprs[site]
	if e.Use != graph.UseCall && f.isVariable(e) && p.precise(f, site) == nil {
		return Answer{Local: true} // most sites, and their type is of no use here
	}
	m := p.Eval(f, site)
	if m.Value.Kind == Imported && e.Use == graph.UseCall {
		m = p.whole(m.Value.module)
	}
	if m.Symbol != nil && m.Symbol.Kind.IsType() && e.Use == graph.UseCall {
		if chosen := f.Steps().Constructors(m.Symbol, QueryAt(f, e)); len(chosen) == 1 {
			m.Symbol = chosen[0]
		}
	}
	answer := Answer{Symbol: m.Symbol, Local: m.Local, Exact: m.Exact, Open: m.Open}
	if held := m.Value.Symbol; m.Local && e.Op != syntax.Member && m.Value.Kind == Named && held.Kind == graph.KindClass {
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

// Eval evaluates an expression by the steps of its file's language.
func (p *Program) Eval(f *File, id syntax.ExprID) Meaning {
	if id == 0 || p.stopped.Load() {
		return Meaning{}
	}
	if p.depth > maxDepth {
		p.search.cuts++
		return Meaning{}
	}
	p.depth++
	defer func() { p.depth-- }()
	m := f.Steps().Expr(f, id)
	if m.Value.Kind == Unknown && m.Value.file == nil {
		m.Value.file, m.Value.index = f, int32(id)
	}
	return m
}

// Expr evaluates operands first, and uses an indexer's result for any site that has one.
// For open(path).Save, the name open is a function, calling it gives an instance
// of its result type, and Save is looked up among that type's members.
func (l *Language) Expr(f *File, id syntax.ExprID) Meaning {
	e, known := &f.Exprs[id], l.precise(f, id)
	switch e.Op {
	case syntax.Name:
		if known != nil {
			return l.denote(known)
		}
		return l.steps.Name(QueryAt(f, e))
	case syntax.Member:
		return l.selection(f, e, known)
	case syntax.Import:
		return l.module(f, int(e.X)).meaning()
	case syntax.Default:
		if known != nil {
			return l.denote(known)
		}
		return l.defaultExport(l.Eval(f, e.X).Value.module)
	case syntax.Super:
		s := f.Symbol(syntax.DeclID(e.X))
		m := Meaning{Value: Value{Kind: Super, Symbol: s}, Exact: true, Local: e.Use != graph.UseCall}
		if bases := l.Bases(s); len(bases) > 0 && !m.Local {
			m.Symbol = bases[0].Symbol
		}
		return m
	case syntax.Implied:
		if v := l.Eval(f, e.X).Value; v.Kind == Instance && v.Symbol.File != nil {
			return l.denote(v.Symbol)
		}
		return Meaning{Local: true}
	case syntax.Record:
		return Meaning{Value: Value{Kind: Record, file: f, index: int32(id)}}
	case syntax.Builtin:
		return Meaning{Value: Value{Kind: Instance, Symbol: l.External(BuiltinPackage, f.Modules[e.X], "")}}
	case syntax.Declared, syntax.This:
		return l.denote(f.Symbol(syntax.DeclID(e.X)))
	}
	x := l.Eval(f, e.X).Value
	v := l.compute(f, e, x)
	v.Open = v.Open || x.Open
	return Meaning{Value: v}
}

// selection evaluates x.name. Known is what an indexer said of it, or nil.
func (p *Program) selection(f *File, e *syntax.Expr, known *Symbol) Meaning {
	receiver, q := p.Eval(f, e.X), QueryAt(f, e)
	var m Meaning
	if known == nil {
		m = p.orExtension(f.Steps().Select(receiver.Value, q), receiver.Value, q)
	} else {
		m = p.member(receiver.Value, q) // for its type arguments, which an indexer does not give
		if m.Symbol != known {
			m = p.denote(known)
		}
	}
	if m.Symbol != nil && m.Symbol.Fluent && (receiver.Value.Kind == Named || receiver.Value.Kind == Instance) {
		m.Value = Compose(Function, InstanceOf(receiver.Value))
	}
	m.Exact = f.stopsDispatch(e.X, receiver)
	m.Open = m.Open || receiver.Value.Open
	m.Value.Open = m.Value.Open || m.Open
	return m
}

// IsExact reports whether a site names a member in a way that never dispatches,
// as super.save and Base.save do.
func (p *Program) IsExact(f *File, e *syntax.Expr) bool {
	return e.Op == syntax.Member && f.stopsDispatch(e.X, p.Eval(f, e.X))
}

func (f *File) stopsDispatch(receiver syntax.ExprID, m Meaning) bool {
	return m.Value.Kind == Super || m.Symbol != nil && f.Exprs[receiver].IsSite() && f.Steps().StopsDispatch(m.Symbol)
}

// Among returns the meaning of a name that denotes one of some namesakes.
func (p *Program) Among(namesakes []*Symbol, q Query) Meaning { return p.choose(namesakes, q) }

// denote returns the meaning of a name that denotes s.
func (p *Program) denote(s *Symbol) Meaning {
	m := Meaning{Symbol: s, Value: Value{Kind: Named, Symbol: s}}
	switch s.Kind {
	case graph.KindVariable, graph.KindConstant, graph.KindField, graph.KindProperty:
		m.Value = p.typeOf(s)
		if s.Members != nil {
			m.Value = Value{Kind: Instance, Symbol: s}
		}
	}
	return m
}

// typeOf evaluates a symbol's [syntax.Decl.Type], once.
func (p *Program) typeOf(s *Symbol) Value {
	if s.Type == 0 {
		return Value{}
	}
	if s.value == nil {
		s.value = new(Value) // so that a cycle ends here, as unknown
		*s.value = p.Eval(s.File, s.Type).Value
	}
	return *s.value
}

// memo evaluates an expression once, however often it is asked for.
func (p *Program) memo(f *File, id syntax.ExprID) Value {
	v, ok := f.memos[id]
	if !ok && id != 0 {
		if f.memos == nil {
			f.memos = map[syntax.ExprID]Value{}
		}
		f.memos[id] = Value{} // so that a cycle ends here, as unknown
		v = p.Eval(f, id).Value
		f.memos[id] = v
	}
	return v
}
