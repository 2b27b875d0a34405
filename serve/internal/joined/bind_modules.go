package joined

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/header"
	"example.com/codegraph/internal/language/lexical"
)

// A referent is what a name leads to in a provider: a symbol, a module, or something that it passes on from a package that is not here.
type referent struct {
	Provider
	confidence graph.Confidence
	symbol     *graph.Symbol
	module     *scope
	misfit     bool // the use suits no overload
}

func (r referent) isElsewhere() bool { return r.symbol == nil && r.module == nil }

// isKnown reports whether any of them is in some member.
func isKnown(all []referent) bool {
	return slices.ContainsFunc(all, func(r referent) bool { return !r.isElsewhere() })
}

// A scope is a module: some files, or a block in one.
type scope struct {
	name    string      // a [graph.File.Package], or ""
	holders []graph.Key // the symbols of those files, or that of the block
}

// A shop is what a member offers to the others.
type shop struct {
	modules map[module][]*graph.File // also with an empty entry for each module that only holds others
	files   []*graph.File            // those in the modules
	exports map[offered][]graph.Export
	given   map[string][]graph.Key // the symbols of the exports of each name
	listed  map[[2]graph.Key]bool  // the holder and the symbol of each export

	// What was read so far.
	named     map[string][]*graph.Symbol
	overloads map[graph.Key]*header.Overload
}

type offered struct {
	holder graph.Key
	name   string
}

func (f *follower) shopOf(m *Member) *shop {
	if f.shops[m] != nil {
		return f.shops[m]
	}
	s := &shop{
		modules: map[module][]*graph.File{}, exports: map[offered][]graph.Export{}, listed: map[[2]graph.Key]bool{},
		given: map[string][]graph.Key{}, named: map[string][]*graph.Symbol{}, overloads: map[graph.Key]*header.Overload{},
	}
	files, err := m.Files()
	f.check(err)
	for i := range files {
		file := &files[i]
		at := module{file.Ecosystem(), file.Package}
		if at.ecosystem == "" {
			continue
		}
		s.files, s.modules[at] = append(s.files, file), append(s.modules[at], file)
		for rulesOf[at.ecosystem].submodules && strings.Contains(at.name, ".") {
			at.name = at.name[:strings.LastIndexByte(at.name, '.')]
			s.modules[at] = append(s.modules[at], nil...)
		}
	}
	exports, err := m.DB.Exports()
	f.check(err)
	for _, e := range exports {
		e.Holder, e.Symbol = m.Key(e.Holder), m.Key(e.Symbol)
		at := offered{e.Holder, e.Name}
		s.exports[at], s.listed[[2]graph.Key{e.Holder, e.Symbol}] = append(s.exports[at], e), true
		if e.Symbol != 0 {
			s.given[e.Name] = append(s.given[e.Name], e.Symbol)
		}
	}
	f.shops[m], f.stock = s, f.stock+len(files)+len(exports)
	return s
}

// namesakes returns a member's own symbols of exactly a name. The caller must not change the list.
func (f *follower) namesakes(m *Member, name string) []*graph.Symbol {
	named := f.shopOf(m).named
	if _, isRead := named[name]; !isRead {
		all, err := raised(m.raiseSymbol)(m.DB.SymbolsQualified(name, name))
		f.check(err)
		named[name], f.stock = nil, f.stock+len(all)+1
		for i := range all {
			if s := &all[i]; !s.External() && s.Kind != graph.KindFile && s.Kind != graph.KindSection && s.Kind != graph.KindTest {
				named[name] = append(named[name], s)
			}
		}
	}
	return named[name]
}

// imported follows a dotted name from a supplier's module.
func (f *follower) imported(s supplier, dotted string, c claim) []referent {
	start := referent{Provider: s.Provider, confidence: s.confidence}
	if !rulesOf[c.ecosystem].entries {
		found := f.descend(f.moduleNamed(start, s.module), dotted, c)
		if found == nil && rulesOf[c.ecosystem].macros {
			return f.macrosNamed(start, dotted)
		}
		return found
	}
	entry := f.entry(start, s.module)
	found := f.descend(entry, dotted, c)
	if first, rest, _ := strings.Cut(dotted, "."); found == nil && first == graph.ExportDefault && (rest != "" || c.use == graph.UseImport) {
		return f.descend(entry, rest, c) // the module stands in for its default export, as bundlers have it
	}
	return found
}

// macrosNamed returns a package's macros of a name, which another macro may export.
func (f *follower) macrosNamed(in referent, name string) (found []referent) {
	in.confidence = graph.Inferred
	for _, s := range f.namesakes(in.Member, name) {
		if strings.HasPrefix(s.Signature, "macro_rules!") && in.holds(s.Path) {
			found = append(found, in.at(s))
		}
	}
	return found
}

// descend follows a dotted name from some referents. Each part means what the first of them that has it gives.
func (f *follower) descend(from []referent, dotted string, c claim) []referent {
	for rest := dotted; rest != "" && isKnown(from); {
		var name string
		name, rest, _ = strings.Cut(rest, ".")
		asked := c
		if rest != "" {
			asked.use, asked.Call = graph.UseRead, ""
		}
		var found []referent
		for i := 0; i < len(from) && !isKnown(found); i++ {
			found = append(found, f.within(from[i], name, asked)...)
		}
		from = found
	}
	return from
}

// moduleNamed returns the module of the files that have a [graph.File.Package], if there is one.
func (f *follower) moduleNamed(in referent, name string) []referent {
	files, exists := f.shopOf(in.Member).modules[module{in.Package.Ecosystem, name}]
	if !exists {
		return nil
	}
	files = preferring(files, func(file *graph.File) bool { return file.Flags&graph.TestFile == 0 })
	files = preferring(files, func(file *graph.File) bool { return f.PackageOf(file).Package == in.Package })
	files = preferring(files, func(file *graph.File) bool { return lexical.Among(stemOf(file.Path), file.Lang().PackageFiles) })
	in.symbol, in.module = nil, &scope{name: name}
	for _, file := range files {
		in.module.holders = append(in.module.holders, file.Symbol)
	}
	return []referent{in}
}

// stemOf returns a file's name without any of its extensions.
func stemOf(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return stem
}

// entry returns the module that a package lets users import under a name.
func (f *follower) entry(in referent, name string) []referent {
	listed := func(name string) (files []graph.Key) {
		for _, e := range f.shopOf(in.Member).exports[offered{0, name}] {
			if e.Symbol != 0 && in.holds(f.symbol(e.Symbol).Path) {
				files = append(files, e.Symbol)
			}
		}
		return files
	}
	files := listed(name)
	if inside, isDeep := strings.CutPrefix(name, in.Package.Name+"/"); files == nil && isDeep && listed(in.Package.Name+"/"+graph.ExportAll) != nil {
		files = f.sourcesOf(in.Provider, inside)
	}
	if files == nil {
		return nil
	}
	in.module = &scope{holders: files}
	return []referent{in}
}

// holds reports whether a path of the joined graph lies in the package's folder.
func (p Provider) holds(file string) bool {
	return p.Package.Root == "." || strings.HasPrefix(file, p.Prefix()+p.Package.Root+"/")
}

// within looks a name up in a module or a symbol.
func (f *follower) within(in referent, name string, c claim) (found []referent) {
	for _, spelled := range spellings(name, c) {
		switch {
		case in.isElsewhere():
		case in.module != nil:
			found = f.inModule(in, spelled, c, map[graph.Key]bool{})
		default:
			found = f.inSymbol(in, spelled, c)
		}
		if spelled != name { // within one language, a member has one name
			found = slices.DeleteFunc(found, func(r referent) bool { return r.symbol == nil || !f.isAccessed(r.symbol, c) })
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// inModule looks among what a module declares and what it exports, and then among all that it passes on.
// Seen has the holders that were searched so far.
func (f *follower) inModule(in referent, name string, c claim, seen map[graph.Key]bool) (found []referent) {
	holders := slices.DeleteFunc(slices.Clone(in.module.holders), func(key graph.Key) bool { return seen[key] })
	for _, key := range holders {
		seen[key] = true
	}
	if len(holders) == 0 && len(in.module.holders) > 0 || !f.spend() {
		return nil
	}
	shop, rules := f.shopOf(in.Member), rulesOf[c.ecosystem]
	for _, s := range f.seenAs(in.Member, name, c) {
		isHidden := rules.strict && s.Flags&graph.Exported == 0 || rules.entries && shop.listed[[2]graph.Key{s.Parent, s.Key}]
		if !isHidden && slices.Contains(holders, s.Parent) && (s.Qualified == s.Name || f.symbol(s.Parent).Qualified+"."+s.Name == s.Qualified) {
			found = append(found, in.at(s))
		}
	}
	if found == nil || rules.strict { // where they can be a type and a value
		found = append(found, f.exportedAs(in, holders, name, c)...)
	}
	if rules.submodules && in.module.name != "" {
		found = append(found, f.moduleNamed(in, in.module.name+"."+name)...)
	}
	if found != nil {
		return found
	}
	if name != graph.ExportDefault && (!rules.submodules || !strings.HasPrefix(name, "_")) {
		for _, all := range f.exportedAs(in, holders, graph.ExportAll, c) {
			if all.module != nil {
				all.module = &scope{holders: all.module.holders} // without the modules under it
				found = append(found, f.inModule(all, name, c, seen)...)
			} else {
				found = append(found, f.within(all, name, c)...)
			}
		}
	}
	if found != nil {
		return found
	}
	whole := f.exportedAs(in, holders, graph.ExportWhole, c)
	if name == graph.ExportDefault && !slices.ContainsFunc(whole, func(r referent) bool { return r.module != nil }) {
		return whole
	}
	for _, r := range whole {
		if r.module != nil {
			found = append(found, f.inModule(r, name, c, seen)...)
		} else {
			found = append(found, f.within(r, name, c)...)
		}
	}
	return found
}

// at returns the referent of a symbol that is reached from another.
func (r referent) at(s *graph.Symbol) referent {
	if r.symbol, r.module = s, nil; s.Kind == graph.KindModule {
		r.module = &scope{holders: []graph.Key{s.Key}}
	}
	return r
}

// exportedAs returns what the exports of some holders give a name.
func (f *follower) exportedAs(in referent, holders []graph.Key, name string, c claim) (found []referent) {
	var files []graph.Key
	for _, holder := range holders {
		for _, e := range f.shopOf(in.Member).exports[offered{holder, name}] {
			if e.Symbol == 0 {
				found = append(found, f.passedOn(in, e.Passed, c)...)
			} else if s := f.symbol(e.Symbol); s.Kind != graph.KindFile {
				found = append(found, in.at(s))
			} else if rulesOf[c.ecosystem].submodules {
				found = append(found, f.moduleNamed(in, f.file(s.File).Package)...)
			} else {
				files = append(files, s.Key)
			}
		}
	}
	if files != nil {
		in.symbol, in.module = nil, &scope{holders: files}
		found = append(found, in)
	}
	return found
}

// passedOn follows a provider's import into the package that fits it best.
func (f *follower) passedOn(in referent, passed graph.Import, c claim) []referent {
	const longest = 16 // of a series of packages
	if f.passings < longest {
		f.passings++
		defer func() { f.passings-- }()
		for _, s := range f.suppliers(in.Member, c, passed.Module) {
			s.confidence = max(s.confidence, in.confidence)
			if found := f.imported(s, passed.Name, c); found != nil {
				return found
			}
		}
	}
	return []referent{{Provider: in.Provider}}
}
