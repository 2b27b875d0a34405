package resolve

import (
	"strings"
	"sync/atomic"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/spill"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// A Program is all the parsed files of a repository. It is not safe for
// concurrent use.
type Program struct {
	Files          []*File
	languages      []*Language
	byPath         map[string]*File
	externals      map[[2]string]*Symbol
	extended       []*Symbol           // the dependencies' types to which the repository gives a base
	preciseSymbols []*Symbol           // what indexers said that sites mean, each once
	methodLists    map[string][]string // see [Program.declaredMethods]
	depth          int                 // of nested evaluations
	search         exportSearch
	stopped        atomic.Bool
}

// Stop cuts all further work short, so that its results are worthless. Any goroutine may call it.
func (p *Program) Stop() { p.stopped.Store(true) }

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

	lang         *Language
	preciseSites []int32   // by expression, a [Symbol.precisePlace]: half the size of a pointer, of which there would be millions
	modules      []*module // by import, on first use
	memos        map[syntax.ExprID]Value
	lookups      map[string]bool    // those under way
	ways         map[exportName]way // see [Program.throughPassed]
}

// Steps returns those of the file's language.
func (f *File) Steps() Steps { return f.lang.steps }

// A Symbol is a declaration, or something that a dependency declares.
type Symbol struct {
	*syntax.Decl
	File    *File   // nil for a dependency's, unless a prelude declares it
	Holder  *Symbol // the type, function or file that holds it
	Package string  // set only for a dependency's
	Key     graph.Key
	Stated  bool // an indexer saw it, and states all that it overrides

	Members      map[string][]*Symbol
	Constructors []*Symbol
	BaseExprs    []Expression // its bases, from every declaration
	DeclaredIn   []*File      // where its forward declarations are

	precisePlace int32   // in [Program.preciseSymbols], counted from 1
	whole        *Symbol // in another file, if this is a part of it
	value        *Value
	bases        []Value
	hasBases     bool
	visiting     bool
}

// An Expression is one of any file.
type Expression struct {
	File *File
	ID   syntax.ExprID
}

// External reports whether the symbol belongs to a dependency.
func (s *Symbol) External() bool { return s.Package != "" }

// HasSource reports whether there is a symbol, and its declaration is known.
func (s *Symbol) HasSource() bool { return s != nil && s.File != nil }

// A Language is the state that the files under one [Rules] share. Its methods
// are the common way to take each of the [Steps].
type Language struct {
	*Program
	Rules *Rules

	steps      Steps
	modules    Modules
	scopes     map[string]*scope
	namespaces map[string]*scope
	everywhere map[string][]Expression // the wildcard imports that all files have, by build module
	builtins   map[string]bool
	prelude    *File      // declares built-in types
	indexed    []Relation // for [TypeSteps.Relate]
}

// A scope is the files that see each other's top-level names.
type scope struct {
	representative *File // stands for the scope where it is imported
	names          map[string][]*Symbol
}

// BuiltinPackage is the package of what a language declares itself.
const BuiltinPackage = "builtin"

// New indexes the files, which are sorted by path.
func New(tree *repo.Tree, files []*File) *Program {
	p := &Program{Files: files, byPath: make(map[string]*File, len(files)), externals: map[[2]string]*Symbol{}}
	languages := map[*Rules]*Language{}
	for _, f := range files {
		if languages[f.Rules] == nil {
			languages[f.Rules] = p.newLanguage(tree, f.Rules)
		}
		f.lang = languages[f.Rules]
		f.Place = f.lang.modules.Place(f.Path, f.Package)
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
		p.attachMembers(f)
	}
	for _, f := range files {
		f.ClearMemos() // what was worked out so far lacked the attached members, and the indexers' results
	}
	return p
}

func (p *Program) newLanguage(tree *repo.Tree, rules *Rules) *Language {
	l := &Language{
		Program: p, Rules: rules, modules: rules.Modules(tree),
		scopes: map[string]*scope{}, namespaces: map[string]*scope{}, builtins: map[string]bool{}, everywhere: map[string][]Expression{},
	}
	for name := range strings.FieldsSeq(rules.Builtins) {
		l.builtins[name] = true
	}
	l.steps = l
	if rules.Steps != nil {
		l.steps = rules.Steps(l)
	}
	p.languages = append(p.languages, l)
	return l
}

// DeclareBuiltins makes built-in types of a file's declarations, so that the
// repository's types can implement them.
func (l *Language) DeclareBuiltins(parsed *syntax.File) *File {
	l.prelude = &File{File: parsed, Rules: l.Rules, Precise: true, lang: l}
	l.prelude.declare()
	l.prelude.nest()
	for i := range l.prelude.Symbols[1:] {
		s := &l.prelude.Symbols[i+1]
		s.Package = BuiltinPackage
		l.externals[[2]string{BuiltinPackage, s.Qualified}] = s
	}
	return l.prelude
}

// File returns the file at a path, or nil.
func (p *Program) File(path string) *File { return p.byPath[path] }

// SetPrecise records what an indexer said that a site means.
func (p *Program) SetPrecise(f *File, site syntax.ExprID, s *Symbol) {
	if f.preciseSites == nil {
		f.preciseSites = make([]int32, len(f.Exprs))
	}
	if s.precisePlace == 0 {
		p.preciseSymbols = append(p.preciseSymbols, s)
		s.precisePlace = int32(len(p.preciseSymbols))
	}
	f.preciseSites[site] = s.precisePlace
}

// SpillPrecise moves what [Program.SetPrecise] has recorded to a store.
func (f *File) SpillPrecise(store *spill.Store) { spill.Move(store, &f.preciseSites) }

// precise returns what an indexer said that a site means, or nil.
func (p *Program) precise(f *File, site syntax.ExprID) *Symbol {
	if f.preciseSites == nil || f.preciseSites[site] == 0 {
		return nil
	}
	return p.preciseSymbols[f.preciseSites[site]-1]
}

// Release frees what was worked out about a file's variables, once its sites are
// resolved. Other files seldom ask.
func (f *File) Release() { f.memos, f.lookups = nil, nil }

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
