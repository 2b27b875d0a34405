package downstream

import (
	"maps"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/apidiff"
	"example.com/codegraph/internal/language/header"
	"example.com/codegraph/serve/internal/query"
)

// heirs returns what extended, implemented or overrode a broken symbol. A graph from after the change
// no longer relates those that have ceased to fit, so they are found by the methods that its type had.
func (f *finder) heirs(b *apidiff.Break, own []*graph.Symbol) []*graph.Symbol {
	heirs, typ := f.Heirs(own...), b.Type()
	if typ == nil || typ.Key < 0 {
		return heirs
	}
	methods := b.Methods(typ)
	if len(methods) == 0 {
		return heirs
	}
	types := f.Heirs(f.Symbol(typ.Key))
	if b.Language.ImplicitInterfaces && typ.Kind == graph.KindInterface {
		types = f.having(methods, b)
	}
	if b.Old == typ {
		return append(heirs, types...)
	}
	for _, s := range types {
		heirs = append(heirs, query.Where(f.Members(s.Key), func(m *graph.Symbol) bool {
			return m.Name == b.Old.Name && methods[m.Name] != nil && (!b.Language.Overloads || methods[m.Name].IsMetBy(m.Name, m.Signature))
		})...)
	}
	return heirs
}

// having returns the types of the local packages' users that declare all of some methods.
func (f *finder) having(methods map[string]*header.Header, b *apidiff.Break) (types []*graph.Symbol) {
	met := map[graph.Key]int{}
	for _, m := range f.Keep(f.DB.MembersNamed(f.DB.Local, slices.Sorted(maps.Keys(methods)), false)) {
		if home := f.DB.MemberOf(m.Key); !home.IsLocal() && f.DB.Reaches(home, f.DB.Local) && f.FileOf(m).Lang() == b.Language && methods[m.Name].IsMetBy(m.Name, m.Signature) {
			if met[m.Parent]++; met[m.Parent] == len(methods) {
				types = append(types, f.Symbol(m.Parent))
			}
		}
	}
	return types
}
