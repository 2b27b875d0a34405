package python

import (
	"strings"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
)

type steps struct{ *resolve.Language }

// Expr evaluates the two forms that only Python has.
func (s steps) Expr(f *resolve.File, id syntax.ExprID) resolve.Meaning {
	switch e := &f.Exprs[id]; {
	case e.Op == syntax.Entered:
		return resolve.Meaning{Value: s.entered(f, s.Eval(f, e.X).Value)}
	case e.Op == syntax.Member && f.Exprs[e.X].Op == syntax.Keywords:
		return s.keyword(f, e)
	}
	return s.Language.Expr(f, id)
}

// entered returns what a with statement gets: the result of the context
// manager's own method, or what a generator yields.
func (s steps) entered(f *resolve.File, manager resolve.Value) resolve.Value {
	if manager.Kind == resolve.List {
		return manager.Arg(0)
	}
	enter := s.Member(manager, resolve.Query{From: f, Name: "__enter__"})
	if !enter.Symbol.HasSource() {
		return manager
	}
	if v := s.Result(enter.Value); v.Symbol != enter.Symbol.Holder {
		return v
	}
	return manager // it returns itself, and may be of a subclass
}

// Member takes a name that a package does not declare for a module inside it.
func (s steps) Member(x resolve.Value, q resolve.Query) resolve.Meaning {
	m := s.Language.Member(x, q)
	if m.Found() || x.Kind != resolve.Imported {
		return m
	}
	from, pkg := x.ImportedAs()
	return s.Import(from, strings.TrimSuffix(pkg, ".")+"."+q.Name, false)
}

// Distribution is the outermost package.
func (steps) Distribution(pkg string) string {
	top, _, _ := strings.Cut(pkg, ".")
	return top
}
