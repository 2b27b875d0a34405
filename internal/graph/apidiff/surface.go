package apidiff

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/header"
	"example.com/codegraph/internal/language/lexical"
)

// A standing says whether a name is meant for the users of a package. The numbers rise as that gets less so.
type standing uint8

const (
	public   standing = iota
	doubtful          // the graph cannot tell
	private           // the language lets them write it all the same
	hidden            // they cannot write it
)

// An offer is what one name of a module stands for.
type offer struct {
	name     string // with its module, as users write it
	standing standing
	module   *graph.Symbol   // a file or an inline module
	symbols  []*graph.Symbol // none if it is a dependency's
}

// A nameKey tells a name from those of other languages.
type nameKey struct{ family, name string }

// A surface is all names of a version.
type surface struct {
	*Version
	offers map[nameKey]*offer
	open   map[nameKey]bool // the modules that may have any name
	paths  map[string]*file
}

// surfaceOf lists the names. Where either version lacks the exports, both go by their declarations alone.
func surfaceOf(v *Version, byExports bool) *surface {
	plain := *v
	if !byExports {
		plain.exports = nil
	}
	s := &surface{Version: &plain, offers: map[nameKey]*offer{}, open: map[nameKey]bool{}, paths: map[string]*file{}}
	entered := map[string]standing{}
	files := slices.SortedFunc(maps.Values(v.files), func(a, b *file) int { return cmp.Compare(a.Path, b.Path) })
	for _, f := range files {
		s.paths[f.Path] = f
	}
	for _, e := range s.exports[0] {
		if entry := s.symbols[e.Symbol]; entry != nil {
			s.addModule(e.Name, entry, public, nil)
			entered[s.rootOf(s.files[entry.File])] = private
		}
	}
	for _, f := range files {
		name := f.Package
		var level standing
		switch f.Lang().Visibility {
		case language.ByCapital:
			level = s.standingByCapital(f)
		case language.ByUnderscore:
			level = s.standingByUnderscore(f)
		case language.ByCrate:
			level = s.standingInCrate(f)
		case language.ByManifest:
			name, level = strings.TrimSuffix(f.Path, path.Ext(f.Path)), cmp.Or(entered[s.rootOf(f)], doubtful)
		default:
			level = standingByModifier(f)
		}
		s.addModule(name, s.symbols[f.Symbol], level, nil)
	}
	v.check(s.err)
	return s
}

// rootOf returns the folder of the innermost package that the repository provides around a file, or "".
func (v *Version) rootOf(f *file) (root string) {
	for _, p := range v.provided(f) {
		if (p.Root == "." || strings.HasPrefix(f.Path, p.Root+"/")) && len(p.Root) >= len(root) {
			root = p.Root
		}
	}
	return root
}

func (v *Version) provided(f *file) []graph.Package {
	if v.packages == nil {
		return nil
	}
	return where(v.packages.Provided, func(p graph.Package) bool { return p.Ecosystem == f.Ecosystem() })
}

func standingByModifier(f *file) standing {
	switch {
	case f.Ecosystem() == "":
		return doubtful
	case f.Lang().IsScript(f.Path):
		return hidden
	case strings.Contains(f.Package+".", ".internal."):
		return private
	}
	return public
}

func (s *surface) standingByCapital(f *file) standing {
	isMain := func(m *graph.Symbol) bool { return m.Name == "main" && m.Kind == graph.KindFunction }
	switch {
	case language.IsInternal(f.Path), language.IsProgram(s.text(f).Bytes), strings.Contains("/"+f.Path, "/testdata/"):
		return hidden
	case s.text(f).Count() > 0:
		return public
	}
	for _, other := range s.files {
		if other.Package == f.Package && slices.ContainsFunc(s.members[other.Symbol], isMain) {
			return hidden
		}
	}
	return public
}

func (s *surface) standingByUnderscore(f *file) standing {
	provided := s.provided(f)
	isProvided := slices.ContainsFunc(provided, func(p graph.Package) bool {
		return slices.ContainsFunc(p.Modules, func(module string) bool { return strings.HasPrefix(f.Package+".", module+".") })
	})
	switch {
	case f.Lang().Notebook, len(provided) > 0 && !isProvided:
		return hidden
	case strings.Contains("."+f.Package, "._"):
		return private
	}
	return public
}

// standingInCrate takes the root of a library for public. Its exports lead to the public modules.
func (s *surface) standingInCrate(f *file) standing {
	if stem(f.Path) == "main" || f.Path == path.Join(s.rootOf(f), "build.rs") || strings.Contains("/"+f.Path, "/src/bin/") || strings.Contains("/"+f.Path, "/examples/") {
		return hidden
	}
	switch {
	case !strings.Contains(f.Package, "::"):
		return public
	case s.exports == nil:
		return doubtful
	}
	return hidden
}

// maxNesting bounds the modules that a name leads through.
const maxNesting = 8

// addModule adds what a file or an inline module offers, as names under a prefix.
func (s *surface) addModule(prefix string, module *graph.Symbol, level standing, around []*graph.Symbol) {
	if slices.Contains(around, module) || len(around) > maxNesting {
		return
	}
	l := s.files[module.File].Lang()
	s.eachName(prefix, module, map[*graph.Symbol]bool{}, func(name string, symbol *graph.Symbol, own standing) {
		name, own = strings.TrimPrefix(prefix+separator(l)+name, separator(l)), max(level, own)
		if symbol != nil && (symbol.Kind == graph.KindFile || symbol.Kind == graph.KindModule) {
			if symbol != module && own < hidden {
				s.addModule(name, symbol, own, append(slices.Clip(around), module))
			}
			return
		}
		at := nameKey{l.Family, name}
		o := s.offers[at]
		if o == nil || own < o.standing {
			o = &offer{name: name, standing: own, module: module}
			s.offers[at] = o
		}
		if symbol != nil && own == o.standing && !slices.Contains(o.symbols, symbol) {
			o.symbols = append(o.symbols, symbol)
		}
	})
}

func separator(l *language.Language) string {
	if l.DeclaredModules {
		return "::"
	}
	return "."
}

// eachName yields what a module declares, and what it passes on. The symbol is nil for a dependency's.
func (s *surface) eachName(prefix string, module *graph.Symbol, seen map[*graph.Symbol]bool, yield func(string, *graph.Symbol, standing)) {
	if seen[module] {
		return
	}
	seen[module] = true
	l, exports, taken := s.files[module.File].Lang(), s.exports[module.Key], map[string]bool{}
	byName := l.Visibility == language.ByUnderscore
	isListed := map[graph.Key]bool{}
	for _, e := range exports {
		isListed[e.Symbol] = l.Visibility == language.ByManifest
		symbol := s.symbols[e.Symbol]
		switch {
		case e.Name == graph.ExportAll, e.Symbol != 0 && symbol == nil:
		case e.Incidental, byName && strings.HasPrefix(e.Name, "_"):
			yield(e.Name, symbol, private)
		case symbol != nil && l.DeclaredModules && symbol.Kind != graph.KindFile && !s.isPublic(symbol):
			yield(e.Name, symbol, hidden)
		default:
			yield(e.Name, symbol, public)
		}
		taken[e.Name] = true
	}
	for _, m := range s.members[module.Key] {
		switch {
		case isListed[m.Key], m.Kind == graph.KindTest, m.Flags&(graph.Test|graph.Titled) != 0, m.Kind == graph.KindMethod && !module.Kind.IsType():
		case l.DeclaredModules && m.Flags&graph.Exported != 0 && !strings.Contains(m.Signature, "pub") && (m.Kind == graph.KindType || m.Kind == graph.KindConstant): // of an impl for any type
		case lexical.Among(m.Name, l.Loading.Serves):
			s.open[nameKey{l.Family, prefix}] = true
		case s.isPublic(m):
			yield(m.Name, m, public)
		case byName:
			yield(m.Name, m, private)
		default:
			yield(m.Name, m, hidden)
		}
		taken[m.Name] = taken[m.Name] || s.isPublic(m)
	}
	for _, e := range where(exports, func(e graph.Export) bool { return e.Name == graph.ExportAll }) {
		if e.Symbol == 0 {
			s.open[nameKey{l.Family, prefix}] = true
		} else if from := s.symbols[e.Symbol]; from != nil {
			s.eachName(prefix, from, seen, func(name string, symbol *graph.Symbol, own standing) {
				if e.Incidental {
					own = max(own, private)
				}
				if !taken[name] && name != graph.ExportDefault && (!byName || name[0] != '_') {
					yield(name, symbol, own)
				}
			})
		}
	}
}

func (o *offer) subject() subject {
	s := subject{name: o.name, most: header.Breaks, private: o.standing == private}
	if o.standing == doubtful {
		s.most = header.MayBreak
	}
	return s
}
