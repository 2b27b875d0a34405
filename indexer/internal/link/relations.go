package link

import (
	"cmp"
	"slices"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

func (l *linker) addRelations() []resolve.Relation {
	relations, near := l.program.Relations(slices.Concat(l.stated(), l.literalOverrides, l.outlined(), l.indirect.Fits))
	l.addNearMatches(near)
	for _, r := range relations {
		if from, to := l.key(r.From), l.key(r.To); from != to { // a stub's symbol shares its definition's key
			l.graph.Relations = append(l.graph.Relations,
				graph.Relation{From: from, To: to, Kind: r.Kind, Confidence: r.Confidence, Direct: r.Direct})
		}
	}
	return relations
}

// addNearMatches keeps those that no indexer has ruled out.
func (l *linker) addNearMatches(near []resolve.NearMatch) {
	g := l.graph
	for _, n := range near {
		unread := slices.ContainsFunc(n.Unseen, func(s *resolve.Symbol) bool { return !l.present[s.Package] })
		if (unread || !n.Checked) && !n.Interface.External() {
			g.NearMatches = append(g.NearMatches, graph.NearMatch{Type: l.key(n.Type), Interface: l.key(n.Interface)})
		}
	}
	g.NearMatches = sortedSet(g.NearMatches, func(a, b graph.NearMatch) int {
		return int(cmp.Or(a.Type-b.Type, a.Interface-b.Interface))
	})
}

// addLiteralOverrides ties each method of an object literal to the member that it fills in
// the type that is expected there. The indexer has a reference at its name.
func (l *linker) addLiteralOverrides(f *file) {
	for i := range f.parsed.Symbols {
		s := &f.parsed.Symbols[i]
		if s.Kind != graph.KindMethod || s.IsPart() || s.Holder.Kind.IsType() {
			continue
		}
		for _, o := range f.at(s.Pos) {
			if o.Definition {
				continue
			}
			if member, _ := l.target(f, o, syntax.ValueSpace); member != nil && member.Member && member.Name == s.Name {
				l.literalOverrides = append(l.literalOverrides, resolve.Relation{From: s, To: member, Kind: graph.Overrides, Direct: true})
			}
		}
	}
}

// stated returns those of the indexers' relations that syntax cannot give: what
// involves the insides of a dependency.
//
// An indexer may relate the repository to every type of every dependency. Only
// packages that it uses count, and only implementers that it names.
func (l *linker) stated() (relations []resolve.Relation) {
	used := map[string]bool{}
	for _, s := range l.externals {
		used[s.Package] = true
	}
	for i, result := range l.results {
		from := l.anyFileOf(result)
		if from == nil || result.Index == nil {
			continue
		}
		for _, pair := range result.Index.Implements {
			below, above := l.sole(from, l.indexed[i][pair[0]]), l.sole(from, l.indexed[i][pair[1]])
			switch {
			case below == nil || above == nil || below.Key == 0:
			case below.Stated && above.Stated:
				relations = append(relations, resolve.Relation{From: below, To: above, Kind: graph.Overrides, Direct: true})
			case isKotlinOverride(below, above):
				relations = append(relations, resolve.Relation{From: below, To: above, Kind: graph.Overrides, Direct: below.Name != above.Name})
			case above.External() && (!used[above.Package] || below.External()):
			case !below.Kind.IsType() && !above.Kind.IsType() && above.External():
				l.program.External(above.Package, above.Qualified, below.Kind)
				relations = append(relations, resolve.Relation{From: below, To: above, Kind: graph.Overrides, Direct: true})
			case !below.Kind.IsType() && !above.Kind.IsType() && from.Rules.StatesOverrides:
				if above.Kind != graph.KindConstructor || above.Flags&graph.Abstract != 0 { // a call of a class's own never runs another
					relations = append(relations, resolve.Relation{From: below, To: above, Kind: graph.Overrides, Direct: true})
				}
			case below.Kind.IsType() && above.Kind.IsType():
				from.NoteImplements(below, above)
			}
		}
	}
	return relations
}

// isKotlinOverride reports whether two members of the repository are a pair that syntax may miss, as it does a
// property and the getter that implements it. It finds the rest too, and which of them are direct.
func isKotlinOverride(below, above *resolve.Symbol) bool {
	return below.HasSource() && above.HasSource() && !below.Kind.IsType() && (below.File.BareAccessors || above.File.BareAccessors)
}

func (l *linker) anyFileOf(result Result) *resolve.File {
	for _, path := range result.Unit.Sources {
		if f := l.file(path); f != nil && f.parsed != nil {
			return f.parsed
		}
	}
	return nil
}

// sole returns the one symbol that a global stands for, or nil.
func (l *linker) sole(from *resolve.File, g *global) *resolve.Symbol {
	switch {
	case len(g.symbols) == 1:
		return g.symbols[0]
	case g.defined:
		return nil
	}
	return l.external(from, g)
}
