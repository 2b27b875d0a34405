package php

import (
	"maps"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lang/untyped"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

type steps struct {
	*untyped.Steps
	methods map[*resolve.Symbol]map[string]string // see [steps.methodsOf]
}

// Expr evaluates the forms whose value depends on a method, or on each alternative of another value.
func (s steps) Expr(f *resolve.File, id syntax.ExprID) resolve.Meaning {
	switch e := &f.Exprs[id]; e.Op {
	case syntax.Each:
		return resolve.Meaning{Value: untyped.Map(s.Eval(f, e.X).Value, func(x resolve.Value) resolve.Value { return s.each(f, x) })}
	case syntax.Index:
		return resolve.Meaning{Value: untyped.Map(s.Eval(f, e.X).Value, func(x resolve.Value) resolve.Value {
			if x.Kind == resolve.List {
				return x.Arg(0)
			}
			return s.resultOf(f, x, "offsetGet")
		})}
	case syntax.Member:
		m := s.Steps.Expr(f, id)
		m.Exact = m.Exact || f.Exprs[e.X].Op == syntax.Declared // self::
		return m
	}
	return s.Steps.Expr(f, id)
}

// each returns what a loop over a value yields.
func (s steps) each(f *resolve.File, x resolve.Value) resolve.Value {
	if x.Kind == resolve.List {
		return x.Arg(0)
	}
	if x.Kind != resolve.Instance {
		return resolve.Value{}
	}
	if iterator := s.resultOf(f, x, "getIterator"); iterator.Kind == resolve.List {
		return iterator.Arg(0)
	}
	if !x.Symbol.HasSource() { // a library's collection names its elements last
		return x.Arg(len(x.Args) - 1)
	}
	return s.resultOf(f, x, "current")
}

func (s steps) resultOf(f *resolve.File, x resolve.Value, method string) resolve.Value {
	if m := s.Member(x, resolve.Query{From: f, Name: method}); m.Symbol.HasSource() {
		return s.Result(m.Value)
	}
	return resolve.Value{}
}

// Select also knows what Eloquent's queries give.
func (s steps) Select(x resolve.Value, q resolve.Query) resolve.Meaning {
	m := s.Steps.Select(x, q)
	if m.Symbol == nil && !m.Ambiguous && q.IsCall() {
		if result := queried(x, q.Name); result.Kind != resolve.Unknown {
			m.Value = resolve.Compose(resolve.Function, result)
		}
	}
	return m
}

// Member looks in a class, its traits, its parents and its interfaces. Methods and properties do not hide each other,
// and a trait's abstract method gives way to one with a body.
func (s steps) Member(x resolve.Value, q resolve.Query) resolve.Meaning {
	if !x.Symbol.HasSource() || !x.Symbol.Kind.IsType() {
		return s.Language.Member(x, q)
	}
	line := s.Line(x.Symbol)
	if x.Kind == resolve.Super {
		for len(line) > 0 && (line[0].At.File == nil || line[0].How != 0) {
			line = line[1:]
		}
	}
	m := s.inLine(x, line, q)
	if m.Found() || m.Ambiguous || !q.IsCall() {
		return m
	}
	for _, a := range line { // a method's name matches in any letter case
		if name := s.methodsOf(a.Symbol)[strings.ToLower(q.Name)]; name != "" {
			q.Name = name
			return s.inLine(x, line, q)
		}
	}
	return m
}

// methodsOf returns the names of a class's own methods, by their lower case.
func (s steps) methodsOf(class *resolve.Symbol) map[string]string {
	if s.methods[class] == nil && class.HasSource() {
		s.methods[class] = map[string]string{}
		for _, name := range slices.Sorted(maps.Keys(class.Members)) {
			if slices.ContainsFunc(class.Members[name], func(m *resolve.Symbol) bool { return m.Kind.Callable() }) {
				s.methods[class][strings.ToLower(name)] = name
			}
		}
	}
	return s.methods[class]
}

func (s steps) inLine(x resolve.Value, line []untyped.Ancestor, q resolve.Query) (required resolve.Meaning) {
	wantsMethod := q.Site == nil || q.IsCall() || q.Site.Use == graph.UseValue
	for _, a := range line {
		if m, ok := s.Lent(a, q.Name); ok && (m.Symbol != nil) == wantsMethod {
			return m
		}
		if !a.Symbol.HasSource() {
			continue
		}
		members := slices.DeleteFunc(slices.Clone(a.Symbol.Members[q.Name]), func(m *resolve.Symbol) bool { return m.Kind.Callable() != wantsMethod })
		if len(members) == 0 {
			continue
		}
		m, arguments := s.Denoted(members, q), a.Given(x.Args).Args
		if a.Symbol == x.Symbol {
			arguments = x.Args
		}
		if m.Value.Kind == resolve.Named && wantsMethod {
			m.Value.Args = arguments // for its result
		} else {
			m.Value = m.Value.Given(arguments)
		}
		if m.Symbol == nil || m.Symbol.Flags&graph.Abstract == 0 || a.How != syntax.Included {
			if required.Symbol != nil && m.Symbol != nil && m.Symbol.Flags&graph.Abstract != 0 {
				return required
			}
			return m
		}
		required = m
	}
	return required
}
