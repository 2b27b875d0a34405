package scipread

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scip-code/scip/bindings/go/scip"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// A Definition is what an indexer says of a declaration, for a file that cg cannot parse.
type Definition struct {
	Start, End int32 // of its name
	From, To   int32 // of all of it; both zero if the indexer does not say
	Kind       graph.Kind
	Owner      string // the names around its own, joined by "."
	Doc        string
}

// definitions leaves out parameters, local variables and packages.
func definitions(d *scip.Document, found []placed) (all []Definition) {
	infos := make(map[string]*scip.SymbolInformation, len(d.Symbols))
	for _, info := range d.Symbols {
		infos[info.Symbol] = info
	}
	for _, p := range found {
		if !p.defines() || p.start == p.end {
			continue
		}
		name, info := Parse(p.Symbol), infos[p.Symbol]
		kind := kindOf(info.GetKind())
		switch {
		case IsLocal(p.Symbol) && (kind.Callable() || kind.IsType()):
		case name.Kind == "" || name.Kind == graph.KindPackage:
			continue
		case slices.Contains([]string{"<init>", "<constructor>", ".ctor"}, name.Last()):
			kind = graph.KindConstructor
		}
		all = append(all, Definition{
			Start: p.start, End: p.end, From: p.from, To: p.to, Kind: cmp.Or(kind, name.Kind),
			Owner: strings.Join(name.Parts[:max(len(name.Parts)-1, 0)], "."), Doc: prose(info.GetDocumentation()),
		})
	}
	return all
}

// sortDefinitions keeps one for each name in the text: a type's, where its
// constructor or companion shares the name.
func sortDefinitions(all []Definition) []Definition {
	rank := func(d Definition) string { return string(either(d.Kind.IsType(), "", "~") + d.Kind) }
	slices.SortFunc(all, func(a, b Definition) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Owner, b.Owner), cmp.Compare(b.Doc, a.Doc))
	})
	return slices.CompactFunc(all, func(a, b Definition) bool { return a.Start == b.Start })
}

// prose drops the signatures that indexers put among the docs, as blocks of code.
func prose(docs []string) string {
	docs = slices.DeleteFunc(slices.Clone(docs), func(doc string) bool { return strings.HasPrefix(doc, "```") })
	return strings.TrimSpace(strings.Join(docs, "\n\n"))
}

// kindOf gives "" where the symbol's own form tells as much.
func kindOf(kind scip.SymbolInformation_Kind) graph.Kind {
	for _, group := range []struct {
		kind  graph.Kind
		names string
	}{
		{graph.KindClass, "Class Object SingletonClass PackageObject Contract Instance Extension"},
		{graph.KindStruct, "Struct Union Message"},
		{graph.KindInterface, "Interface Trait Protocol Mixin TypeClass Concept"},
		{graph.KindEnum, "Enum"},
		{graph.KindModule, "Module Namespace Library"},
		{graph.KindFunction, "Function Macro Predicate"},
		{graph.KindMethod, "Method AbstractMethod MethodAlias MethodSpecification ProtocolMethod PureVirtualMethod" +
			" SingletonMethod StaticMethod TraitMethod TypeClassMethod"},
		{graph.KindConstructor, "Constructor"},
		{graph.KindProperty, "Property StaticProperty Accessor Getter Setter"},
		{graph.KindField, "Field StaticField StaticDataMember"},
		{graph.KindConstant, "Constant EnumMember"},
	} {
		if lexical.Among(kind.String(), group.names) {
			return group.kind
		}
	}
	return ""
}
