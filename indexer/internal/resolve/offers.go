package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/header"
)

// An Offer is a [graph.Export] before its symbols have keys.
type Offer struct {
	Holder, Symbol *Symbol
	Name           string
	Passed         graph.Import
	Incidental     bool
}

// EntryModules know under which names other packages import the repository's files.
type EntryModules interface {
	// Entries returns the paths of the files that each name leads to.
	Entries() map[string][]string
}

// Entries returns those of all languages: see [EntryModules].
func (p *Program) Entries() map[string][]string {
	all := map[string][]string{}
	for _, l := range p.languages {
		if modules, ok := l.modules.(EntryModules); ok {
			maps.Copy(all, modules.Entries())
		}
	}
	return all
}

// Offers follow the file's statements of export, or else its [syntax.Offer]s.
func (l *Language) Offers(f *File) (all []Offer) {
	self := &f.Symbols[0]
	for _, o := range f.Offers {
		all = l.AppendOffer(all, Offer{Holder: cmp.Or(l.Eval(f, o.At).Value.moduleSymbol(), f.Symbol(o.In)), Name: o.Name}, f, o.Value)
	}
	for _, namespace := range f.Namespaces { // a second name for the file, as Java has for one of Kotlin
		if name, ok := strings.CutPrefix(namespace.Name, f.Package+"."); ok && f.Package != "" {
			all = append(all, Offer{Holder: self, Name: name, Symbol: self})
		}
	}
	if f.Exports == nil {
		return all
	}
	for _, name := range slices.Sorted(maps.Keys(f.Exports)) {
		for _, id := range f.Exports[name] {
			all = l.AppendOffer(all, Offer{Holder: self, Name: name}, f, id)
		}
	}
	for _, w := range f.Wildcards {
		if w.Passed {
			all = l.AppendOffer(all, Offer{Holder: self, Name: graph.ExportAll}, f, w.From)
		}
	}
	renamed := map[*Symbol]bool{}
	for _, o := range all {
		renamed[o.Symbol] = renamed[o.Symbol] || o.Symbol != nil && o.Name != o.Symbol.Name
	}
	return slices.DeleteFunc(all, func(o Offer) bool { return o.Symbol != nil && o.Symbol.Holder == self && !renamed[o.Symbol] })
}

// AppendOffer completes an offer with what an expression denotes, as a type and as a value. It adds none if that is not known.
func (p *Program) AppendOffer(all []Offer, o Offer, f *File, id syntax.ExprID) []Offer {
	if imported, ok := p.AsImported(f, id); ok {
		o.Passed = imported
		return append(all, o)
	}
	for _, space := range [...]syntax.Space{syntax.ValueSpace, syntax.TypeSpace} {
		m := p.passedOn(f, id, Query{From: f, Space: space})
		one := o
		switch s := cmp.Or(m.Symbol, m.Value.moduleSymbol()); {
		case s == nil:
			continue
		case s.External():
			one.Passed = graph.Import{Module: s.Package, Name: s.Qualified}
		default:
			one.Symbol = s
		}
		if len(all) == 0 || all[len(all)-1] != one {
			all = append(all, one)
		}
	}
	return all
}

// AsImported returns the name by which an expression reaches into a dependency, if it is a path from one of the file's imports.
func (p *Program) AsImported(f *File, id syntax.ExprID) (graph.Import, bool) {
	var names []string
	for range maxDepth {
		switch e := &f.Exprs[id]; {
		case e.Op == syntax.Member:
			names, id = append(names, f.NameOf(e)), e.X
		case e.Op == syntax.Default:
			names, id = append(names, syntax.DefaultExport), e.X
		case e.Op == syntax.Same:
			id = e.X
		case e.Op == syntax.Name && e.X != 0 && f.Bindings[e.X].Alias:
			id = f.Bindings[e.X].Value
		case e.Op == syntax.Name && e.X == 0, e.Op == syntax.Import:
			return p.Eval(f, id).Value.imported(names)
		case f.Exports != nil && names != nil: // the resolver takes an instance of a default export for its module
			return p.Eval(f, id).Value.imported(append(names, syntax.DefaultExport))
		default:
			return graph.Import{}, false
		}
	}
	return graph.Import{}, false
}

// imported names a path from a dependency's module, given its parts from last to first.
func (v Value) imported(names []string) (graph.Import, bool) {
	pkg := v.moduleSymbol()
	if pkg == nil || !pkg.External() {
		return graph.Import{}, false
	}
	module := pkg.Package
	if written, _, _ := strings.Cut(v.module.name, "?"); strings.HasPrefix(written, module+"/") {
		module = written
	}
	slices.Reverse(names)
	return graph.Import{Module: module, Name: strings.Join(names, ".")}, true
}

// moduleSymbol returns the symbol that stands for a value that is a module, or nil.
func (v Value) moduleSymbol() *Symbol {
	if v.Kind != Imported {
		return nil
	}
	return v.module.symbol
}

// ThroughReceiver names a member by the dependency's type that its receiver has, or that is the only one above the receiver's class.
func (p *Program) ThroughReceiver(f *File, site *syntax.Expr) graph.Import {
	if site.Op != syntax.Member {
		return graph.Import{}
	}
	s := p.Eval(f, site.X).Value.Symbol
	for depth := 0; s.HasSource() && len(p.Bases(s)) == 1 && depth < maxDepth; depth++ {
		s = p.Bases(s)[0].Symbol
	}
	if s == nil || !s.External() || !s.Kind.IsType() {
		return graph.Import{}
	}
	return graph.Import{Module: s.Package, Name: s.Qualified + "." + f.NameOf(site)}
}

// IsDefaultImport reports whether a name stands for the default export of a dependency's main module.
// The resolver takes it for the module itself.
func (p *Program) IsDefaultImport(f *File, id syntax.ExprID, meant *Symbol) bool {
	if meant == nil || meant.Kind != graph.KindPackage {
		return false
	}
	imported, _ := p.AsImported(f, id)
	return imported == graph.Import{Module: meant.Package, Name: graph.ExportDefault}
}

// Given returns the types of the arguments at a site, and whether their number is known.
func (p *Program) Given(f *File, site *syntax.Expr) (header.Overload, bool) {
	values, ok := p.arguments(QueryAt(f, site))
	o := header.Overload{Given: true, Types: make([]string, len(values))}
	for i, v := range values {
		switch {
		case v.Kind == List && v.Symbol == nil && !f.BareAccessors: // in Kotlin, listOf gives the same
			o.Types[i] = header.ArrayType
		case v.Kind != Instance || v.Symbol.Kind == graph.KindMethod:
		case v.Symbol.HasSource() && v.Symbol.Kind == graph.KindClass && v.Symbol.BaseExprs == nil: // to a dependency it is no more
			o.Types[i] = header.Erase(f.Rules.Root)
		default:
			o.Types[i] = header.Erase(v.Symbol.Name)
		}
	}
	return o, ok
}
