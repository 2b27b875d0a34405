package untyped

import (
	"slices"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// An Ancestor is a place where a type's members are looked for.
type Ancestor struct {
	resolve.Value                    // an instance of it; unknown for a base that was not found
	At            resolve.Expression // which names it as a base, unless it is the type itself
	How           syntax.Mixin       // Extended also for all that such a base brings along
}

// MostAncestors bounds a line. Real ones have a few dozen.
const MostAncestors = 512

// Line returns a type and its ancestors, in the order in which their members count.
// Of two mixins the later comes first.
func (s *Steps) Line(class *resolve.Symbol) []Ancestor {
	line, known := s.lines[class]
	if known || !class.HasSource() {
		return line
	}
	s.lines[class] = nil // so that a cycle ends here
	var before, after [][]Ancestor
	var inherited []Ancestor
	for i, base := range s.Bases(class) {
		at := class.BaseExprs[i]
		switch how, above := at.File.Mixins[at.ID], s.Through(base, at); how {
		case syntax.Prepended:
			before = append(before, above)
		case syntax.Included, syntax.Extended:
			after = append(after, above)
		default:
			inherited = append(inherited, above...)
		}
	}
	slices.Reverse(before)
	slices.Reverse(after)
	own := Ancestor{Value: resolve.Value{Kind: resolve.Instance, Symbol: class}}
	type step struct {
		*resolve.Symbol
		extended bool
	}
	seen := map[step]bool{}
	line = slices.DeleteFunc(slices.Concat(slices.Concat(before...), []Ancestor{own}, slices.Concat(after...), inherited), func(a Ancestor) bool {
		key := step{a.Symbol, a.How == syntax.Extended}
		defer func() { seen[key] = true }()
		return a.Symbol != nil && seen[key]
	})
	s.lines[class] = line[:min(len(line), MostAncestors)]
	return s.lines[class]
}

// Through returns the ancestors that a type has by way of one base.
func (s *Steps) Through(base resolve.Value, at resolve.Expression) (line []Ancestor) {
	how := at.File.Mixins[at.ID]
	above := s.Line(base.Symbol)
	if above == nil {
		return []Ancestor{{base, at, how}}
	}
	for _, a := range above {
		if a.How == syntax.Extended && how != 0 { // a mixin's own are not handed on
			continue
		}
		if a.Value = a.Given(base.Args); a.Symbol == base.Symbol && a.How == 0 {
			a.Value, a.At, a.How = base, at, how
		}
		if how == syntax.Extended {
			a.How = how
		}
		line = append(line, a)
	}
	return line
}

// Descends reports whether a type is another, or has it among its ancestors.
func (s *Steps) Descends(class, from *resolve.Symbol) bool {
	return slices.ContainsFunc(s.Line(class), func(a Ancestor) bool { return a.Symbol == from })
}

// Lent returns the meaning of a member that [Walker.Lend] added, if the ancestor is that one.
func (s *Steps) Lent(a Ancestor, name string) (resolve.Meaning, bool) {
	if a.Kind != resolve.Record || a.At.File.NameOf(&a.At.File.Exprs[a.At.ID]) != name {
		return resolve.Meaning{}, false
	}
	m, known := s.lent[a.At]
	if !known {
		s.lent[a.At] = resolve.Meaning{} // so that a cycle ends here
		m = s.Eval(a.At.File, a.At.File.Exprs[a.At.ID].X)
		s.lent[a.At] = m
	}
	return m, true
}

// findHosts notes which classes name each mixin, or one that includes it.
// It works out every line on the way, since one that is first asked for while its bases are evaluated would lack them.
func (s *Steps) findHosts(files []*resolve.File) {
	s.hosts = map[*resolve.Symbol][]*resolve.Symbol{}
	for _, f := range files {
		for i := range f.Symbols {
			class := &f.Symbols[i]
			if class.IsPart() || class.BaseExprs == nil {
				continue
			}
			for _, a := range s.Line(class) {
				if class.Kind != graph.KindClass || a.At.File != nil && a.How == 0 { // the rest are its superclass's
					break
				}
				if a.Symbol.HasSource() && (a.How == syntax.Included || a.How == syntax.Prepended) {
					s.hosts[a.Symbol] = append(s.hosts[a.Symbol], class)
				}
			}
		}
	}
}
