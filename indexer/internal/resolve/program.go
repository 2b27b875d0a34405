package resolve

import (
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
	extended  []*Symbol // the dependencies' types to which the repository gives a base
	told      []*Symbol // what indexers said that sites mean, each once
	depth     int       // of nested evaluations
}

// A File is a parsed file in a program.
type File struct {
	*syntax.File
	Path     string
	Rules    *Rules
	Unit     int  // files of one unit are built together
	Excluded bool // the build leaves it out
	Precise  bool // an indexer covered it

	Place   Place
	Symbols []Symbol // by declaration

	lang     *language
	told     []int32   // by expression, a place in [Program.told]: half the size of a pointer, of which there would be millions
	modules  []*module // by import, on first use
	memos    map[syntax.ExprID]value
	imported []string       // the dependencies that it imports whole, on first use
	includes []*File        // on first use
	included map[*File]bool // at any distance
	asked    map[string]bool
}

// A Symbol is a declaration, or something that a dependency declares.
type Symbol struct {
	*syntax.Decl
	File    *File   // nil for a dependency's, unless a prelude declares it
	Holder  *Symbol // the type, function or file that holds it
	Package string  // set only for a dependency's
	Key     graph.Key

	told         int32   // its place in [Program.told], counted from 1
	whole        *Symbol // in another file, if this is a part of it
	announced    []*File // where its forward declarations are
	constructors []*Symbol
	supers       []expression // its bases, from every declaration
	members      map[string][]*Symbol
	value        *value
	bases        []value
	hasBases     bool
	visiting     bool
}

// An expression is one of any file.
type expression struct {
	file *File
	id   syntax.ExprID
}

// External reports whether the symbol belongs to a dependency.
func (s *Symbol) External() bool { return s.Package != "" }

// language is the state that the files under one [Rules] share.
type language struct {
	Modules
	scopes     map[string]*scope
	namespaces map[string]*scope
	everywhere map[string][]expression // the wildcard imports that all files have, by build module
	builtins   map[string]bool
	prelude    *File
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
	}
	merge(files)
	for _, f := range files {
		f.nest()
		f.joinScope()
		f.joinNamespaces()
	}
	for _, f := range files {
		p.adopt(f)
	}
	for _, f := range files {
		f.forget() // what was worked out so far lacked the adopted members, and what indexers tell
	}
	return p
}

func (p *Program) newLanguage(tree *repo.Tree, rules *Rules) *language {
	l := &language{
		Modules: rules.Modules(tree), scopes: map[string]*scope{}, namespaces: map[string]*scope{}, builtins: map[string]bool{},
		everywhere: map[string][]expression{},
	}
	for name := range strings.FieldsSeq(rules.Builtins) {
		l.builtins[name] = true
	}
	if rules.Prelude != nil {
		l.prelude = &File{File: rules.Prelude(), Rules: rules, Precise: true, lang: l}
		l.prelude.declare()
		l.prelude.nest()
		for i := range l.prelude.Symbols[1:] {
			s := &l.prelude.Symbols[i+1]
			s.Package = builtinPackage
			p.externals[[2]string{builtinPackage, s.Qualified}] = s
		}
	}
	return l
}

// Tell records what an indexer said that a site means.
func (p *Program) Tell(f *File, site syntax.ExprID, s *Symbol) {
	if f.told == nil {
		f.told = make([]int32, len(f.Exprs))
	}
	if s.told == 0 {
		p.told = append(p.told, s)
		s.told = int32(len(p.told))
	}
	f.told[site] = s.told
}

// known returns what an indexer said that a site means, or nil.
func (p *Program) known(f *File, site syntax.ExprID) *Symbol {
	if f.told == nil || f.told[site] == 0 {
		return nil
	}
	return p.told[f.told[site]-1]
}

// Release frees what was worked out about a file's variables, once its sites are
// resolved. Other files seldom ask.
func (f *File) Release() { f.memos, f.asked = nil, nil }

// External returns the symbol of a dependency, or of its package if qualified
// is "". The kind counts only if it is better than the one known so far.
func (p *Program) External(pkg, qualified string, kind graph.Kind) *Symbol {
	s := p.externals[[2]string{pkg, qualified}]
	if s == nil {
		name := qualified[strings.LastIndexByte(strings.TrimRight(qualified, "."), '.')+1:] // an operator may be all dots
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
