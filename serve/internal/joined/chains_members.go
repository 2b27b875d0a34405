package joined

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/spelling"
)

// member looks up v.name. Count is as the N of [graph.MemberOf].
func (f *follower) member(v value, name string, count int32, depth int) meaning {
	switch {
	case v == nil || depth == 0 || !f.spend():
		return meaning{}
	case v.Op == graph.TypeParam:
		return f.member(v.Operand(0), name, count, depth-1)
	case v.Op == graph.UnionOf:
		return f.sharedMember(v.Of, name, count, depth-1)
	case v.Op != graph.Named && v.Op != graph.InstanceOf, f.symbol(v.Symbol).Kind.Callable():
		return meaning{}
	}
	lineage := f.lineage(v)
	if m := f.declared(lineage, name, count); m.value != nil {
		return m
	}
	if m := f.accessor(lineage, name, count); m.value != nil {
		return m
	}
	return f.member(f.typeOf(v.Symbol, v.Of), name, count, depth-1)
}

// sharedMember accepts one that only one of some alternatives has, or that they share.
func (f *follower) sharedMember(alternatives []value, name string, count int32, depth int) (only meaning) {
	for _, alternative := range alternatives {
		switch m := f.member(alternative, name, count, depth); {
		case m.value == nil:
		case only.value != nil && (m.symbol == nil || only.symbol == nil || m.symbol.Key != only.symbol.Key):
			return meaning{}
		default:
			only = m
		}
	}
	return only
}

// declared looks for a member in the first type of a lineage that has one.
func (f *follower) declared(lineage []value, name string, count int32) meaning {
	for i, owner := range lineage {
		if s := f.symbol(owner.Symbol); i > 0 && s.Name == name && f.file(s.File).Ecosystem() == graph.GoModules {
			return meaning{s, owner} // an embedded field
		}
		namesakes := slices.DeleteFunc(f.named(owner.Symbol, name), func(s *graph.Symbol) bool {
			return s.Kind == graph.KindConstructor && s.Name == f.symbol(owner.Symbol).Name
		})
		if m := f.choose(namesakes, owner.Of, count); m.value != nil {
			return m
		}
	}
	return meaning{}
}

// accessor finds the Java getter that Kotlin reads as a property, and the Kotlin property that Java calls as a getter or a setter.
func (f *follower) accessor(lineage []value, name string, count int32) meaning {
	switch {
	case !f.langOf(f.symbol(lineage[0].Symbol)).Accessors:
	case count == 0:
		return f.accessed(f.declared(lineage, "get"+spelling.Capitalised(name), 1))
	case isAccessor(name) && !strings.HasPrefix(name, "is"):
		title := name[len("get"):]
		if m := f.declared(lineage, strings.ToLower(title[:1])+title[1:], 0); m.symbol != nil && m.symbol.Kind == graph.KindProperty {
			return f.accessed(m)
		}
	}
	return meaning{}
}

// accessed gives a getter the value of a property, and a property that of a getter.
func (f *follower) accessed(m meaning) meaning {
	switch {
	case m.symbol == nil:
		return meaning{}
	case m.symbol.Kind.Callable():
		return meaning{m.symbol, cmp.Or(f.step(graph.ResultOf, m.value, 0, maxNesting), &graph.Formula{})}
	}
	return meaning{m.symbol, &graph.Formula{Op: graph.FuncOf, Of: []value{m.value}}}
}

// choose returns the meaning of a name that some namesakes have, given the type arguments of what holds them.
// Of several that may be meant it names none, and its value is that of any.
func (f *follower) choose(namesakes []*graph.Symbol, args []value, count int32) meaning {
	if count > 0 {
		namesakes = slices.DeleteFunc(slices.Clone(namesakes), func(s *graph.Symbol) bool { return s.Kind.Callable() && !f.takes(s, count-1) })
	}
	if len(namesakes) > 1 {
		namesakes = preferring(namesakes, func(s *graph.Symbol) bool { return f.file(s.File).Cause != graph.BuildExcluded })
		// A call means no field of a method's name.
		namesakes = preferring(namesakes, func(s *graph.Symbol) bool { return s.Kind.IsType() || s.Kind.Callable() == (count > 0) })
	}
	values := make([]value, len(namesakes))
	for i, s := range namesakes {
		values[i] = &graph.Formula{Op: graph.Named, Symbol: s.Key, Of: args}
		if s.Kind == graph.KindVariable || s.Kind == graph.KindConstant || s.Kind == graph.KindField || s.Kind == graph.KindProperty {
			values[i].Op = graph.InstanceOf // it may have members of its own, and is defined as its type
		}
	}
	switch len(namesakes) {
	case 0:
		return meaning{}
	case 1:
		return meaning{namesakes[0], values[0]}
	}
	return meaning{value: &graph.Formula{Op: graph.UnionOf, Of: values}}
}

// preferring keeps those that pass a test, unless none does.
func preferring[T any](all []T, keep func(T) bool) []T {
	if !slices.ContainsFunc(all, keep) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !keep(one) })
}

// takes reports whether a callable may be given so many arguments.
func (f *follower) takes(s *graph.Symbol, arguments int32) bool {
	function := f.typing(s.Key).Value
	if function == nil {
		return true
	}
	most := int32(len(function.Of) - 1)
	return arguments >= most-function.N/2 && (arguments <= most || function.N%2 == 1)
}

func (f *follower) constructorsOf(class graph.Key) []*graph.Symbol {
	return slices.DeleteFunc(slices.Clone(f.membersOf(class)), func(s *graph.Symbol) bool { return s.Kind != graph.KindConstructor })
}

// longestLineage bounds the ancestors of a type.
const longestLineage = 64

// lineage returns a type and the ancestors that some member declares, in the order in which a member is looked for.
// In Go the one that is embedded least deep comes first. Elsewhere the first base comes with all its own, but
// for those that it shares with a later one.
func (f *follower) lineage(v value) []value {
	all := []value{v}
	byDepth := f.file(f.symbol(v.Symbol).File).Ecosystem() == graph.GoModules
	for i := 0; i < len(all) && len(all) < longestLineage; i++ { // it grows
		if bases := f.basesOf(all[i]); byDepth {
			all = append(all, bases...)
		} else {
			all = slices.Insert(all, i+1, bases...)
		}
	}
	var distinct []value
	for i, ancestor := range all {
		others := all[i+1:]
		if byDepth {
			others = all[:i]
		}
		if i == 0 || !slices.ContainsFunc(others, func(other value) bool { return other.Symbol == ancestor.Symbol }) {
			distinct = append(distinct, ancestor)
		}
	}
	return distinct
}

func (f *follower) basesOf(v value) (bases []value) {
	for _, formula := range f.typing(v.Symbol).Bases {
		base := f.unalias(f.given(f.meaning(f.MemberOf(v.Symbol), formula).value, v.Of, maxNesting))
		if base != nil && base.Symbol != 0 {
			bases = append(bases, base)
		}
	}
	return bases
}

// unalias follows a type or a variable that has no members of its own to the type that it names.
func (f *follower) unalias(v value) value {
	for i := 0; i < maxNesting && v != nil && v.Symbol != 0 && len(f.membersOf(v.Symbol)) == 0; i++ {
		named := f.typeOf(v.Symbol, v.Of)
		if named == nil || named.Symbol == 0 {
			break
		}
		v = named
	}
	return v
}
