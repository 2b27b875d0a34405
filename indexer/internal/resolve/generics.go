package resolve

import (
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
)

// specialized returns a callable's result with its own type parameters filled
// in. For <T> T read(Class<T> c), both read<Dog>(c) and read(Dog.class) give a Dog:
// the first as the call writes it, and the second as its argument implies.
func (p *Program) specialized(s *Symbol, result Value, q Query) Value {
	if written := q.From.Generics[q.Site.Pos]; written != nil {
		own := make([]Value, len(written))
		for i, id := range written {
			own[i] = p.memo(q.From, id)
		}
		return result.substitute(own, ofFunction, MaxNesting)
	}
	if result.Kind != Param || result.index >= 0 {
		return result
	}
	args, _ := p.arguments(q)
	for i, arg := range args[:min(len(args), len(s.Params))] {
		to := p.parameter(s, s.place(q, i))
		if len(to.Args) == 1 && to.Kind != Param && alike(to.Symbol, arg.Symbol) { // as in Class<T>
			to, arg = to.Arg(0), arg.Arg(0)
		}
		if to.Kind == Param && to.index == result.index && arg.Kind != Unknown {
			return arg
		}
	}
	return result
}

// byArity tells apart types that differ only in their number of type parameters.
func byArity(candidates []*Symbol, q Query) []*Symbol {
	if q.Site == nil || len(candidates) < 2 || !slices.ContainsFunc(candidates, func(s *Symbol) bool { return s.Arity > 0 }) {
		return candidates
	}
	written := len(q.From.Generics[q.Site.Pos])
	return Preferring(candidates, func(s *Symbol) bool {
		return int(s.Arity) == written || written == 0 && !s.Kind.IsType() // a method's can be left out
	})
}

// expected evaluates a [syntax.Expected], given the value of its callee.
func (p *Program) expected(f *File, e *syntax.Expr, callee Value) Value {
	if callee.Kind != Named {
		return Value{}
	}
	s, q := callee.Symbol, QueryAt(f, &f.Exprs[e.X])
	if s.Kind.IsType() {
		chosen := p.overload(s.Constructors, q)
		if len(chosen) != 1 {
			return Value{}
		}
		s = chosen[0]
	}
	if s.File == nil || !s.Kind.Callable() {
		return Value{}
	}
	return p.parameter(s, s.place(q, int(e.Y))).Given(callee.Args)
}
