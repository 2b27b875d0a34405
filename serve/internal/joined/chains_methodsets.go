package joined

import (
	"maps"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// A methodSet is what a type of Go can do, with what it gets by embedding.
type methodSet struct {
	of      graph.Key
	methods map[string]method
	foreign []string // the ids of the embedded types that no member declares
}

type method struct {
	key   graph.Key
	shape uint32
}

// implementations ties a user's types to the interfaces that they satisfy in the Go modules that it
// uses, and to its own interfaces the types that it names in those modules, or that embed one.
func (f *follower) implementations(user *Member, heirs []graph.Typing) (found []graph.Relation) {
	var used []Provider
	var named []graph.Key
	for _, tie := range f.ties.of[user.place] {
		if tie.Provider.Package.Ecosystem != graph.GoModules {
			continue
		}
		if !slices.Contains(used, tie.Provider) {
			used = append(used, tie.Provider)
		}
		if tie.To != 0 && f.symbol(tie.To).Kind.IsType() {
			named = append(named, tie.To)
		}
	}
	if used == nil {
		return nil
	}
	var theirs []*methodSet
	for _, p := range used {
		theirs = append(theirs, f.interfacesOf(p)...)
	}
	embedding := make([]graph.Key, len(heirs))
	for i := range heirs {
		embedding[i] = heirs[i].Symbol
	}
	own := f.interfacesIn(user, func(*graph.File) bool { return true })
	return append(f.satisfied(append(f.declaring(user, theirs), embedding...), theirs), f.satisfied(append(named, embedding...), own)...)
}

// interfacesOf returns those of a module, without its tests'.
func (f *follower) interfacesOf(p Provider) []*methodSet {
	if _, isKnown := f.interfaces[p]; !isKnown {
		f.interfaces[p] = f.interfacesIn(p.Member, func(file *graph.File) bool {
			holdsIt := func(module string) bool { return isInside(graph.GoModules, file.Package, module) }
			return file.Flags&graph.TestFile == 0 && slices.ContainsFunc(p.Package.Modules, holdsIt)
		})
	}
	return f.interfaces[p]
}

// interfacesIn returns those in some of a member's files that have methods.
func (f *follower) interfacesIn(m *Member, counts func(*graph.File) bool) (all []*methodSet) {
	keys, err := raised(m.raiseKey)(m.DB.KeysOfKind(graph.KindInterface))
	f.check(err)
	keys = slices.DeleteFunc(keys, f.isOutside)
	f.load(keys...)
	for _, key := range keys {
		if file := f.file(f.symbol(key).File); file.Ecosystem() == graph.GoModules && counts(file) {
			if set := f.methodSet(key); len(set.methods) > 0 {
				all = append(all, set)
			}
		}
	}
	return all
}

// declaring returns the types of a user that declare a method with the name of one in some interfaces.
func (f *follower) declaring(user *Member, interfaces []*methodSet) (types []graph.Key) {
	names := map[string]bool{}
	for _, set := range interfaces {
		for name := range set.methods {
			names[name] = true
		}
	}
	members, err := user.DB.MembersNamed(slices.Sorted(maps.Keys(names)), false)
	f.check(err)
	for i := range members {
		if members[i].Kind == graph.KindMethod {
			types = append(types, user.Key(members[i].Parent))
		}
	}
	return types
}

// satisfied returns the relations of some types, and of their methods, to those of some interfaces that they satisfy.
func (f *follower) satisfied(types []graph.Key, interfaces []*methodSet) (found []graph.Relation) {
	if len(interfaces) == 0 {
		return nil
	}
	wanting := map[string][]*methodSet{} // each under one of its methods
	for _, set := range interfaces {
		first := slices.Min(slices.Collect(maps.Keys(set.methods)))
		wanting[first] = append(wanting[first], set)
	}
	slices.Sort(types)
	types = slices.Compact(types)
	f.load(types...)
	for _, key := range types {
		if s := f.symbol(key); !s.Kind.IsType() || s.Kind == graph.KindInterface || f.file(s.File).Ecosystem() != graph.GoModules {
			continue
		}
		set := f.methodSet(key)
		for _, name := range slices.Sorted(maps.Keys(set.methods)) {
			for _, want := range wanting[name] {
				if f.satisfies(set, want) {
					found = append(found, set.relationsTo(want)...)
				}
			}
		}
		for i := 0; i < len(interfaces) && set.foreign != nil; i++ {
			if want := interfaces[i]; set.mayGet(want) && !f.satisfies(set, want) {
				f.ties.near = append(f.ties.near, graph.NearMatch{Type: key, Interface: want.of})
			}
		}
	}
	return found
}

// standardMethods are those of the standard library's interfaces that are most often met by embedding.
const standardMethods = "Close Error Flush Len Lock Read ReadAt ReadFrom Seek ServeHTTP String Sync Unlock Write WriteAt WriteString WriteTo"

// mayGet reports whether the embedded types that no member declares may give a type what it lacks of an interface.
// They could have any method, so it must have one itself, or lack only standard ones.
func (s *methodSet) mayGet(want *methodSet) bool {
	hasSome, lacksRare := false, false
	for name, wanted := range want.methods {
		has, isThere := s.methods[name]
		if isThere && has.shape != wanted.shape || wanted.shape == 0 && has.key != wanted.key {
			return false
		}
		hasSome, lacksRare = hasSome || isThere, lacksRare || !isThere && !lexical.Among(name, standardMethods)
	}
	return hasSome || !lacksRare
}

func (f *follower) methodSet(key graph.Key) *methodSet {
	f.steps = 0
	set, hidden := &methodSet{of: key, methods: map[string]method{}}, map[string]bool{}
	for _, owner := range f.lineage(&graph.Formula{Op: graph.InstanceOf, Symbol: key}) {
		for _, m := range f.membersOf(owner.Symbol) {
			if !hidden[m.Name] && m.Kind == graph.KindMethod {
				set.methods[m.Name] = method{m.Key, f.typing(m.Key).Shape}
			}
			hidden[m.Name] = true
		}
		in := f.MemberOf(owner.Symbol)
		for _, base := range f.typing(owner.Symbol).Bases {
			if base != nil && base.Symbol != 0 && f.meaning(in, base).value == nil {
				set.foreign = append(set.foreign, f.symbol(in.Key(base.Symbol)).ID())
			}
		}
	}
	return set
}

// satisfies takes the word of a type's own graph for an embedded interface that no member declares.
// A method that is not exported has no shape, and is met only by embedding it.
func (f *follower) satisfies(set, want *methodSet) bool {
	for name, wanted := range want.methods {
		if has := set.methods[name]; has.key != wanted.key && (has.shape != wanted.shape || has.shape == 0) {
			return false
		}
	}
	met := slices.Clone(set.foreign)
	if want.foreign != nil {
		stored, err := f.RelationsFrom(set.of)
		f.check(err)
		for _, r := range stored {
			met = append(met, f.symbol(r.To).ID())
		}
	}
	return !slices.ContainsFunc(want.foreign, func(id string) bool { return !slices.Contains(met, id) })
}

func (s *methodSet) relationsTo(want *methodSet) []graph.Relation {
	all := []graph.Relation{{From: s.of, To: want.of, Kind: graph.Implements, Confidence: graph.Inferred, Direct: true}}
	for _, name := range slices.Sorted(maps.Keys(want.methods)) {
		if from, to := s.methods[name].key, want.methods[name].key; from != to {
			all = append(all, graph.Relation{From: from, To: to, Kind: graph.Overrides, Confidence: graph.Inferred, Direct: true})
		}
	}
	return all
}
