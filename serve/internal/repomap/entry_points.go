package repomap

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// EntryPoints returns where programs start, those that reach most of the code first.
func (s *Survey) EntryPoints() []Landmark {
	var entries []Landmark
	for _, name := range []string{"main", "__main__.py"} {
		found, err := s.DB.SymbolsNamed(name)
		s.Check(err)
		for i := range found {
			if m := &found[i]; s.scoped[m.File] && (m.Kind == graph.KindFile || m.Kind == graph.KindFunction && m.Qualified == "main") {
				entries = append(entries, Landmark{Symbol: m})
			}
		}
	}
	entries = head(entries, 64)
	uses, reach := map[graph.FileKey][]graph.FileKey{}, map[graph.Key]int{}
	for _, d := range s.Dependencies() {
		if len(entries) > 1 && s.scoped[d.From] && s.scoped[d.To] {
			uses[d.From] = append(uses[d.From], d.To)
		}
	}
	for i, e := range entries {
		reach[e.Key], entries[i].Leads = reached(e.File, uses), s.descent(e.Key)
	}
	slices.SortStableFunc(entries, func(a, b Landmark) int { return reach[b.Key] - reach[a.Key] })
	return entries
}

func reached(from graph.FileKey, uses map[graph.FileKey][]graph.FileKey) int {
	queue, seen := []graph.FileKey{from}, map[graph.FileKey]bool{from: true}
	for i := 0; i < len(queue); i++ {
		for _, next := range uses[queue[i]] {
			if !seen[next] {
				queue, seen[next] = append(queue, next), true
			}
		}
	}
	return len(queue)
}

// descent follows, for two calls, the callee that itself names the most.
func (s *Survey) descent(from graph.Key) (chain []*graph.Symbol) {
	for range 2 {
		busy := map[graph.Key]int{}
		for _, n := range s.Outgoing(from) {
			if n.Use == graph.UseCall && !s.Symbol(n.Symbol).External() {
				busy[n.Symbol] = len(s.Outgoing(n.Symbol))
			}
		}
		if len(busy) == 0 {
			break
		}
		from = heaviest(busy)[0]
		chain = append(chain, s.Symbol(from))
	}
	return chain
}

// maxAPIFiles bounds the files that are read for the public API.
const maxAPIFiles = 64

// API returns the files through which others import the product, and what those
// offer. It orders that by how many symbols use it, tests and examples among them,
// since they use a library as its users do.
func (s *Survey) API(program bool) (files []*graph.File, api []Landmark) {
	files = s.apiFiles(program)
	offered, homes := map[graph.Key]int{}, map[graph.FileKey]int{}
	heirs := map[graph.Key][]graph.Key{} // the offered types that have a type's methods
	for _, f := range files {
		for _, symbol := range s.offers(f) {
			offered[symbol.Key] = len(s.Incoming(symbol.Key))
			for _, owner := range s.lineage(symbol) {
				heirs[owner.Key] = append(heirs[owner.Key], symbol.Key)
				homes[owner.File]++
			}
		}
	}
	methods := map[graph.Key]map[graph.Key]int{}
	for _, file := range head(heaviest(homes), 2*maxAPIFiles) {
		for _, m := range s.SymbolsIn(file) {
			if m.Kind != graph.KindMethod || m.Flags&graph.Exported == 0 || strings.HasPrefix(m.Name, "_") {
				continue
			}
			for _, heir := range heirs[m.Parent] {
				if methods[heir] == nil {
					methods[heir] = map[graph.Key]int{}
				}
				methods[heir][m.Key] = len(s.Incoming(m.Key))
			}
			if _, ok := offered[m.Parent]; ok {
				offered[m.Parent] += len(s.Incoming(m.Key))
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

// apiFiles returns the shallowest files that stand for a package. In Go that is every
// file of a package, but a program's packages serve only the program.
func (s *Survey) apiFiles(program bool) []*graph.File {
	var files []*graph.File
	for _, f := range s.Scope {
		name := strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
		open := f.Language == "go" && !strings.Contains("/"+f.Path, "/internal/") && (!program || path.Dir(f.Path) == ".")
		if open || f.Language != "go" && (name == "index" || name == "__init__" || name == "lib") {
			files = append(files, f)
		}
	}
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
	if f.Language == "go" {
		return offered
	}
	named, err := s.DB.OccurrencesWithin(f.Symbol)
	s.Check(err)
	for _, o := range named {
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
