package repomap

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// maxAPIFiles bounds the files that are read for the public API.
const maxAPIFiles = 64

// API returns the files through which others import the product, and what those
// offer. It orders that by how many symbols use it, tests and examples among them,
// since they use a library as its users do.
func (s *Survey) API(program bool) (files []*graph.File, api []Landmark) {
	files = s.apiFiles(program)
	offered, homes := map[graph.Key]int{}, map[graph.FileKey]int{}
	subtypes := map[graph.Key][]graph.Key{} // the offered types that have a type's methods
	for _, f := range files {
		for _, symbol := range s.offers(f) {
			offered[symbol.Key] = len(s.Incoming(symbol.Key))
			for _, owner := range s.lineage(symbol) {
				subtypes[owner.Key] = append(subtypes[owner.Key], symbol.Key)
				homes[owner.File]++
			}
		}
	}
	methods := map[graph.Key]map[graph.Key]int{}
	for _, file := range head(heaviest(homes), 2*maxAPIFiles) {
		for _, m := range s.SymbolsIn(file) {
			if m.Kind != graph.KindMethod || subtypes[m.Parent] == nil || m.Flags&graph.Exported == 0 || strings.HasPrefix(m.Name, "_") {
				continue
			}
			users := len(s.Incoming(m.Key))
			for _, subtype := range subtypes[m.Parent] {
				if methods[subtype] == nil {
					methods[subtype] = map[graph.Key]int{}
				}
				methods[subtype][m.Key] = users
			}
			if _, ok := offered[m.Parent]; ok {
				offered[m.Parent] += users
			}
		}
	}
	for _, key := range heaviest(offered) {
		l := Landmark{Symbol: s.Symbol(key)}
		for _, method := range heaviest(methods[key]) {
			l.Leads = append(l.Leads, s.Symbol(method))
		}
		api = append(api, l)
	}
	return files, api
}

// lineage returns a symbol and, for a class, its bases in the scope.
func (s *Survey) lineage(symbol *graph.Symbol) []*graph.Symbol {
	all := []*graph.Symbol{symbol}
	if symbol.Kind != graph.KindClass {
		return all
	}
	for _, r := range s.Above(symbol.Key) {
		if base := s.Symbol(r.To); r.Kind == graph.Extends && s.scoped[base.File] {
			all = append(all, base)
		}
	}
	return all
}

// apiFiles returns the shallowest files that stand for a package. Where a folder is
// the package, that is each of its files, but a program's packages serve only the program.
func (s *Survey) apiFiles(program bool) []*graph.File {
	files := slices.DeleteFunc(slices.Clone(s.Scope), func(f *graph.File) bool {
		if f.Lang().FolderIsPackage {
			return language.IsInternal(f.Path) || program && path.Dir(f.Path) != "."
		}
		return !lexical.Among(strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)), f.Lang().PackageFiles)
	})
	depth := func(f *graph.File) int { return strings.Count(f.Path, "/") }
	slices.SortStableFunc(files, func(a, b *graph.File) int { return cmp.Compare(depth(a), depth(b)) })
	if i := slices.IndexFunc(files, func(f *graph.File) bool { return depth(f) > depth(files[0]) }); i >= 0 {
		files = files[:i]
	}
	return head(files, maxAPIFiles)
}

// offers returns what a file exports, of its own and from other files.
func (s *Survey) offers(f *graph.File) []*graph.Symbol {
	offered := s.exports(f.Key)
	if f.Lang().FolderIsPackage {
		return offered
	}
	for _, o := range s.OccurrencesWithin(f.Symbol) {
		symbol := s.Symbol(o.Symbol)
		if o.Use != graph.UseImport || !s.scoped[symbol.File] {
			continue
		}
		switch line := s.statementOf(f, o.Line); {
		case bytes.HasPrefix(line, []byte("import ")):
		case symbol.Kind == graph.KindFile && bytes.Contains(line, []byte(" *")):
			offered = append(offered, s.exports(symbol.File)...)
		case symbol.Kind != graph.KindFile && !strings.HasPrefix(symbol.Name, "_"):
			offered = append(offered, symbol)
		}
	}
	return offered
}

func (s *Survey) exports(file graph.FileKey) []*graph.Symbol {
	return slices.DeleteFunc(s.SymbolsIn(file), func(symbol *graph.Symbol) bool {
		return symbol.Flags&graph.Exported == 0 || symbol.Qualified != symbol.Name || strings.HasPrefix(symbol.Name, "_")
	})
}

// statementOf returns the line that opens the import or export around a line.
func (s *Survey) statementOf(f *graph.File, line int32) []byte {
	for text := s.IndexedText(f.Key); line > 0 && line <= text.Count(); line-- {
		word, _, _ := bytes.Cut(bytes.TrimSpace(text.Line(line)), []byte(" "))
		if slices.Contains([]string{"import", "export", "from"}, string(word)) {
			return bytes.TrimSpace(text.Line(line))
		}
	}
	return nil
}
