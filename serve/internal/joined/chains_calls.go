package joined

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/header"
)

// called returns what a call gives, given its first argument if that is a class.
func (f *follower) called(callee, class value) value {
	result := f.step(graph.ResultOf, callee, 0, maxNesting)
	if result == nil || result.Op != graph.MadeOfArgument {
		return result
	}
	return cmp.Or(f.step(graph.ResultOf, class, 0, maxNesting), result.Operand(0))
}

// alternatives returns those of a union, and any other value that is known by itself.
func alternatives(v value) []value {
	switch {
	case v == nil:
		return nil
	case v.Op == graph.UnionOf:
		return v.Of
	}
	return []value{v}
}

// namesakesIn returns the symbols among which a name has not chosen yet, or else the one that it means.
func (f *follower) namesakesIn(m meaning) (all []*graph.Symbol) {
	if m.symbol != nil {
		return []*graph.Symbol{m.symbol}
	}
	for _, v := range alternatives(m.value) {
		if v != nil && v.Symbol != 0 {
			all = append(all, f.symbol(v.Symbol))
		}
	}
	return all
}

// overload chooses among several methods or functions by the types of a call's arguments.
func (f *follower) overload(callee meaning, arguments string) meaning {
	use, isRead := header.ParseOverload(arguments)
	namesakes := f.namesakesIn(callee)
	if !isRead || len(namesakes) < 2 || callee.value.Of[0] == nil || slices.ContainsFunc(namesakes, func(s *graph.Symbol) bool { return !s.Kind.Callable() }) {
		return callee
	}
	named := make([]referent, len(namesakes))
	for i, s := range namesakes {
		named[i].symbol = s
	}
	var chosen []*graph.Symbol
	for _, r := range f.overloaded(named, use, claim{use: graph.UseCall, lang: f.langOf(namesakes[0])}) {
		chosen = append(chosen, r.symbol)
	}
	return f.choose(chosen, callee.value.Of[0].Of, 0)
}

// extension returns the first of a [graph.ExtensionOf] that is declared for the receiver's type or an ancestor of it.
// If that type is not known, it takes only one that is imported by name and has no rival.
func (f *follower) extension(in *Member, formula *graph.Formula) meaning {
	receivers := f.ancestors(f.meaning(in, formula.Operand(0)).value)
	var rivals []*graph.Symbol
	for _, operand := range formula.Of[min(1, len(formula.Of)):] {
		namesakes := slices.DeleteFunc(f.namesakesIn(f.meaning(in, operand)), func(s *graph.Symbol) bool { return f.typing(s.Key).Receiver == nil })
		for _, receiver := range receivers {
			if suited := slices.DeleteFunc(slices.Clone(namesakes), func(s *graph.Symbol) bool { return f.extended(s) != receiver }); len(suited) > 0 {
				return f.choose(suited, nil, 0)
			}
		}
		if operand != nil && operand.Op == graph.Named || rivals != nil {
			rivals = append(rivals, namesakes...)
		}
	}
	if receivers != nil || formula.Name != "" { // it can still be for any type, or for one that no member declares
		rivals = slices.DeleteFunc(rivals, func(s *graph.Symbol) bool { return f.extended(s) != 0 })
	}
	return f.choose(preferring(rivals, func(s *graph.Symbol) bool {
		declared, _ := f.overloadOf(s)
		return formula.Name == "" || declared.Receiver == formula.Name
	}), nil, 0)
}

// ancestors returns the type of a value and those above it, nearest first, or nil if it is not known.
func (f *follower) ancestors(v value) (all []graph.Key) {
	v = f.underlying(v, maxNesting)
	for _, alternative := range alternatives(v) {
		if one := f.underlying(alternative, maxNesting); one != nil && one.Op == graph.InstanceOf && f.symbol(one.Symbol).Kind.IsType() {
			for _, ancestor := range f.lineage(one) {
				all = append(all, ancestor.Symbol)
			}
		}
	}
	return all
}

// extended returns the type that an extension is declared for, or zero if no member declares it.
func (f *follower) extended(s *graph.Symbol) graph.Key {
	if v := f.underlying(f.meaning(f.MemberOf(s.Key), f.typing(s.Key).Receiver).value, maxNesting); v != nil {
		return v.Symbol
	}
	return 0
}
