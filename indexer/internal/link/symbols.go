package link

import (
	"cmp"
	"path"
	"slices"

	"example.com/codegraph/indexer/internal/position"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// addSymbols gives keys to each file and its declarations, in source order.
func (l *linker) addSymbols() {
	count := len(l.files)
	l.each(func(f *file) { count += len(f.parsed.Decls) - 1 })
	l.graph.Symbols = make([]graph.Symbol, 0, count+count/8) // with room for those of dependencies
	for _, f := range l.files {
		l.addSymbolsOf(f)
	}
}

func (l *linker) addSymbolsOf(f *file) {
	g := l.graph
	f.Symbol = graph.Key(len(g.Symbols) + 1)
	g.Symbols = append(g.Symbols, graph.Symbol{
		Key: f.Symbol, File: f.Key, Path: f.Path, Name: path.Base(f.Path), Kind: graph.KindFile,
		Span: graph.Span{Line: 1, Col: 1, StartLine: 1, EndLine: int32(max(f.Lines, 1))},
	})
	if f.parsed == nil {
		return
	}
	f.parsed.Symbols[0].Key, g.Symbol(f.Symbol).Doc = f.Symbol, f.parsed.Decls[0].Doc
	table := position.New(f.Text)
	namesakes := map[string][]graph.Key{}
	f.defined = l.definitions(f)
	for _, id := range f.declsInOrder() {
		s := &f.parsed.Symbols[id]
		if s.IsPart() || f.defined[s] != nil {
			continue
		}
		s.Key = graph.Key(len(g.Symbols) + 1)
		g.Symbols = append(g.Symbols, graph.Symbol{
			Key: s.Key, File: f.Key, Path: f.Path, Name: s.Name, Qualified: s.Qualified, Kind: s.Kind, Flags: s.Flags,
			Span: span(table, s.Decl), Signature: s.Signature, Doc: s.Doc,
		})
		namesakes[s.Qualified] = append(namesakes[s.Qualified], s.Key)
		l.declared[s.Name] = l.declared[s.Name] || s.Kind != graph.KindSection
	}
	for _, keys := range namesakes {
		for i := 0; i < len(keys) && len(keys) > 1; i++ {
			g.Symbol(keys[i]).Namesake = i + 1
		}
	}
}

// definitions pairs the symbols of a stub file with those of the code that it describes.
func (l *linker) definitions(stub *file) map[*resolve.Symbol]*resolve.Symbol {
	describes := stub.parsed.Rules.Describes
	if describes == nil {
		return nil
	}
	for _, path := range describes(stub.Path) {
		code := l.file(path)
		if code == nil || code.parsed == nil {
			continue
		}
		byName, pairs := map[string]*resolve.Symbol{}, map[*resolve.Symbol]*resolve.Symbol{}
		for id := range code.parsed.Decls[1:] {
			s := code.parsed.Symbol(syntax.DeclID(id + 1))
			byName[s.Qualified] = s
		}
		for id := range stub.parsed.Decls[1:] {
			if s := stub.parsed.Symbol(syntax.DeclID(id + 1)); s.InSpace(syntax.ValueSpace) && byName[s.Qualified] != nil {
				pairs[s] = byName[s.Qualified]
			}
		}
		return pairs
	}
	return nil
}

// addDeclarations records the places that declare a symbol which stands elsewhere.
func (l *linker) addDeclarations(f *file) {
	table := position.New(f.Text)
	for i := range f.parsed.Decls {
		d, s := &f.parsed.Decls[i], f.parsed.Symbol(syntax.DeclID(i))
		if definition := f.defined[s]; definition != nil {
			s.Key = definition.Key
		} else if !f.parsed.Symbols[i].IsPart() {
			continue
		}
		whole := l.graph.Symbol(s.Key)
		whole.Doc = cmp.Or(whole.Doc, d.Doc)
		l.graph.Declarations = append(l.graph.Declarations, graph.Declaration{Symbol: s.Key, File: f.Key, Span: span(table, d)})
	}
}

// declsInOrder lists a file's declarations, without the file itself, by the places of their names.
func (f *file) declsInOrder() []syntax.DeclID {
	decls := f.parsed.Decls
	ids := make([]syntax.DeclID, len(decls)-1)
	for i := range ids {
		ids[i] = syntax.DeclID(i + 1)
	}
	slices.SortStableFunc(ids, func(a, b syntax.DeclID) int { return cmp.Compare(decls[a].Pos, decls[b].Pos) })
	return ids
}

func span(table *position.Table, d *syntax.Decl) (s graph.Span) {
	s.Line, s.Col = table.Place(d.Pos)
	s.StartLine, s.EndLine = table.Line(d.Start), table.Line(max(d.End-1, d.Pos))
	return s
}

// setParents waits until every file has keys: a method's type can be in another.
func (l *linker) setParents(f *file) {
	for i := 1; i < len(f.parsed.Symbols); i++ {
		if s := &f.parsed.Symbols[i]; !s.IsPart() && f.defined[s] == nil {
			l.graph.Symbol(s.Key).Parent = s.Holder.Key
		}
	}
}

// key returns a symbol's key. That of a dependency's is provisional, and
// negative, until [linker.finish] has sorted those that are used.
func (l *linker) key(s *resolve.Symbol) graph.Key {
	if s.Key == 0 {
		l.externals = append(l.externals, s)
		s.Key = graph.Key(-len(l.externals))
	}
	return s.Key
}
