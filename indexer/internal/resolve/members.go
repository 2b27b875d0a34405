package resolve

import (
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// member looks up v.name as a file sees it.
func (p *Program) member(from *File, v value, name string, space syntax.Space) meaning {
	switch v.kind {
	case unknown:
		return meaning{}
	case imported:
		return p.moduleMember(from, v.module, name, space)
	case param:
		return p.member(from, v.arg(0), name, space)
	case union:
		return p.unionMember(from, v, name, space)
	case record:
		return p.recordMember(from, v, name, space)
	case super:
		return p.inherited(from, v, name, space)
	case named, instance:
		if v.symbol.File != nil {
			return p.declaredMember(from, v, name, space)
		}
		m := p.externalMember(v.symbol, name)
		if v.kind == instance {
			m.value = value{} // of a type that only the dependency knows
		}
		return m
	}
	return meaning{local: true}
}

func (p *Program) externalMember(of *Symbol, name string) meaning {
	if of.Qualified != "" {
		name = of.Qualified + "." + name
	}
	s := p.External(of.Package, name, "")
	return meaning{symbol: s, value: value{kind: named, symbol: s}}
}

func (p *Program) recordMember(from *File, v value, name string, space syntax.Space) meaning {
	id := syntax.ExprID(v.index)
	for ; v.file.Exprs[id].Op == syntax.Record; id = v.file.Exprs[id].Y {
		if e := &v.file.Exprs[id]; v.file.NameOf(e) == name {
			m := p.eval(v.file, e.X)
			if m.symbol == nil || !m.symbol.Kind.Callable() && !m.symbol.Kind.IsType() {
				m.symbol, m.local = nil, true // only a function or class is known by another name
			}
			return m
		}
	}
	return p.member(from, p.eval(v.file, id).value, name, space)
}

// unionMember accepts a member that only one of the alternatives has, or that they share.
func (p *Program) unionMember(from *File, v value, name string, space syntax.Space) meaning {
	var only meaning
	for _, alternative := range v.args {
		m := p.member(from, alternative, name, space)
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

func (p *Program) declaredMember(from *File, v value, name string, space syntax.Space) meaning {
	s := v.symbol
	if own := s.members[name]; own != nil {
		m := p.choose(from, own, space)
		if m.value.kind == named {
			m.value.args = v.args // for its result
		} else {
			m.value = m.value.given(v.args)
		}
		return m
	}
	if s.visiting {
		return meaning{}
	}
	s.visiting = true
	defer func() { s.visiting = false }()
	if m := p.inherited(from, v, name, space); m.found() || s.Kind.Callable() {
		return m
	}
	m := p.member(from, p.typeOf(s).given(v.args), name, space)
	if s.Kind.IsType() && !s.Alias && m.symbol != nil && m.symbol.Kind != graph.KindField {
		return meaning{} // a type that is defined as another gets its fields, and no methods
	}
	return m
}

// inherited looks a member up in the bases of v's type: in the first that has
// it, or the nearest where members are promoted by embedding.
func (p *Program) inherited(from *File, v value, name string, space syntax.Space) meaning {
	var best meaning
	structural := v.symbol.File.Rules.Structural
	for _, base := range p.basesOf(v.symbol) {
		if structural && base.symbol != nil && base.symbol.Name == name {
			return meaning{symbol: base.symbol, value: base.given(v.args)} // the embedded field
		}
		if base.symbol == nil || base.symbol.File == nil {
			continue
		}
		m := p.member(from, base.given(v.args), name, space)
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

// basesOf evaluates a symbol's [syntax.Decl.Bases], once.
func (p *Program) basesOf(s *Symbol) []value {
	if !s.hasBases {
		s.hasBases = true
		bases := make([]value, len(s.Bases))
		for i, id := range s.Bases {
			base := p.eval(s.File, id).value
			if base.kind == imported {
				base = p.whole(base.module).value
			}
			bases[i] = instanceOf(base)
		}
		s.bases = bases
	}
	return s.bases
}
