package python

import (
	"strings"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
)

type steps struct {
	*resolve.Language

	// These are empty until [steps.Infer] has run.
	files    []*resolve.File
	fixtures fixtures
	reverses map[string][]reverse
	passed   map[resolve.Expression]resolve.Value

	below map[*resolve.Symbol][]*resolve.Symbol // see [steps.descendants]
}

// Infer finds the fixtures first, since tests pass their values on.
func (s *steps) Infer(files []*resolve.File) {
	s.files, s.passed = files, map[resolve.Expression]resolve.Value{}
	s.reverses = findReverses(files)
	s.fixtures = *findFixtures(s.Language, files)
	for _, f := range files {
		f.ClearMemos()
	}
	p := passings{
		Language: s.Language, values: s.passed,
		wanted: map[string]bool{}, calls: map[*resolve.Symbol][]use{}, escaped: map[*resolve.Symbol]bool{},
	}
	for _, f := range files {
		for _, call := range s.recordedCalls(f) { // what they pass is not known
			p.escaped[call.Target] = true
		}
	}
	p.infer(files)
}

// Alternatives are the fixtures that a request gets in different tests, or the members of a value of several types.
func (s *steps) Alternatives(f *resolve.File, site syntax.ExprID) []*resolve.Symbol {
	if f.Exprs[site].Op == syntax.Request {
		return s.fixtures.targets[resolve.Expression{File: f, ID: site}]
	}
	return s.Several(f, site)
}

// Expr evaluates the forms that only Python has.
func (s *steps) Expr(f *resolve.File, id syntax.ExprID) resolve.Meaning {
	switch e := &f.Exprs[id]; {
	case e.Op == syntax.Request:
		return s.fixtures.answer(resolve.Expression{File: f, ID: id})
	case e.Op == syntax.Passed:
		return resolve.Meaning{Value: s.passed[resolve.Expression{File: f, ID: id}]}
	case e.Op == syntax.Each:
		return s.each(f, id)
	case e.Op == syntax.Entered:
		return resolve.Meaning{Value: s.entered(f, s.Eval(f, e.X).Value)}
	case e.Op == syntax.Member && f.Exprs[e.X].Op == syntax.Keywords:
		return s.keyword(f, e)
	}
	return s.Language.Expr(f, id)
}

// entered returns what a with statement gets: the result of the context
// manager's own method, or what a generator yields.
func (s *steps) entered(f *resolve.File, manager resolve.Value) resolve.Value {
	if manager.Kind == resolve.List || manager.Kind == resolve.Unknown {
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
func (s *steps) Member(x resolve.Value, q resolve.Query) resolve.Meaning {
	m := s.Language.Member(x, q)
	if m.Found() || x.Kind != resolve.Imported {
		return m
	}
	from, pkg := x.ImportedAs()
	return s.Import(from, strings.TrimSuffix(pkg, ".")+"."+q.Name, false)
}

// Distribution is the outermost package.
func (*steps) Distribution(pkg string) string {
	top, _, _ := strings.Cut(pkg, ".")
	return top
}
