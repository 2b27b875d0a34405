package apidiff

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/header"
)

// symbol returns any symbol of the graph, or nil if an edit removed it or it is no product code.
func (v *Version) symbol(key graph.Key) *graph.Symbol {
	if s := v.symbols[key]; s != nil || key < 0 {
		return s
	}
	s, err := v.db.Symbol(key)
	if v.check(err); err != nil || !s.External() {
		return nil
	}
	return s
}

// above returns what a symbol stands in one of some relations to, nearest first.
func (v *Version) above(s *graph.Symbol, kinds ...graph.RelationKind) (all []*graph.Symbol) {
	relations, err := v.db.RelationsFrom(s.Key)
	v.check(err)
	for _, direct := range []bool{true, false} {
		for _, r := range relations {
			if r.Direct != direct || !slices.Contains(kinds, r.Kind) {
				continue
			}
			if base := v.symbol(r.To); base != nil && (!direct || r.Kind == graph.Overrides || v.stillNames(s, base)) {
				all = append(all, base)
			}
		}
	}
	return all
}

// stillNames reports whether edits have left the name of a base in a type's declaration.
func (v *Version) stillNames(s, base *graph.Symbol) bool {
	f := v.files[s.File]
	return f.edit == nil || !slices.ContainsFunc(v.indexedWithin(s), func(o graph.Occurrence) bool {
		return o.Symbol == base.Key && f.edit.Lines.Drops(o.Line, o.Col)
	})
}

func (v *Version) indexedWithin(s *graph.Symbol) []graph.Occurrence {
	all, err := v.db.OccurrencesWithin(s.Key)
	v.check(err)
	return all
}

// bases returns the types whose members a type has too: those that it extends, implements, embeds or is an alias of.
func (v *Version) bases(s *graph.Symbol) []*graph.Symbol {
	all := []*graph.Symbol{s}
	for i := 0; i < len(all); i++ {
		if all[i].External() {
			continue
		}
		for _, base := range append(v.nearBases(all[i]), v.written[all[i].Key]...) {
			if !slices.ContainsFunc(all, func(known *graph.Symbol) bool { return known.Key == base.Key }) {
				all = append(all, base)
			}
		}
	}
	return all[1:]
}

func (v *Version) nearBases(s *graph.Symbol) []*graph.Symbol {
	isImplicit := v.files[s.File].Lang().ImplicitInterfaces
	isAlias := s.Kind == graph.KindType && v.header(s).Alias
	switch {
	case !s.Kind.IsType():
		return nil
	case s.Kind == graph.KindInterface:
		return v.above(s, graph.Extends)
	case !isAlias && !isImplicit:
		return v.above(s, graph.Extends, graph.Implements)
	case !isAlias && s.Kind != graph.KindStruct:
		return nil
	}
	var all []*graph.Symbol
	for _, o := range v.indexedWithin(s) {
		base := v.symbol(o.Symbol)
		isType := base != nil && (base.Kind.IsType() || base.External() && base.Qualified != "")
		if isType && v.stillNames(s, base) && (!isAlias || v.header(s).Renames(base.Name)) {
			all = append(all, base)
		}
	}
	return all
}

// A memberName is what a user writes after a dot, or "" for a constructor.
func memberName(s *graph.Symbol) string {
	if s.Kind == graph.KindConstructor {
		return ""
	}
	return s.Name
}

// membersOf returns by name what a symbol and some of its bases hold. A name hides that of a later base, but for overloads.
func (v *Version) membersOf(s *graph.Symbol, bases []*graph.Symbol) map[string][]*graph.Symbol {
	all, overloads := map[string][]*graph.Symbol{}, v.files[s.File].Lang().Overloads
	for _, owner := range append([]*graph.Symbol{s}, bases...) {
		for _, m := range v.ownMembers(owner) {
			name := memberName(m)
			isHidden := all[name] != nil && all[name][0].Parent != m.Parent && !overloads
			if !isHidden && !strings.Contains(name, " ") && (owner == s || name != "" || !overloads) {
				all[name] = append(all[name], m)
			}
		}
	}
	return all
}

// ownMembers returns what a symbol holds. The constructor in the header of a class is among them, with the key of the class.
func (v *Version) ownMembers(s *graph.Symbol) []*graph.Symbol {
	if s.External() || s.Kind != graph.KindClass || v.header(s).Primary == nil {
		return v.members[s.Key]
	}
	if v.primaries[s] == nil {
		h, primary := v.header(s).Primary, *s
		primary.Kind, primary.Parent, primary.Flags = graph.KindConstructor, s.Key, 0
		if h.Exported(nil) && !v.header(s).Has("sealed") {
			primary.Flags = graph.Exported
		}
		if v.primaries == nil {
			v.primaries = map[*graph.Symbol]*graph.Symbol{}
		}
		v.primaries[s], v.headers[&primary] = &primary, []*header.Header{h}
	}
	return append(where(v.members[s.Key], func(m *graph.Symbol) bool { return !IsPrimary(v.files[s.File].Lang(), m) }), v.primaries[s])
}

// IsPrimary reports whether a symbol of a graph is the constructor in the header of its class. Only one that has others beside it is a symbol.
func IsPrimary(l *language.Language, s *graph.Symbol) bool {
	return l.Headers.ListedInClass && s.Kind == graph.KindConstructor && s.Key > 0 && strings.HasPrefix(s.Signature, s.Name)
}
