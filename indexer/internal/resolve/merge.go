package resolve

import (
	"slices"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// merge makes one symbol of the declarations, in any files, that share an
// identity. A prototype joins its definition, and the parts of a partial type
// join the first:
//
//	io.h   int open(char *);     a part of io.c's
//	io.c   int open(char *p) {}
//
// Two definitions stay apart, as those of two programs must, and a prototype then
// joins the one that [Narrow] leaves, if it leaves one.
func merge(files []*File) {
	type identity struct {
		lang *Language
		key  string
	}
	groups := map[identity][]*Symbol{}
	for _, f := range files {
		for i := range f.Symbols {
			if s := &f.Symbols[i]; s.Identity != "" && s.PartOf == 0 {
				groups[identity{f.lang, s.Identity}] = append(groups[identity{f.lang, s.Identity}], s)
			}
		}
	}
	for _, group := range groups {
		defined := slices.DeleteFunc(slices.Clone(group), func(s *Symbol) bool { return s.Forward })
		if len(defined) == 0 {
			defined = group[:1]
		}
		for _, s := range group {
			if !s.Forward && !s.Partial {
				continue
			}
			candidates := defined
			if s.Forward {
				candidates = Narrow(s.File, defined, syntax.AnySpace)
			}
			if whole := candidates[0]; whole != s && (len(candidates) == 1 || whole.Partial) {
				s.whole = whole
				if s.Forward {
					whole.takeFromPrototype(s)
				} else {
					whole.Flags |= s.Flags & graph.Exported // one part can say so for all
				}
			}
		}
	}
}

// IsPart reports whether the declaration is only a further part of another's symbol.
func (s *Symbol) IsPart() bool { return s.PartOf != 0 || s.whole != nil }

// Symbol returns the symbol that a declaration declares, or is a part of.
func (f *File) Symbol(id syntax.DeclID) *Symbol {
	s := &f.Symbols[f.Whole(id)]
	for s.whole != nil {
		s = s.whole
	}
	return s
}

// takeFromPrototype gives a definition what only its declaration in a header says.
func (s *Symbol) takeFromPrototype(by *Symbol) {
	s.DeclaredIn = append(s.DeclaredIn, by.File)
	s.Internal = s.Internal && (by.Internal || !s.Kind.IsType())
	if s.Owner != 0 { // a::f does not say whether a is a class or a namespace
		s.Qualified, s.Kind, s.Sealed, s.Flags = by.Qualified, by.Kind, by.Sealed, by.Flags
	}
}
