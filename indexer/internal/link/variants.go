package link

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/header"
)

// A named is a use of a dependency's symbol that says more than the symbol's id.
type named struct {
	key    graph.Key // provisional
	at     graph.Position
	naming *graph.Naming
}

// naming returns what a use of a dependency's symbol says beyond its id, or nil.
func (l *linker) naming(f *file, id syntax.ExprID, u *use) *graph.Naming {
	s := u.symbol
	if s == nil || !s.External() || !f.isOutside(s.Package) {
		return nil
	}
	var n graph.Naming
	stated := l.statedAt(f, u)
	if stated != nil {
		name := scipread.Parse(stated.name)
		if name.Namespace != s.Package && f.parsed.Rules.Dependency(name.Package, "") == s.Package {
			n.Declared = name.Namespace
		}
	}
	switch isMember := strings.Contains(s.Qualified, "."); {
	case f.parsed.Rules.Overloads:
		n.Call = l.overloadAt(f, u, stated)
	case stated == nil || !isMember:
		if n.Imported, _ = l.program.AsImported(f.parsed, id); n.Imported.Module != "" {
			n.Imported.Name = cmp.Or(n.Imported.Name, s.Qualified) // a call of a module means its default export
		}
	case f.parsed.Rules.BundlesStubs:
		n.Imported = l.program.ThroughReceiver(f.parsed, &u.site)
	}
	if n.Declared == "" && n.Imported == (graph.Import{Module: s.Package, Name: s.Qualified}) {
		n.Imported = graph.Import{}
	}
	if n == (graph.Naming{}) {
		return nil
	}
	if l.namings[n] == nil {
		l.namings[n] = &n
	}
	return l.namings[n]
}

// statedAt returns the indexer's own symbol for a use, or nil.
func (l *linker) statedAt(f *file, u *use) *global {
	for _, o := range f.at(u.site.Pos) {
		if g := l.global(f, o); g != nil && slices.Contains(g.symbols, u.symbol) {
			return g
		}
	}
	return nil
}

// overloadAt returns a [graph.Naming.Call].
func (l *linker) overloadAt(f *file, u *use, stated *global) string {
	if u.site.Use == graph.UseImport {
		return ""
	}
	if stated != nil && len(stated.signatures) > 0 && !u.symbol.Kind.IsType() {
		if o, ok := header.OverloadOf(f.Lang(), stated.signatures[0], u.symbol.Name); ok {
			return o.String()
		}
	}
	if o, ok := l.program.Given(f.parsed, &u.site); ok {
		return o.String()
	}
	return ""
}

// addVariants groups the uses of each dependency's symbol by their namings. Final has the key for each provisional one.
func (l *linker) addVariants(final []graph.Key) {
	g := l.graph
	type usage struct {
		symbol graph.Key
		at     graph.Position
	}
	namings, isNamed := map[usage]*graph.Naming{}, map[graph.Key]bool{}
	subpaths := subpaths{}
	for _, f := range l.files {
		for _, n := range f.named {
			key := final[-n.key-1]
			namings[usage{key, n.at}], isNamed[key] = n.naming, true
			if s := g.Symbol(key); strings.HasPrefix(graph.ExternalPrefix+n.naming.Imported.Module, s.Path+"/") {
				subpaths.note(s, f.Key, n.naming.Imported.Module)
			}
		}
		f.named = nil
	}
	places := map[graph.Key]map[graph.Naming][]graph.Position{}
	for i := range g.Occurrences {
		o := &g.Occurrences[i]
		s := g.Symbol(o.Symbol)
		if !s.External() || !isNamed[s.Key] && subpaths.of(s, 0) == nil {
			continue
		}
		var naming graph.Naming
		if known := namings[usage{s.Key, o.Position()}]; known != nil {
			naming = *known
		} else if o.Use == graph.UseImport {
			subpaths.note(s, o.File, "")
		} else if o.Confidence == graph.Inferred {
			naming.Imported = subpaths.importOf(s, o.File)
		}
		if places[s.Key] == nil {
			places[s.Key] = map[graph.Naming][]graph.Position{}
		}
		places[s.Key][naming] = append(places[s.Key][naming], o.Position())
	}
	for _, key := range slices.Sorted(maps.Keys(places)) {
		g.Variants = append(g.Variants, variantsOf(key, places[key])...)
	}
}

// variantsOf lists no places for the naming that has the most, and leaves it out if it is empty.
func variantsOf(symbol graph.Key, places map[graph.Naming][]graph.Position) (all []graph.Variant) {
	for naming, at := range places {
		all = append(all, graph.Variant{Symbol: symbol, Naming: naming, Places: at})
	}
	slices.SortFunc(all, func(a, b graph.Variant) int {
		return cmp.Or(len(b.Places)-len(a.Places), compareImports(a.Imported, b.Imported), cmp.Compare(a.Declared, b.Declared), cmp.Compare(a.Call, b.Call))
	})
	if all[0].Places = nil; all[0].Naming == (graph.Naming{}) {
		return all[1:]
	}
	return all
}

// subpaths has the modules inside a package from which a name is imported, so that the members of its values can be found.
type subpaths map[importedName][]string

type importedName struct {
	path, name string
	in         graph.FileKey // zero for any file
}

func outermostName(s *graph.Symbol, in graph.FileKey) importedName {
	name, _, _ := strings.Cut(s.Qualified, ".")
	return importedName{s.Path, name, in}
}

func (p subpaths) of(s *graph.Symbol, in graph.FileKey) []string { return p[outermostName(s, in)] }

// note takes "" for the package itself.
func (p subpaths) note(s *graph.Symbol, in graph.FileKey, module string) {
	for _, name := range [...]importedName{outermostName(s, in), outermostName(s, 0)} {
		if !slices.Contains(p[name], module) {
			p[name] = append(p[name], module)
		}
	}
}

// importOf returns the name of a member through the one module from which a file, or else the repository, imports its type.
func (p subpaths) importOf(s *graph.Symbol, in graph.FileKey) graph.Import {
	modules := p.of(s, in)
	if modules == nil {
		modules = p.of(s, 0)
	}
	if len(modules) != 1 || modules[0] == "" || !strings.Contains(s.Qualified, ".") {
		return graph.Import{}
	}
	return graph.Import{Module: modules[0], Name: s.Qualified}
}
