package query

import (
	"regexp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// cutOwner returns the types that the qualifier of a name or an id may mean, and the name without it.
func (v *View) cutOwner(text string) (types []*graph.Symbol, own string) {
	var files []*graph.Symbol
	if file, rest, ok := strings.Cut(text, ":"); ok {
		if files = v.filesLike(file); files != nil {
			text = strings.TrimPrefix(rest, ":")
		}
	}
	dotted := plainName(text)
	i := strings.LastIndexByte(dotted, '.')
	if i < 0 {
		return nil, dotted
	}
	if files == nil {
		types = v.Named(dotted[:i])
	}
	for _, file := range files {
		types = append(types, v.inFile(file.File, dotted[:i])...)
	}
	return Where(types, func(s *graph.Symbol) bool { return s.Kind.IsType() }), dotted[i+1:]
}

// inherited finds what Type.member means where the type has the member from another.
func (v *View) inherited(text string) []*graph.Symbol {
	return v.inheritedByAny(v.cutOwner(text))
}

// orInherited prefers what a type at the top of a file inherits to the members found in its namesakes
// that are nested or a dependency's, just as its own member would be preferred.
func (v *View) orInherited(text string, found []*graph.Symbol) []*graph.Symbol {
	if dotted := plainName(text); !EndsWith(found[0].Qualified, dotted) || v.fit(found[0], dotted) == fitsWhole {
		return found
	}
	types, own := v.cutOwner(text)
	types = Where(types, func(s *graph.Symbol) bool { return s.Qualified == s.Name && !s.External() })
	if members := v.inheritedByAny(types, own); members != nil {
		return members
	}
	return found
}

func (v *View) inheritedByAny(types []*graph.Symbol, name string) (found []*graph.Symbol) {
	for _, t := range types {
		found = append(found, v.inheritedBy(t, name)...)
	}
	slices.SortFunc(found, func(a, b *graph.Symbol) int { return int(a.Key - b.Key) })
	return slices.CompactFunc(found, func(a, b *graph.Symbol) bool { return a.Key == b.Key })
}

// Heir returns the type that a target was named through, if that only inherits it; else nil.
func (v *View) Heir(text string, t Target) *graph.Symbol {
	types, own := v.cutOwner(strings.TrimSpace(text))
	if own != t[0].Name || slices.ContainsFunc(types, func(s *graph.Symbol) bool { return s.Key == t[0].Parent }) {
		return nil
	}
	for _, s := range types {
		if slices.ContainsFunc(v.inheritedBy(s, own), func(m *graph.Symbol) bool { return m.Key == t[0].Key }) {
			return s
		}
	}
	return nil
}

// inheritedBy returns the nearest members of a name in a type's bases, else those that the fewest embeddings promote.
func (v *View) inheritedBy(t *graph.Symbol, name string) []*graph.Symbol {
	found, seen := v.inBases(t, name), map[graph.Key]bool{t.Key: true}
	for level := []*graph.Symbol{t}; found == nil && level != nil; {
		var next []*graph.Symbol
		for _, outer := range level {
			for _, o := range v.OccurrencesIn(outer.File, outer.StartLine, outer.EndLine) {
				if o.Within == outer.Key && !seen[o.Symbol] && v.IsEmbedding(&o) {
					seen[o.Symbol], next = true, append(next, v.Symbol(o.Symbol))
				}
			}
		}
		for _, inner := range next {
			own := v.membersNamed(inner.Key, name)
			if own == nil {
				own = v.inBases(inner, name)
			}
			found = append(found, own...)
		}
		level = next
	}
	return found
}

func (v *View) membersNamed(owner graph.Key, name string) []*graph.Symbol {
	if t := v.Symbol(owner); t.External() { // a dependency's symbols have no parents
		qualified := t.Qualified + "." + name
		return Where(v.Keep(v.DB.MemberOf(owner).SymbolsQualified(name, qualified)), func(m *graph.Symbol) bool { return m.Path == t.Path && m.Qualified == qualified })
	}
	return Where(v.Members(owner), func(m *graph.Symbol) bool { return m.Name == name })
}

// inBases returns the members of a name in a type's bases, but for those that a nearer one overrides or hides.
func (v *View) inBases(t *graph.Symbol, name string) (found []*graph.Symbol) {
	for _, r := range Where(v.Above(t.Key), v.Inherits) {
		found = append(found, v.membersNamed(r.To, name)...)
	}
	hidden := map[graph.Key]bool{}
	for _, m := range found {
		above := v.Above(m.Key)
		if !m.Kind.Callable() || !v.overloads(m) {
			above = append(above, v.Above(m.Parent)...)
		}
		for _, r := range above {
			hidden[r.To] = true
		}
	}
	found = Where(found, func(m *graph.Symbol) bool { return !hidden[m.Key] && !hidden[m.Parent] })
	found = Prefer(found, func(m *graph.Symbol) bool { return !m.External() })
	// A class may take from its base what its interface asks for.
	return Prefer(found, func(m *graph.Symbol) bool { return m.Flags&graph.Abstract == 0 || v.overloads(m) })
}

// Inherits reports whether a relation gives a type the members of another, as a base, a trait or a mixin does.
func (v *View) Inherits(r graph.Relation) bool {
	return r.Kind == graph.Extends || r.Kind == graph.Implements && !v.FileOf(v.Symbol(r.From)).Lang().ImplicitInterfaces
}

// fieldStart matches what stands before the type of a field that has no name.
var fieldStart = regexp.MustCompile(`(^|[{;])\s*\*?([\pL\pN_]+\.)?$`)

// IsEmbedding reports whether an occurrence is the type of a struct's embedded field. That is no relation,
// since the struct cannot stand in for the type, and no symbol, so the occurrence lies within the struct itself.
func (v *View) IsEmbedding(o *graph.Occurrence) bool {
	if o.Use != graph.UseType || !v.File(o.File).Lang().ImplicitInterfaces ||
		v.Symbol(o.Within).Kind != graph.KindStruct || !v.Symbol(o.Symbol).Kind.IsType() {
		return false
	}
	line := []rune(string(v.IndexedText(o.File).Line(o.Line)))
	return o.Col >= 1 && int(o.Col) <= len(line) && fieldStart.MatchString(string(line[:o.Col-1]))
}
