package link

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A global is a SCIP symbol, and what it stands for. Units share it by name.
//
// An index and the syntax pass have only offsets in common:
//
//	                    index                      syntax
//	a.go  func Open()   defines a/Open(). at 5     declares a function at 5
//	b.go  f := Open()   refers to a/Open(). at 5   has a called name at 5
//
// [linker.bindDefinitions] finds both rows of a.go at one offset, so a/Open(). stands
// for that declaration. Once all files are bound, [linker.bindReferences] does the
// same in b.go, whose call then has that target. A global that no file defines is
// a dependency's.
type global struct {
	name       string
	symbols    []*resolve.Symbol // several where the indexer lets namesakes collide
	embedded   *embedding
	signatures []string // as the indexers wrote them
	defined    bool     // somewhere in the repository, if only as a parameter or the like
	mixed      bool     // see [scipread.Occurrence.Mixed]
	lookedUp   bool     // symbols holds its dependency's symbol, if it has one
}

// An embedding is a field that bears the name of its type, and so stands for it.
type embedding struct {
	in   *resolve.File
	site syntax.ExprID
}

func (l *linker) indexGlobals() {
	l.indexed = make([][]*global, len(l.results))
	byName := map[string]*global{}
	for i, result := range l.results {
		if result.Index == nil {
			continue
		}
		l.indexed[i] = make([]*global, len(result.Index.Symbols))
		for j, name := range result.Index.Symbols {
			if scipread.IsLocal(name) {
				continue
			}
			l.indexed[i][j] = byName[name]
			if l.indexed[i][j] == nil {
				l.indexed[i][j] = &global{name: name}
				byName[name] = l.indexed[i][j]
			}
		}
		for _, signature := range result.Index.Signatures {
			if g := l.indexed[i][signature.Symbol]; g != nil {
				g.signatures = append(g.signatures, signature.Text)
			}
		}
	}
}

// global returns an occurrence's symbol, or nil if it is a local one.
func (l *linker) global(f *file, o scipread.Occurrence) *global { return l.indexed[f.Unit-1][o.Symbol] }

// at returns the indexer's occurrences that start at an offset.
func (f *file) at(offset int32) []scipread.Occurrence {
	if f.document == nil {
		return nil
	}
	all := f.document.Occurrences
	from := sort.Search(len(all), func(i int) bool { return all[i].Start >= offset })
	to := from
	for to < len(all) && all[to].Start == offset {
		to++
	}
	return all[from:to]
}

// bindDefinitions ties SCIP symbols to the declarations at their definitions.
func (l *linker) bindDefinitions(f *file) {
	if f.document == nil {
		return
	}
	f.locals = map[int32]*resolve.Symbol{}
	for _, o := range f.document.Occurrences {
		if g := l.global(f, o); g != nil && o.Definition {
			g.defined, g.mixed = true, g.mixed || o.Mixed
		}
	}
	for i := 1; i < len(f.parsed.Decls); i++ {
		s := f.parsed.Symbol(syntax.DeclID(i))
		if f.parsed.Rules.Labeled && len(f.at(s.Pos)) == 0 {
			l.inactive[s.Qualified] = true
		}
		for _, o := range f.at(f.parsed.Decls[i].Pos) {
			switch g := l.global(f, o); {
			case !o.Definition || o.End == o.Start && !f.parsed.Decls[i].Unwritten || s.Kind == graph.KindTest:
			case g == nil:
				f.locals[o.Symbol] = s
			case strings.HasSuffix(g.name, "/") && s.Kind != graph.KindModule: // the file's module, defined at its start
			case !slices.Contains(g.symbols, s):
				g.symbols, s.Stated = append(g.symbols, s), f.complete
			}
		}
	}
	for id := range f.parsed.Exprs {
		if e := &f.parsed.Exprs[id]; e.Flags&syntax.Embedded != 0 {
			for _, o := range f.at(e.Pos) {
				if g := l.global(f, o); g != nil && o.Definition {
					g.embedded = &embedding{f.parsed, syntax.ExprID(id)}
				}
			}
		}
	}
}

// bindReferences gives the resolver the indexer's target for each site.
func (l *linker) bindReferences(f *file) {
	if f.document == nil {
		return
	}
	l.markMixed(f)
	var buffer []*resolve.Symbol
	for id := range f.parsed.Exprs {
		if e := &f.parsed.Exprs[id]; e.IsSite() && e.Op != syntax.Import && e.Op != syntax.Request && !f.isKeyword(e) {
			buffer, _ = l.targets(f, e, buffer[:0])
			if len(buffer) > 0 {
				l.program.SetPrecise(f.parsed, syntax.ExprID(id), buffer[0])
			}
		}
	}
	f.parsed.SpillPrecise(l.store)
}

// targets appends the symbols that the indexer gave a site. There can be several,
// as for a member of a union. It also reports whether the indexer knew the name
// as something that is no symbol.
func (l *linker) targets(f *file, e *syntax.Expr, found []*resolve.Symbol) (_ []*resolve.Symbol, local bool) {
	if f.isShorthandProp(e) {
		return found, false
	}
	start, end := e.Pos, e.End
	if e.Flags&syntax.Quoted != 0 {
		start, end = start-1, end+1
	}
	for _, o := range f.at(start) {
		if o.End != end {
			continue
		}
		s, isLocal := l.target(f, o, e.Space())
		local = local || isLocal
		if s != nil && !o.Definition && !slices.Contains(found, s) {
			found = append(found, s)
		}
	}
	inSpace := func(s *resolve.Symbol) bool { return s.InSpace(e.Space()) }
	if len(found) > 1 && slices.ContainsFunc(found, inSpace) {
		found = slices.DeleteFunc(found, func(s *resolve.Symbol) bool { return !inSpace(s) })
	}
	// An interface that adds to a dependency's class, as to Date, is not what a call makes.
	isMerged := func(s *resolve.Symbol) bool { return !s.External() && s.Kind == graph.KindInterface }
	if e.Use == graph.UseCall && slices.ContainsFunc(found, (*resolve.Symbol).External) {
		found = slices.DeleteFunc(found, isMerged)
	}
	// The order of SCIP's names is no part of the result.
	slices.SortFunc(found, compareSymbols)
	if f.parsed.Rules.Labeled {
		found = f.fitLabels(e, found)
	}
	return found, local
}

func compareSymbols(a, b *resolve.Symbol) int {
	if a.External() || b.External() {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Qualified, b.Qualified))
	}
	return cmp.Or(cmp.Compare(a.File.Path, b.File.Path), cmp.Compare(a.Pos, b.Pos))
}

func (l *linker) target(f *file, o scipread.Occurrence, space syntax.Space) (_ *resolve.Symbol, local bool) {
	g := l.global(f, o)
	switch {
	case g == nil:
		return f.locals[o.Symbol], f.locals[o.Symbol] == nil
	case len(g.symbols) > 1:
		if left := resolve.Narrow(f.parsed, resolve.Preferring(g.symbols, isInCode), space); len(left) == 1 {
			return left[0], false
		}
		return nil, false
	case len(g.symbols) == 1:
		return g.symbols[0], false
	case g.embedded != nil:
		return l.program.Resolve(g.embedded.in, g.embedded.site).Symbol, true
	case g.defined:
		return nil, true
	}
	return l.external(f.parsed, g), false
}

// isInCode reports whether a symbol lies elsewhere than in a stub file.
func isInCode(s *resolve.Symbol) bool {
	return s.File == nil || s.File.Rules.Describes == nil || len(s.File.Rules.Describes(s.File.Path)) == 0
}

// external returns what a global with no definition stands for: a dependency's
// symbol, or one in a file of the repository that no indexer covered. A
// parameter and the like give nil.
func (l *linker) external(from *resolve.File, g *global) *resolve.Symbol {
	if g.lookedUp {
		return nil
	}
	g.lookedUp = true
	name := scipread.Parse(g.name)
	if name.Kind == "" || name.Kind == graph.KindPackage {
		return nil
	}
	pkg := from.Rules.Dependency(name.Package, name.Namespace)
	if pkg == "" {
		return nil
	}
	s, inRepository := l.program.Lookup(from, pkg, name.Parts)
	if name.Origin != scipread.Unsaid { // a repository can add to a library's namespace, and the compiler to the repository's types
		inRepository = name.Origin == scipread.Source
	}
	if !inRepository {
		s, l.present[pkg] = l.program.External(pkg, strings.Join(name.Parts, "."), name.Kind), true
		l.signatures[s] = append(l.signatures[s], g.signatures...)
	}
	if s != nil {
		g.symbols = []*resolve.Symbol{s}
	}
	return s
}
