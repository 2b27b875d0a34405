package python

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// Offers are all that a module imports. It means to pass on what __all__ lists, what it
// imports as "x as x" and, if it is a package, the rest too. Of other packages' names only those are kept.
func (s *steps) Offers(f *resolve.File) (all []resolve.Offer) {
	self := &f.Symbols[0]
	listed, _ := listedBy(f)
	isPackage := strings.HasPrefix(path.Base(f.Path), "__init__.")
	for _, name := range slices.Sorted(maps.Keys(f.Top)) {
		for _, id := range f.Top[name] {
			if b := &f.Bindings[id]; b.Alias && b.Decl == 0 {
				isRepeated := strings.HasSuffix(f.Text[:b.From], name+" as ")
				o := resolve.Offer{Holder: self, Name: name, Incidental: !listed[name] && !isRepeated && (!isPackage || name[0] == '_')}
				all = s.AppendOffer(all, o, f, b.Value)
			}
		}
	}
	for _, w := range f.Wildcards {
		all = s.appendWildcard(all, f, w.From)
	}
	return slices.DeleteFunc(all, func(o resolve.Offer) bool {
		isModule := o.Symbol != nil && o.Symbol.Kind == graph.KindFile
		return o.Incidental && (o.Symbol == nil || isModule) || isModule && o.Symbol.File.Place.Package == f.Place.Package+"."+o.Name
	})
}

// appendWildcard adds the names that "from module import *" binds.
func (s *steps) appendWildcard(all []resolve.Offer, f *resolve.File, module syntax.ExprID) []resolve.Offer {
	self, from := &f.Symbols[0], s.Eval(f, module)
	if from.Symbol.HasSource() {
		if listed, isWhole := listedBy(from.Symbol.File); isWhole {
			for _, name := range slices.Sorted(maps.Keys(listed)) {
				o := resolve.Offer{Holder: self, Name: name, Symbol: s.Member(from.Value, resolve.Query{From: f, Name: name}).Symbol}
				if o.Symbol != nil && o.Symbol.External() {
					o.Symbol, o.Passed = nil, graph.Import{Module: o.Symbol.Package, Name: o.Symbol.Qualified}
				}
				if o.Symbol != nil || o.Passed.Module != "" {
					all = append(all, o)
				}
			}
			return all
		}
	}
	return s.AppendOffer(all, resolve.Offer{Holder: self, Name: graph.ExportAll}, f, module)
}

// listedBy returns the names in a module's __all__, and whether it has one that holds no others.
func listedBy(f *resolve.File) (listed map[string]bool, isWhole bool) {
	listed = map[string]bool{}
	for _, o := range f.Offers {
		listed[o.Name] = true
	}
	return listed, len(listed) > 0 && !listed[graph.ExportAll]
}
