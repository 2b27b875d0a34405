package clang

import (
	"slices"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

type steps struct {
	*resolve.Language
	direct   map[*resolve.File][]*resolve.File        // a file and what it includes, on first use
	included map[*resolve.File]map[*resolve.File]bool // itself, and what it includes at any distance
}

func newSteps(shared *resolve.Language) resolve.Steps {
	return steps{shared, map[*resolve.File][]*resolve.File{}, map[*resolve.File]map[*resolve.File]bool{}}
}

// Visible keeps the namesakes that are declared in what a file includes, else
// those that are not internal.
func (s steps) Visible(candidates []*resolve.Symbol, from *resolve.File) []*resolve.Symbol {
	if len(candidates) == 0 || len(candidates) == 1 && !candidates[0].Internal {
		return candidates
	}
	included := s.included[from]
	if included == nil {
		included = map[*resolve.File]bool{}
		for _, f := range unit.Closure([]*resolve.File{from}, s.includes) {
			included[f] = true
		}
		s.included[from] = included
	}
	seen := func(c *resolve.Symbol) bool {
		return included[c.File] || slices.ContainsFunc(c.DeclaredIn, func(f *resolve.File) bool { return included[f] })
	}
	return slices.DeleteFunc(slices.Clone(resolve.Preferring(candidates, seen)), func(c *resolve.Symbol) bool { return c.Internal && !seen(c) })
}

func (s steps) includes(f *resolve.File) []*resolve.File {
	if s.direct[f] == nil {
		s.direct[f] = []*resolve.File{f}
		for _, e := range f.Exprs {
			if e.Op != syntax.Import {
				continue
			}
			if header := s.Import(f, f.Modules[e.X], false).Symbol; header.HasSource() {
				s.direct[f] = append(s.direct[f], header.File)
			}
		}
	}
	return s.direct[f]
}

// StopsDispatch holds for any type: a struct is a class too.
func (steps) StopsDispatch(qualifier *resolve.Symbol) bool { return qualifier.Kind.IsType() }

// Overrides lets a method override a virtual one without saying so.
func (s steps) Overrides(h *resolve.Hierarchy, m, base *resolve.Symbol) bool {
	if m.HasSource() && m.Kind == graph.KindMethod && (m.Sealed || base.Sealed) {
		return s.isVirtual(h, base) && s.SameParameters(m, base)
	}
	return s.Language.Overrides(h, m, base)
}

// isVirtual reports whether a method says that it is, or one that it overrides does.
func (s steps) isVirtual(h *resolve.Hierarchy, m *resolve.Symbol) bool {
	for r := range h.Above(m.Holder) {
		if slices.ContainsFunc(r.To.Members[m.Name], func(base *resolve.Symbol) bool { return !base.Sealed && s.SameParameters(m, base) }) {
			return true
		}
	}
	return !m.Sealed
}
