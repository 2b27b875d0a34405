package resolve

import (
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
)

// specialized returns a callable's result with its own type parameters filled
// in: as the call writes them, else as its arguments imply.
func (p *Program) specialized(s *Symbol, result value, q query) value {
	if written := q.from.Generics[q.site.Pos]; written != nil {
		own := make([]value, len(written))
		for i, id := range written {
			own[i] = p.memo(q.from, id)
		}
		return result.substitute(own, ofFunction, maxNesting)
	}
	if result.kind != param || result.index >= 0 {
		return result
	}
	args, _ := p.arguments(q)
	for i, arg := range args[:min(len(args), len(s.Params))] {
		to := p.parameter(s, s.place(q, i))
		if len(to.args) == 1 && to.kind != param && alike(to.symbol, arg.symbol) { // as in Class<T>
			to, arg = to.arg(0), arg.arg(0)
		}
		if to.kind == param && to.index == result.index && arg.kind != unknown {
			return arg
		}
	}
	return result
}

// byArity tells apart types that differ only in their number of type parameters.
func byArity(candidates []*Symbol, q query) []*Symbol {
	if q.site == nil || len(candidates) < 2 || !slices.ContainsFunc(candidates, func(s *Symbol) bool { return s.Arity > 0 }) {
		return candidates
	}
	written := len(q.from.Generics[q.site.Pos])
	return preferring(candidates, func(s *Symbol) bool {
		return int(s.Arity) == written || written == 0 && !s.Kind.IsType() // a method's can be left out
	})
}

// expected evaluates a [syntax.Expected], given the value of its callee.
func (p *Program) expected(f *File, e *syntax.Expr, callee value) value {
	if callee.kind != named {
		return value{}
	}
	s, q := callee.symbol, queryAt(f, &f.Exprs[e.X])
	if s.Kind.IsType() {
		chosen := p.overload(s.constructors, q)
		if len(chosen) != 1 {
			return value{}
		}
		s = chosen[0]
	}
	if s.File == nil || !s.Kind.Callable() {
		return value{}
	}
	return p.parameter(s, s.place(q, int(e.Y))).given(callee.args)
}
