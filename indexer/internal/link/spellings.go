package link

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unsafe"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/position"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/spelling"
	"example.com/codegraph/internal/text"
)

// mostSearched is the size of the largest file that is searched for names, though it is too large to keep.
const mostSearched = 64 << 20

// addSpellings records each place that may mean a symbol and has no occurrence.
// It comes last, since it looks for the names of the dependencies' symbols too.
func (l *linker) addSpellings(ctx context.Context, tree *repo.Tree) error {
	names := l.names()
	found := make([][]graph.Spelling, len(l.files))
	onAllCores(len(l.files), func(i int) {
		if f := l.files[i]; ctx.Err() == nil && f.Tier == graph.TierOmitted {
			found[i] = f.spellingsOfOmitted(names, tree)
		} else if ctx.Err() == nil {
			found[i] = l.spellingsOf(f, names)
		}
	})
	l.graph.Spellings = byName(found)
	return ctx.Err()
}

// byName joins the files' spellings, and keeps the order of those of one name.
// It sorts only the names, of which there are far fewer.
func byName(found [][]graph.Spelling) (all []graph.Spelling) {
	next, total := map[string]int{}, 0 // first how many each name has
	for _, list := range found {
		for i := range list {
			next[list[i].Name]++
		}
	}
	for _, name := range slices.Sorted(maps.Keys(next)) {
		next[name], total = total, total+next[name]
	}
	all = slices.Grow(all, total)[:total]
	for _, list := range found {
		for _, s := range list {
			all[next[s.Name]] = s
			next[s.Name]++
		}
	}
	return all
}

func (l *linker) names() *spelling.Names {
	g, names := l.graph, spelling.NewNames()
	users := map[graph.Key]graph.FileKey{} // of each dependency's symbol, the first
	for i := range g.Occurrences {
		if o := &g.Occurrences[i]; g.Symbol(o.Symbol).External() && users[o.Symbol] == 0 {
			users[o.Symbol] = o.File
		}
	}
	for i := range g.Symbols {
		s, parent := &g.Symbols[i], new(graph.Symbol)
		if s.Parent != 0 {
			parent = g.Symbol(s.Parent)
		}
		if home := cmp.Or(s.File, users[s.Key]); s.Kind == graph.KindFile {
			names.AddFile(g.File(home), l.files[home-1].defaultExport())
		} else if home != 0 {
			names.Add(s, parent, g.File(home))
		}
	}
	l.each(func(f *file) { l.addAliases(names, f) })
	for module := range l.outside {
		if !l.NoStrings {
			names.AddOutside(module)
		}
	}
	return names
}

// givenName finds the name that an annotation gives a class in templates.
var givenName = lazyregexp.New(`\b(?:selector|name): *["']\[?([\w-]+)`)

// addAliases adds the other names under which a file offers symbols.
func (l *linker) addAliases(names *spelling.Names, f *file) {
	add := func(alias string, value syntax.ExprID) {
		if !f.parsed.Exprs[value].IsSite() || alias == syntax.DefaultExport {
			return
		}
		if s := l.program.Resolve(f.parsed, value).Symbol; s != nil && !s.External() {
			names.AddAlias(alias, s.Name)
		}
	}
	for _, alias := range slices.Sorted(maps.Keys(f.parsed.Exports)) {
		for _, value := range f.parsed.Exports[alias] {
			add(alias, value)
		}
	}
	if path.Base(f.Path) == f.Lang().Loading.FolderFile {
		for _, alias := range slices.Sorted(maps.Keys(f.parsed.Top)) {
			add(alias, f.parsed.Bindings[f.parsed.Top[alias][0]].Value)
		}
	}
	for i := 0; i < len(f.parsed.Decls) && f.Lang().InPages; i++ {
		if d := &f.parsed.Decls[i]; d.Kind.IsType() && d.Flags&graph.Decorated != 0 {
			if given := givenName().FindStringSubmatch(f.parsed.Text[d.Start:d.Pos]); given != nil {
				names.AddAlias(given[1], d.Name)
			}
		}
	}
}

// defaultExport returns the name of the symbol that a module exports as a whole, or "".
func (f *file) defaultExport() string {
	if f.parsed == nil {
		return ""
	}
	for _, id := range slices.Concat(f.parsed.Exports[syntax.DefaultExport], f.parsed.Exports[syntax.WholeExport]) {
		switch e := &f.parsed.Exprs[id]; {
		case e.Op == syntax.Declared:
			return f.parsed.Decls[e.X].Name
		case e.Op == syntax.Name && f.parsed.Bindings[e.X].Decl != 0:
			return f.parsed.NameOf(e)
		}
	}
	return ""
}

// spellingsOf returns those of a file that has text, in order.
func (l *linker) spellingsOf(f *file, names *spelling.Names) []graph.Spelling {
	s := names.NewScanner(f.File, unsafe.String(unsafe.SliceData(f.Text), len(f.Text)))
	switch {
	case f.Cause == graph.Minified: // its short names are made up
		s.Settings()
	case f.parsed == nil:
		s.Whole()
		s.Found = f.withoutSettled(s.Found)
	case f.parsed.Rules == &documentRules:
		s.Whole()
	default:
		for _, p := range slices.Concat(f.parsed.Passages, f.unknown) {
			s.Passage(p)
		}
		s.Found = slices.Concat(f.withoutSettled(s.Found), f.madeNames, f.storeMethods(), l.outsideWords(f))
		f.scanLazyImports(s)
		for _, w := range f.open {
			s.Word(int(w.pos), int(w.end), f.formInPlace(w))
		}
	}
	return append(f.placed(s.Found, f.Text), f.echoes...)
}

// scanLazyImports finds the default exports that import("…") gives to whoever awaits it. The files themselves have uses.
func (f *file) scanLazyImports(s *spelling.Scanner) {
	before := len(s.Found)
	for _, at := range f.settled {
		if strings.HasSuffix(strings.TrimRight(f.parsed.Text[:at.pos], "\"'`"), "import(") {
			s.Paths(int(at.pos), int(at.end))
		}
	}
	exports := slices.DeleteFunc(s.Found[before:], func(at spelling.Found) bool { return at.Form == graph.FormPath })
	s.Found = s.Found[:before+len(exports)]
}

// withoutSettled drops what was found in a passage but is code, such as an interpolated
// name or the path of an import, and has been judged as that.
func (f *file) withoutSettled(found []spelling.Found) []spelling.Found {
	if len(found) == 0 || f.parsed == nil && f.settled == nil {
		return found
	}
	settled := make([]bool, len(f.Text)+1)
	for _, span := range f.settled {
		for at := span.pos; at < span.end; at++ {
			settled[at] = true
		}
	}
	if f.parsed != nil {
		for i := range f.parsed.Exprs {
			if e := &f.parsed.Exprs[i]; e.IsSite() && e.Op != syntax.Import {
				settled[e.Pos] = true
			}
		}
		for _, d := range f.parsed.Decls[1:] {
			settled[d.Pos] = settled[d.Pos] || !d.Unwritten
		}
	}
	return slices.DeleteFunc(found, func(s spelling.Found) bool { return settled[s.Pos] })
}

// placed gives each its line, its column and the symbol around it.
func (f *file) placed(found []spelling.Found, source []byte) []graph.Spelling {
	if len(found) == 0 {
		return nil
	}
	found = sortedSet(found, func(a, b spelling.Found) int {
		return cmp.Or(cmp.Compare(a.Pos, b.Pos), strings.Compare(a.Name, b.Name), cmp.Compare(a.Form, b.Form))
	})
	table, within := position.New(source), func(int32) graph.Key { return f.Symbol }
	if f.parsed != nil {
		within = f.symbolAround()
	}
	all := make([]graph.Spelling, len(found))
	for i, s := range found {
		all[i] = graph.Spelling{Name: s.Name, File: f.Key, Within: within(s.Pos), Form: s.Form, Derived: s.Derived}
		all[i].Line, all[i].Col = table.Place(s.Pos)
	}
	return all
}

// spellingsOfOmitted searches a file that is too large to keep. Code that cannot be read may spell anything.
func (f *file) spellingsOfOmitted(names *spelling.Names, tree *repo.Tree) []graph.Spelling {
	origin := spelling.OriginOf(f.File, "")
	if origin.Medium == language.Document {
		return nil
	}
	if source := f.readLarge(tree); source != nil {
		s := names.NewScanner(f.File, string(source))
		s.Whole()
		// So large a file with keys is data, and would have them by the thousand.
		return f.placed(slices.DeleteFunc(s.Found, func(at spelling.Found) bool { return at.Form == graph.FormSettingKey }), source)
	}
	if !origin.IsCode() {
		return nil
	}
	return []graph.Spelling{{Name: spelling.UnreadName(origin.Language.Family), File: f.Key, Line: 1, Col: 1, Within: f.Symbol, Form: graph.FormUnread}}
}

// readLarge returns the text of a file that is over the size limit, or nil.
func (f *file) readLarge(tree *repo.Tree) []byte {
	if f.Cause != graph.TooLarge || tree.File(f.Path).Size > mostSearched {
		return nil
	}
	data, err := fs.ReadFile(tree.Disk(), f.Path)
	if err != nil {
		return nil
	}
	source, _ := text.Decode(data)
	return source
}
