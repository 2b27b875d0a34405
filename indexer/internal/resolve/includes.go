package resolve

import (
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
)

// visible narrows a namespace's namesakes for a language with [Rules.Includes]:
// to those declared in what the file includes, else to those that are not internal.
func (p *Program) visible(candidates []*Symbol, from *File) []*Symbol {
	if !from.Rules.Includes || len(candidates) == 0 || len(candidates) == 1 && !candidates[0].Internal {
		return candidates
	}
	if from.included == nil {
		from.included = map[*File]bool{}
		p.include(from, from.included)
	}
	seen := func(s *Symbol) bool {
		return from.included[s.File] || slices.ContainsFunc(s.announced, func(f *File) bool { return from.included[f] })
	}
	return slices.DeleteFunc(slices.Clone(preferring(candidates, seen)), func(s *Symbol) bool { return s.Internal && !seen(s) })
}

func (p *Program) include(f *File, all map[*File]bool) {
	if all[f] {
		return
	}
	all[f] = true
	if f.includes == nil {
		f.includes = []*File{f}
		for _, e := range f.Exprs {
			if e.Op != syntax.Import {
				continue
			}
			if m := p.module(f, int(e.X)); m != nil && m.file != nil {
				f.includes = append(f.includes, m.file)
			}
		}
	}
	for _, other := range f.includes {
		p.include(other, all)
	}
}

// announce gives a definition what only its declaration in a header says.
func (s *Symbol) announce(by *Symbol) {
	s.announced = append(s.announced, by.File)
	s.Internal = s.Internal && (by.Internal || !s.Kind.IsType())
	if s.Owner != 0 { // a::f does not say whether a is a class or a namespace
		s.Qualified, s.Kind, s.Sealed, s.Flags = by.Qualified, by.Kind, by.Sealed, by.Flags
	}
}

// isVirtual reports whether a method can be overridden under [Rules.Virtual]:
// it says so, or one that it overrides does.
func (h *hierarchy) isVirtual(m *Symbol) bool {
	return !m.Sealed || slices.ContainsFunc(h.above[m.Holder], func(i int) bool {
		return slices.ContainsFunc(h.all[i].To.members[m.Name], func(base *Symbol) bool { return !base.Sealed && h.sameParameters(m, base) })
	})
}
