package untyped

import (
	"slices"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// Steps are those that PHP and Ruby share. Each embeds them, and finds a type's members in its own way.
type Steps struct {
	*resolve.Language
	constructor string // the name of one

	lines map[*resolve.Symbol][]Ancestor
	hosts map[*resolve.Symbol][]*resolve.Symbol // the classes that have each mixin
	flows
}

// NewSteps returns the steps of a language whose constructors have a name.
func NewSteps(shared *resolve.Language, constructor string) *Steps {
	s := &Steps{Language: shared, constructor: constructor, lines: map[*resolve.Symbol][]Ancestor{}}
	s.startRound()
	return s
}

// Expr gives unions, parameters and fields the values that are put into them.
func (s *Steps) Expr(f *resolve.File, id syntax.ExprID) resolve.Meaning {
	switch e := &f.Exprs[id]; e.Op {
	case syntax.Union:
		return resolve.Meaning{Value: s.once(resolve.Expression{File: f, ID: id}, func() resolve.Value {
			return Join(s.Eval(f, e.X).Value, s.Eval(f, e.Y).Value)
		})}
	case syntax.Narrowed:
		return resolve.Meaning{Value: s.once(resolve.Expression{File: f, ID: id}, func() resolve.Value {
			return Map(s.Eval(f, e.X).Value, func(tested resolve.Value) resolve.Value { return s.narrowed(tested, s.Eval(f, e.Y).Value) })
		})}
	case syntax.Failing:
		if v := s.Memo(f, e.X); v.Kind != resolve.Unknown {
			return resolve.Meaning{Value: v}
		}
		return resolve.Meaning{Value: s.Eval(f, e.Y).Value}
	case syntax.Passed:
		return resolve.Meaning{Value: s.once(resolve.Expression{File: f, ID: id}, func() resolve.Value { return s.passed(f, e) })}
	}
	return s.Language.Expr(f, id)
}

// narrowed returns what is known of a value that passed the test for a type. A tuple has the members of two types.
func (s *Steps) narrowed(tested, was resolve.Value) resolve.Value {
	switch certain := was.Kind == resolve.Instance && !was.Open; {
	case tested.Kind == resolve.Unknown, tested.Kind == resolve.Opaque:
		return was
	case tested.Kind != resolve.Instance, tested.Symbol == was.Symbol && was.Kind == resolve.Instance:
	case certain && s.Descends(was.Symbol, tested.Symbol), was.IsComposite() && !tested.Symbol.HasSource():
		return was
	case certain && !s.Descends(tested.Symbol, was.Symbol):
		return resolve.Compose(resolve.Tuple, tested, was)
	}
	return tested
}

// mostHosts bounds the classes that one call in a mixin is looked for in. With more, it is a possible place.
const mostHosts = 256

// Select looks in each alternative of a value, and for a mixin in the classes that have it.
func (s *Steps) Select(x resolve.Value, q resolve.Query) resolve.Meaning {
	steps := q.From.Steps()
	if x.Kind == resolve.Union {
		return s.inAny(x.Args, q, steps.Select)
	}
	if x.Kind == resolve.Tuple {
		tested, was := steps.Select(x.Arg(0), q), steps.Select(x.Arg(1), q)
		if tested.Symbol.HasSource() || !was.Symbol.HasSource() {
			return tested
		}
		return was
	}
	m := steps.Member(x, q)
	if m.Found() || m.Ambiguous || len(s.hosts[x.Symbol]) == 0 || x.Kind == resolve.Super {
		return m
	}
	if len(s.hosts[x.Symbol]) > mostHosts {
		return resolve.Meaning{Ambiguous: true}
	}
	var hosts []resolve.Value
	for _, host := range s.hosts[x.Symbol] {
		if !isDouble(host, x.Symbol.File) {
			hosts = append(hosts, resolve.Value{Kind: x.Kind, Symbol: host})
		}
	}
	m = s.inAny(hosts, q, steps.Member)
	m.Open, m.Value.Open = true, true // other code may mix it in too
	return m
}

// HasHosts reports whether any class is known to have a mixin.
func (s *Steps) HasHosts(mixin *resolve.Symbol) bool { return len(s.hosts[mixin]) > 0 }

// inAny returns the member that some values share, or that all of theirs override.
func (s *Steps) inAny(values []resolve.Value, q resolve.Query, find func(resolve.Value, resolve.Query) resolve.Meaning) (m resolve.Meaning) {
	var members []*resolve.Symbol
	var others []resolve.Value
	open := false
	for _, v := range values {
		switch one := find(v, q); {
		case !one.Symbol.HasSource():
			open = open || one.Ambiguous
			if one.Value.Kind != resolve.Unknown && one.Symbol == nil {
				others = append(others, one.Value)
			}
		case !slices.Contains(members, one.Symbol):
			m, members, open = one, append(members, one.Symbol), open || one.Open
		}
	}
	switch {
	case len(members) > 1:
		m = s.overridden(members, q)
	case len(members) == 0 && len(others) > 0:
		m.Value = Join(others...)
	}
	m.Open = m.Open || open
	return m
}

// overridden returns the nearest method that each of some is or overrides.
func (s *Steps) overridden(members []*resolve.Symbol, q resolve.Query) resolve.Meaning {
	for _, above := range s.Line(members[0].Holder) {
		if !above.Symbol.HasSource() || len(above.Symbol.Members[q.Name]) == 0 {
			continue
		}
		if !slices.ContainsFunc(members, func(m *resolve.Symbol) bool { return !s.Descends(m.Holder, above.Symbol) }) {
			return s.Denoted(above.Symbol.Members[q.Name], q)
		}
	}
	return resolve.Meaning{Ambiguous: true}
}

// Alternatives are the members of a value whose types are all known, and differ in it.
func (s *Steps) Alternatives(f *resolve.File, site syntax.ExprID) []*resolve.Symbol {
	if s.Eval(f, f.Exprs[site].X).Value.Open {
		return nil
	}
	return s.Several(f, site)
}

// Denoted returns the meaning of a name that denotes one of some members.
func (s *Steps) Denoted(members []*resolve.Symbol, q resolve.Query) resolve.Meaning {
	m := s.Among(members, q)
	if m.Symbol != nil && isUntypedField(m.Symbol) {
		m.Value = s.held(m.Symbol)
	}
	return m
}

func isUntypedField(s *resolve.Symbol) bool {
	return s.HasSource() && s.Type == 0 && (s.Kind == graph.KindField || s.Kind == graph.KindProperty)
}

// Overrides holds for two methods of classes as it does for two of instances.
func (s *Steps) Overrides(h *resolve.Hierarchy, m, base *resolve.Symbol) bool {
	if m.Flags&base.Flags&graph.Static != 0 {
		return m.Kind == graph.KindMethod && base.Kind == graph.KindMethod && !m.Sealed && !base.Sealed
	}
	return s.Language.Overrides(h, m, base)
}
