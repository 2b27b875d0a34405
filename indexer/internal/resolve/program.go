package resolve

import (
	"cmp"
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A Program is all the parsed files of a repository. It is not safe for
// concurrent use.
type Program struct {
	Files     []*File
	byPath    map[string]*File
	externals map[[2]string]*Symbol
	depth     int // of nested evaluations
}

// A File is a parsed file in a program.
type File struct {
	*syntax.File
	Path     string
	Rules    *Rules
	Excluded bool // the build leaves it out
	Precise  bool // an indexer covered it

	// Known holds, by expression, what an indexer said that each site means.
	// It may be nil, and is set before the first call of [Program.Resolve].
	Known []*Symbol

	Place   Place
	Symbols []Symbol // by declaration

	lang    *language
	modules []*module // by import, on first use
	values  []*value  // by binding, on first use
	asked   map[string]bool
}

// A Symbol is a declaration, or something that a dependency declares.
type Symbol struct {
	*syntax.Decl
	File    *File   // nil for a dependency's, unless a prelude declares it
	Holder  *Symbol // the type, function or file that holds it
	Package string  // set only for a dependency's
	Key     graph.Key

	members  map[string][]*Symbol
	value    *value
	bases    []value
	hasBases bool
	visiting bool
}

// External reports whether the symbol belongs to a dependency.
func (s *Symbol) External() bool { return s.Package != "" }

// language is the state that the files under one [Rules] share.
type language struct {
	Modules
	scopes   map[string]*scope
	builtins map[string]bool
	prelude  *File
}

// A scope is the files that see each other's top-level names.
type scope struct {
	lead  *File // stands for the scope where it is imported
	names map[string][]*Symbol
}

// builtinPackage is the package of what a prelude declares.
const builtinPackage = "builtin"

// New indexes the files, which are sorted by path.
func New(tree *repo.Tree, files []*File) *Program {
	p := &Program{Files: files, byPath: make(map[string]*File, len(files)), externals: map[[2]string]*Symbol{}}
	languages := map[*Rules]*language{}
	for _, f := range files {
		if languages[f.Rules] == nil {
			languages[f.Rules] = p.newLanguage(tree, f.Rules)
		}
		f.lang = languages[f.Rules]
		f.Place = f.lang.Place(f.Path, f.Package)
		p.byPath[f.Path] = f
		f.declare()
		f.joinScope()
	}
	for _, f := range files {
		for i := range f.Symbols {
			if s := &f.Symbols[i]; s.Owner != 0 && s.PartOf == 0 {
				p.adopt(s)
			}
		}
	}
	for _, f := range files {
		f.forget() // what was worked out so far lacked the adopted members, and Known
	}
	return p
}

func (p *Program) newLanguage(tree *repo.Tree, rules *Rules) *language {
	l := &language{Modules: rules.Modules(tree), scopes: map[string]*scope{}, builtins: map[string]bool{}}
	for name := range strings.FieldsSeq(rules.Builtins) {
		l.builtins[name] = true
	}
	if rules.Prelude != nil {
		l.prelude = &File{File: rules.Prelude(), Rules: rules, Precise: true, lang: l}
		l.prelude.declare()
		for i := range l.prelude.Symbols[1:] {
			s := &l.prelude.Symbols[i+1]
			s.Package = builtinPackage
			p.externals[[2]string{builtinPackage, s.Qualified}] = s
		}
	}
	return l
}

// declare makes a symbol of each declaration.
func (f *File) declare() {
	f.Symbols = make([]Symbol, len(f.Decls))
	for i := range f.Decls {
		s := &f.Symbols[i]
		s.Decl, s.File = &f.Decls[i], f
		if i == 0 {
			continue
		}
		s.Holder = f.Symbol(s.Parent)
		if s.Member && s.Owner == 0 && s.PartOf == 0 {
			s.Holder.add(s)
		}
	}
}

func (f *File) forget() {
	f.values = nil
	for i := range f.Symbols {
		s := &f.Symbols[i]
		s.value, s.bases, s.hasBases = nil, nil, false
	}
}

// Symbol returns the symbol that a declaration declares, or is a part of.
func (f *File) Symbol(id syntax.DeclID) *Symbol {
	for f.Decls[id].PartOf != 0 {
		id = f.Decls[id].PartOf
	}
	return &f.Symbols[id]
}

func (s *Symbol) add(member *Symbol) {
	if s.members == nil {
		s.members = map[string][]*Symbol{}
	}
	s.members[member.Name] = append(s.members[member.Name], member)
}

func (f *File) joinScope() {
	if f.Place.Scope == "" {
		return
	}
	in := f.lang.scopes[f.Place.Scope]
	if in == nil {
		in = &scope{lead: f, names: map[string][]*Symbol{}}
		f.lang.scopes[f.Place.Scope] = in
	}
	if f.leadership() > in.lead.leadership() {
		in.lead = f
	}
	for name, ids := range f.Top {
		for _, id := range ids {
			if d := f.Bindings[id].Decl; d != 0 {
				in.names[name] = append(in.names[name], f.Symbol(d))
			}
		}
	}
}

// leadership ranks the files of a scope by how well each stands for it.
func (f *File) leadership() int {
	switch {
	case f.Flags&graph.TestFile != 0:
		return 0
	case f.Excluded:
		return 1
	case strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)) == f.Package:
		return 3
	}
	return 2
}

// adopt makes a symbol a member of the type that it names as its owner.
func (p *Program) adopt(s *Symbol) {
	m := p.eval(s.File, s.Owner)
	owner := p.unalias(cmp.Or(m.symbol, m.value.symbol))
	if owner != nil && !owner.External() && owner != s {
		s.Holder = owner
		owner.add(s)
	}
}

// External returns the symbol of a dependency, or of its package if qualified
// is "". The kind counts only if it is better than the one known so far.
func (p *Program) External(pkg, qualified string, kind graph.Kind) *Symbol {
	s := p.externals[[2]string{pkg, qualified}]
	if s == nil {
		name := qualified[strings.LastIndexByte(qualified, '.')+1:]
		if qualified == "" {
			name, kind = pkg, graph.KindPackage
		}
		s = &Symbol{Decl: &syntax.Decl{Name: name, Qualified: qualified}, Package: pkg}
		p.externals[[2]string{pkg, qualified}] = s
	}
	if s.Kind == "" || kind == graph.KindMethod && s.Kind == graph.KindField {
		s.Kind = kind
	}
	return s
}
