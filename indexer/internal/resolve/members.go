package resolve

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// member looks up v.name as a file sees it.
func (p *Program) member(v value, q query) meaning {
	switch v.kind {
	case unknown:
		return meaning{}
	case imported:
		return p.moduleMember(v.module, q)
	case param:
		return p.member(v.arg(0), q)
	case union:
		return p.unionMember(v, q)
	case record:
		return p.recordMember(v, q)
	case super:
		return p.inherited(v, q)
	case named, instance:
		if v.symbol.File != nil {
			return p.declaredMember(v, q)
		}
	}
	return p.foreignMember(v, q)
}

// foreignMember looks in a built-in type or a dependency's, to which the
// repository may have added members.
func (p *Program) foreignMember(v value, q query) meaning {
	if v.kind == list && v.symbol == nil && q.from.Rules.Array != "" {
		v.symbol = p.External(builtinPackage, q.from.Rules.Array, "")
	}
	if v.symbol != nil && v.symbol.members[q.name] != nil {
		// Through the type's name, an instance's property is not meant, but a namesake that the type has.
		if m := p.choose(v.symbol.members[q.name], q); v.kind != named || m.symbol == nil || !m.symbol.isInstanceData() {
			return m
		}
	}
	m := meaning{local: true}
	if v.symbol != nil && v.symbol.Package != builtinPackage {
		m = p.externalMember(v.symbol, q.name)
	}
	switch op := q.from.Rules.Accessors[q.name]; {
	case op == syntax.Same && v.kind >= list:
		m.value = compose(function, v)
	case op != syntax.None && v.kind >= list:
		m.value = compose(function, p.part(&syntax.Expr{Op: op}, v))
	case v.kind != named || m.local:
		m.value = value{} // of a type that only the dependency knows
	}
	if q.from.Rules.AccessorProperties && m.value.kind == function && q.site != nil && q.site.Use != graph.UseCall {
		m.value = m.value.arg(0)
	}
	return m
}

func (s *Symbol) isInstanceData() bool {
	return (s.Kind == graph.KindProperty || s.Kind == graph.KindField) && s.Flags&graph.Static == 0
}

func (p *Program) externalMember(of *Symbol, name string) meaning {
	if of.Qualified != "" {
		name = of.Qualified + "." + name
	}
	s := p.External(of.Package, name, "")
	return meaning{symbol: s, value: value{kind: named, symbol: s}}
}

func (p *Program) recordMember(v value, q query) meaning {
	id := syntax.ExprID(v.index)
	for ; v.file.Exprs[id].Op == syntax.Record; id = v.file.Exprs[id].Y {
		if e := &v.file.Exprs[id]; v.file.NameOf(e) == q.name {
			m := p.eval(v.file, e.X)
			if m.symbol == nil || !m.symbol.Kind.Callable() && !m.symbol.Kind.IsType() {
				m.symbol, m.local = nil, true // only a function or class is known by another name
			}
			return m
		}
	}
	return p.member(p.eval(v.file, id).value, q)
}

// unionMember accepts a member that only one of the alternatives has, or that they share.
func (p *Program) unionMember(v value, q query) meaning {
	var only meaning
	for _, alternative := range v.args {
		m := p.member(alternative, q)
		switch {
		case m.symbol == nil && m.value.kind != unknown && !only.found():
			only = m // a record's
		case m.symbol == nil || m.symbol.File == nil:
		case only.symbol != nil && only.symbol != m.symbol:
			return meaning{}
		default:
			only = m
		}
	}
	return only
}

func (p *Program) declaredMember(v value, q query) meaning {
	s := v.symbol
	namesakes := s.members[q.name]
	if !q.from.Rules.Overloads { // else a static and an instance method are overloads of each other
		namesakes = preferring(namesakes, func(m *Symbol) bool { return m.Flags&graph.Static != 0 == (v.kind == named) })
	}
	own := p.choose(namesakes, q)
	if own.value.kind == named {
		own.value.args = v.args // for its result
	} else {
		own.value = own.value.given(v.args)
	}
	if own.symbol != nil && q.space == syntax.TypeSpace && q.from.Rules.ImplicitSelf && !own.symbol.InSpace(q.space) {
		own = meaning{}
	}
	if own.symbol != nil && q.site != nil && q.site.Use == graph.UseCall && p.isInert(own.value, q.from) {
		own = meaning{}
	}
	// Where a call cannot mean a field, it may mean a method of a base.
	hides := own.symbol != nil && (!q.from.Rules.Overloads || q.site == nil || q.site.Use != graph.UseCall ||
		own.symbol.Kind.Callable() || own.symbol.Kind.IsType())
	if hides || own.ambiguous || s.visiting {
		return own
	}
	s.visiting = true
	defer func() { s.visiting = false }()
	if m := p.inherited(v, q); m.found() || m.ambiguous {
		return m
	}
	if own.symbol != nil || s.Kind.Callable() {
		return own
	}
	m := p.member(p.typeOf(s).given(v.args), q)
	if s.Kind.IsType() && !s.Alias && m.symbol != nil && m.symbol.Kind != graph.KindField {
		return meaning{} // a type that is defined as another gets its fields, and no methods
	}
	return m
}

// isInert reports whether a value is an object that cannot be called, under [Rules.Invoke].
func (p *Program) isInert(v value, from *File) bool {
	if from.Rules.Invoke == "" || p.underlying(v, maxNesting).kind != instance {
		return false
	}
	invoke := p.member(v, query{from: from, name: from.Rules.Invoke})
	return !invoke.ambiguous && (invoke.symbol == nil || invoke.symbol.File == nil)
}

// inherited looks a member up in the bases of v's type: in the first that has
// it, or the nearest where members are promoted by embedding.
func (p *Program) inherited(v value, q query) meaning {
	var best meaning
	structural := v.symbol.File.Rules.Structural
	for _, base := range p.basesOf(v.symbol) {
		if structural && base.symbol != nil && base.symbol.Name == q.name {
			return meaning{symbol: base.symbol, value: base.given(v.args)} // the embedded field
		}
		if base.symbol == nil || base.symbol.File == nil {
			continue
		}
		m := p.member(base.given(v.args), q)
		if m.ambiguous && best.symbol == nil {
			return m
		}
		if m.symbol == nil || m.symbol.File == nil {
			continue
		}
		m.depth++
		if best.symbol == nil || structural && m.depth < best.depth || p.inherits(m.symbol.Holder, best.symbol.Holder, maxNesting) {
			best = m
		}
	}
	return best
}

// inherits reports whether base is among the ancestors of s.
func (p *Program) inherits(s, base *Symbol, depth int) bool {
	if s == nil || depth == 0 {
		return false
	}
	for _, b := range p.basesOf(s) {
		if b.symbol == base || p.inherits(b.symbol, base, depth-1) {
			return true
		}
	}
	return false
}

// basesOf evaluates a symbol's bases, once.
func (p *Program) basesOf(s *Symbol) []value {
	if !s.hasBases {
		s.hasBases = true
		bases := make([]value, len(s.supers))
		for i, at := range s.supers {
			base := p.eval(at.file, at.id).value
			if base.kind == imported {
				base = p.whole(base.module).value
			}
			bases[i] = instanceOf(base)
		}
		s.bases = bases
	}
	return s.bases
}
