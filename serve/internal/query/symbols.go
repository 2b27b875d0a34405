package query

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// Contents returns a symbol and those declared inside it: for a file, all of its own.
func (v *View) Contents(s *graph.Symbol) []*graph.Symbol {
	switch {
	case s.Kind == graph.KindPackage:
		return v.allReal(v.Keep(v.DB.SymbolsOutside(s.Path)))
	case s.External(), s.Kind == graph.KindField, s.Kind == graph.KindConstant:
		return []*graph.Symbol{s}
	case s.Kind == graph.KindFile:
		return v.SymbolsIn(s.File)
	}
	return Where(v.Nested(s), func(inner *graph.Symbol) bool {
		return inner.Key == s.Key || s.StartLine <= inner.Line && inner.Line <= s.EndLine
	})
}

// WithContents returns some symbols and, for a type or a file, all that is declared in it.
func (v *View) WithContents(symbols []*graph.Symbol) (all []*graph.Symbol) {
	for _, s := range symbols {
		if s.Kind.Callable() {
			all = append(all, s)
		} else {
			all = append(all, v.Contents(s)...)
		}
	}
	return all
}

// IsTest reports whether a framework runs a symbol as a test.
func IsTest(s *graph.Symbol) bool { return s.Flags&graph.Test != 0 }

// Parts returns the keys of a target and of what it holds: the symbols of a file,
// the members of a type, the functions nested in a function.
func (v *View) Parts(t Target) (keys []graph.Key) {
	for _, s := range t {
		keys = append(keys, s.Key)
		var held []*graph.Symbol
		if s.Kind == graph.KindFile {
			held = v.SymbolsIn(s.File)
		} else if !s.External() {
			held = v.Nested(s)
		}
		if s.Kind.IsType() {
			held = append(held, v.Members(s.Key)...)
		}
		for _, part := range held {
			keys = append(keys, part.Key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Holder returns the function that a symbol is nested in, which may hand it to
// anyone. A group of tests is not one: its helpers serve only those that call them.
func (v *View) Holder(s *graph.Symbol) *graph.Symbol {
	for depth := 0; s.Qualified != s.Name && s.Parent != 0 && depth < 16; depth++ {
		s = v.Symbol(s.Parent)
		if s.Kind.Callable() && (s.Kind != graph.KindTest || IsTest(s)) {
			return s
		}
	}
	return nil
}

// IsMember reports whether a symbol belongs to a type.
func (v *View) IsMember(s *graph.Symbol) bool {
	return s.Kind == graph.KindMethod || s.Kind == graph.KindField || s.Kind == graph.KindProperty || v.Symbol(s.Parent).Kind.IsType()
}

// Constructors returns those that calling a target's types runs, inherited ones too.
func (v *View) Constructors(t Target) (constructors Target) {
	for _, s := range t {
		for _, r := range v.Below(s.Key) {
			if c := v.Symbol(r.From); r.Kind == graph.Constructs && !c.External() {
				constructors = append(constructors, c)
			}
		}
	}
	return constructors
}

// WithClasses returns the symbols whose names code writes to use some: their own, and
// for a constructor its classes.
func (v *View) WithClasses(symbols []*graph.Symbol) []*graph.Symbol {
	all := slices.Clip(symbols)
	for _, s := range symbols {
		if s.Kind != graph.KindConstructor {
			continue
		}
		for _, r := range v.Above(s.Key) {
			if r.Kind == graph.Constructs {
				all = append(all, v.Symbol(r.To))
			}
		}
	}
	return all
}

// Home returns a symbol's file, or for a dependency's symbol one that uses it.
func (v *View) Home(s *graph.Symbol) *graph.File {
	if s.External() {
		if uses := v.OccurrencesOf(s.Key); len(uses) > 0 {
			return v.File(uses[0].File)
		}
	}
	return v.FileOf(s)
}

// AsWritten returns a symbol as code outside its package writes it: "sse.Event".
func AsWritten(s *graph.Symbol) string {
	if !s.External() {
		return cmp.Or(s.Qualified, s.Path)
	}
	pkg := WithoutVersion(Dots(strings.TrimPrefix(s.Path, graph.ExternalPrefix)))
	return strings.TrimSuffix(pkg[strings.LastIndexByte(pkg, '.')+1:]+"."+s.Qualified, ".")
}

// Inside reports whether a symbol is outer or lies within it.
func (v *View) Inside(inner, outer graph.Key) bool {
	// The bound only keeps a damaged graph's cycle from hanging the call.
	for depth := 0; inner != 0 && depth < 1000; depth++ {
		if inner == outer {
			return true
		}
		inner = v.Symbol(inner).Parent
	}
	return false
}
