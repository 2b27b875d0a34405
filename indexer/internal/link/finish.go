package link

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// finish adds the dependencies' symbols that are used, and puts every list in
// the order that [graph.Graph] promises.
func (l *linker) finish() {
	g := l.graph
	final := l.addExternals()
	finalize := func(key *graph.Key) {
		if *key < 0 {
			*key = final[-*key-1]
		}
	}
	onAllCores(len(l.files), func(i int) {
		f := l.files[i]
		for i := range f.occurrences {
			finalize(&f.occurrences[i].Symbol)
		}
		f.occurrences = sortedSet(f.occurrences, func(a, b graph.Occurrence) int {
			return int(cmp.Or(a.Line-b.Line, a.Col-b.Col, int32(a.Symbol-b.Symbol)))
		})
	})
	total := 0
	for _, f := range l.files {
		total += len(f.occurrences)
	}
	g.Occurrences = slices.Grow(g.Occurrences, total)
	for _, f := range l.files {
		g.Occurrences, g.Unresolved = append(g.Occurrences, f.occurrences...), append(g.Unresolved, f.unresolved...)
		f.occurrences, f.unresolved = nil, nil
	}
	l.addVariants(final)
	for i := range g.Relations {
		finalize(&g.Relations[i].From)
		finalize(&g.Relations[i].To)
	}
	g.Relations = sortedSet(g.Relations, func(a, b graph.Relation) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Kind, b.Kind))
	})
	g.Declarations = sortedSet(g.Declarations, func(a, b graph.Declaration) int {
		return cmp.Or(cmp.Compare(a.Symbol, b.Symbol), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
	})
	g.Unresolved = sortedSet(g.Unresolved, func(a, b graph.Unresolved) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
	})
	l.addChains(final)
}

// sortedSet sorts a list and keeps the first of those that compare equal.
func sortedSet[T any](list []T, compare func(a, b T) int) []T {
	slices.SortStableFunc(list, compare)
	return slices.CompactFunc(list, func(a, b T) bool { return compare(a, b) == 0 })
}

// addExternals returns the final key for each provisional one.
func (l *linker) addExternals() []graph.Key {
	g := l.graph
	called := make([]bool, len(l.externals))
	for _, f := range l.files {
		for _, o := range f.occurrences {
			if o.Symbol < 0 && o.Use == graph.UseCall {
				called[-o.Symbol-1] = true
			}
		}
	}
	final := make([]graph.Key, len(l.externals))
	slices.SortFunc(l.externals, compareSymbols)
	for _, s := range l.externals {
		key, i := graph.Key(len(g.Symbols)+1), -s.Key-1
		final[i] = key
		g.Symbols = append(g.Symbols, graph.Symbol{
			Key: key, Path: graph.ExternalPrefix + s.Package, Name: s.Name, Qualified: s.Qualified,
			Kind: externalKind(s.Kind, s.Qualified, called[i]), Flags: graph.Exported, Signature: overloads(l.signatures[s]),
		})
	}
	return final
}

// overloads gives each signature of a dependency's symbol a line, the shortest first.
func overloads(signatures []string) string {
	const most = 12
	for i, text := range signatures {
		signatures[i] = syntax.AsSignature(text)
	}
	lines := sortedSet(signatures, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	if len(lines) > most {
		lines = append(lines[:most], "… and more overloads")
	}
	return strings.Join(lines, "\n")
}

// externalKind completes what an indexer or the resolver could tell of a
// dependency's symbol by how it is used.
func externalKind(kind graph.Kind, qualified string, called bool) graph.Kind {
	switch {
	case called && (kind == graph.KindField || kind == "" && strings.Contains(qualified, ".")):
		return graph.KindMethod
	case called && kind == "":
		return graph.KindFunction
	}
	return cmp.Or(kind, graph.KindVariable)
}
