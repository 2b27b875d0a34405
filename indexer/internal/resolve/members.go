package resolve

import (
	"slices"
	"strconv"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// member looks up v.name as a file sees it.
func (p *Program) member(v Value, q Query) Meaning { return q.From.Steps().Member(v, q) }

// Member looks among a type's own members, then in its bases, then in the type
// that it is defined as.
func (l *Language) Member(v Value, q Query) Meaning {
	switch v.Kind {
	case Unknown:
		return Meaning{}
	case Imported:
		return l.moduleMember(v.module, q)
	case Param:
		return l.member(v.Arg(0), q)
	case Union:
		return l.unionMember(v, q)
	case Record:
		return l.recordMember(v, q)
	case Super:
		return v.Symbol.File.Steps().Inherited(v, q)
	case Named, Instance:
		if v.Symbol.File != nil {
			return l.declaredMember(v, q)
		}
	}
	return l.foreignMember(v, q)
}

// foreignMember looks in a built-in type or a dependency's, to which the
// repository may have added members.
func (p *Program) foreignMember(v Value, q Query) Meaning {
	if v.Symbol != nil && v.Symbol.Members[q.Name] != nil {
		// Through the type's name, an instance's property is not meant, but a namesake that the type has.
		if m := p.choose(v.Symbol.Members[q.Name], q); v.Kind != Named || m.Symbol == nil || !m.Symbol.isInstanceData() {
			return m
		}
	}
	m := Meaning{Local: true}
	if v.Symbol != nil && v.Symbol.Package != BuiltinPackage {
		m = p.ExternalMember(v.Symbol, q.Name)
	}
	switch op := q.From.Rules.Accessors[q.Name]; {
	case op == syntax.Same && v.IsComposite():
		m.Value = Compose(Function, v)
	case op != syntax.None && v.IsComposite():
		m.Value = Compose(Function, p.part(&syntax.Expr{Op: op}, v))
	case v.Kind != Named || m.Local:
		m.Value = Value{} // of a type that only the dependency knows
	}
	return m
}

func (s *Symbol) isInstanceData() bool {
	return (s.Kind == graph.KindProperty || s.Kind == graph.KindField) && s.Flags&graph.Static == 0
}

// ExternalMember returns a member of a dependency's symbol, which is assumed to have it.
func (p *Program) ExternalMember(of *Symbol, name string) Meaning {
	if of.Qualified != "" {
		name = of.Qualified + "." + name
	}
	s := p.External(of.Package, name, "")
	return Meaning{Symbol: s, Value: Value{Kind: Named, Symbol: s}}
}

func (p *Program) recordMember(v Value, q Query) Meaning {
	id := syntax.ExprID(v.index)
	for ; v.file.Exprs[id].Op == syntax.Record; id = v.file.Exprs[id].Y {
		if e := &v.file.Exprs[id]; v.file.NameOf(e) == q.Name {
			key := "." + strconv.Itoa(int(id))
			if !v.file.beginLookup(key) { // its value reads the member itself
				return Meaning{}
			}
			m := p.Eval(v.file, e.X)
			v.file.endLookup(key)
			if m.Symbol == nil || !m.Symbol.Kind.Callable() && !m.Symbol.Kind.IsType() {
				m.Symbol, m.Local = nil, true // only a function or class is known by another name
			}
			return m
		}
	}
	return p.member(p.Eval(v.file, id).Value, q)
}

// unionMember accepts a member that only one of the alternatives has, or that they share.
func (p *Program) unionMember(v Value, q Query) Meaning {
	var only Meaning
	for _, alternative := range v.Args {
		m := p.member(alternative, q)
		switch {
		case m.Symbol == nil && m.Value.Kind != Unknown && !only.Found():
			only = m // a record's
		case !m.Symbol.HasSource():
		case only.Symbol != nil && only.Symbol != m.Symbol:
			return Meaning{}
		default:
			only = m
		}
	}
	return only
}

func (p *Program) declaredMember(v Value, q Query) Meaning {
	s := v.Symbol
	namesakes := s.Members[q.Name]
	if !q.From.Rules.Overloads { // else a static and an instance method are overloads of each other
		namesakes = Preferring(namesakes, func(m *Symbol) bool { return m.Flags&graph.Static != 0 == (v.Kind == Named) })
	}
	own := p.choose(namesakes, q)
	if own.Value.Kind == Named {
		own.Value.Args = v.Args // for its result
	} else {
		own.Value = own.Value.Given(v.Args)
	}
	if own.Symbol != nil && q.Space == syntax.TypeSpace && q.From.Rules.ImplicitSelf && !own.Symbol.InSpace(q.Space) {
		own = Meaning{}
	}
	if own.Symbol != nil && q.IsCall() && !q.From.Steps().CanCall(own.Value, q.From) {
		own = Meaning{}
	}
	// Where a call cannot mean a field, it may mean a method of a base.
	hides := own.Symbol != nil && (!q.From.Rules.Overloads || !q.IsCall() || own.Symbol.Kind.Callable() || own.Symbol.Kind.IsType())
	if hides || own.Ambiguous || s.visiting {
		return own
	}
	s.visiting = true
	defer func() { s.visiting = false }()
	if m := v.Symbol.File.Steps().Inherited(v, q); m.Found() || m.Ambiguous {
		return m
	}
	if own.Symbol != nil || s.Kind.Callable() {
		return own
	}
	m := p.member(p.typeOf(s).Given(v.Args), q)
	if s.Kind.IsType() && !s.Alias && m.Symbol != nil && m.Symbol.Kind != graph.KindField {
		return Meaning{} // a type that is defined as another gets its fields, and no methods
	}
	return m
}

// Inherited takes the member of the first base that has one, unless a later base's overrides it.
func (l *Language) Inherited(v Value, q Query) Meaning {
	var best Meaning
	for _, base := range l.Bases(v.Symbol) {
		m := l.InBase(base.Given(v.Args), q)
		if m.Ambiguous && best.Symbol == nil {
			return m
		}
		if m.Symbol != nil && (best.Symbol == nil || l.Inherits(m.Symbol.Holder, best.Symbol.Holder)) {
			best = m
		}
	}
	return best
}

// InBase looks a member up in one base. Only the repository's own count: a
// dependency's type would seem to have them all.
func (p *Program) InBase(base Value, q Query) Meaning {
	if !base.Symbol.HasSource() {
		return Meaning{}
	}
	m := p.member(base, q)
	if m.Symbol.HasSource() {
		m.Depth++
	} else if !m.Ambiguous {
		return Meaning{}
	}
	return m
}

// Inherits reports whether base is among the ancestors of s.
func (p *Program) Inherits(s, base *Symbol) bool { return p.inherits(s, base, MaxNesting) }

func (p *Program) inherits(s, base *Symbol, depth int) bool {
	leadsToBase := func(b Value) bool { return b.Symbol == base || p.inherits(b.Symbol, base, depth-1) }
	return s != nil && depth > 0 && slices.ContainsFunc(p.Bases(s), leadsToBase)
}

// Bases evaluates a symbol's bases, once.
func (p *Program) Bases(s *Symbol) []Value {
	if !s.hasBases {
		s.hasBases = true
		bases := make([]Value, len(s.BaseExprs))
		for i, at := range s.BaseExprs {
			base := p.Eval(at.File, at.ID).Value
			if base.Kind == Imported {
				base = p.whole(base.module).Value
			}
			bases[i] = InstanceOf(base)
		}
		s.bases = bases
	}
	return s.bases
}

// Unalias follows a type alias to the type that it names, or returns nil if that is not known.
func (p *Program) Unalias(s *Symbol) *Symbol {
	for range MaxNesting {
		if s == nil || !s.Alias {
			break
		}
		s = p.typeOf(s).Symbol
	}
	return s
}

// FirstField returns the field or property of a base that a subclass only assigns to, or else s.
func FirstField(s *Symbol) *Symbol {
	for range MaxNesting {
		if !s.HasSource() || !s.File.Rules.SharedFields || !s.Implied || s.Holder == nil {
			break
		}
		above := s.File.Steps().Inherited(Value{Kind: Super, Symbol: s.Holder}, Query{From: s.File, Name: s.Name}).Symbol
		if above == nil || above.Kind != graph.KindField && above.Kind != graph.KindProperty {
			break
		}
		s = above
	}
	return s
}
