// Package graph is the model that the indexer builds and a reader gets back:
// files, the symbols that they declare, and the places that use those symbols.
//
// Lines and columns count from 1, and a column counts Unicode code points.
// Paths are relative to the root, with "/". The package does no I/O.
package graph

import "sort"

// A FileKey is a file's place in [Graph.Files], counted from 1. Zero is no file.
type FileKey int32

// A Key is a symbol's place in [Graph.Symbols], counted from 1. Zero is no symbol.
// Keys hold within one graph; [Symbol.ID] holds across graphs.
type Key int32

// A Graph is one indexed repository. Every slice is sorted, so that equal
// inputs give equal bytes.
type Graph struct {
	Meta          map[string]string
	Units         []Unit        // by root, then language
	Files         []File        // by path
	Symbols       []Symbol      // by file, then position; those of dependencies last, by id
	Declarations  []Declaration // by symbol, then position
	Occurrences   []Occurrence  // by file, line, column, symbol
	IndirectCalls []Occurrence  // likewise; apart, since their places do not name their symbols
	Relations     []Relation    // by From, To, Kind
	Unresolved    []Unresolved  // by name, then position
	Spellings     []Spelling    // by name, then position
	Chains        []Chain       // by position
	Typings       []Typing      // by symbol
	Exports       []Export      // by holder and name
	Variants      []Variant     // by symbol
	Vectors       []Vector      // by symbol; only for search by meaning
	Unread        []Unread      // stored under [MetaUnread]
	Observed      Observations  // only with coverage files
	Derived
}

// Keys of [Graph.Meta].
const (
	MetaPlatform = "platform" // the target platform, such as linux/amd64
	MetaInputs   = "inputs"   // a hash of the files and settings that the graph was made from
	MetaInterim  = "interim"  // "yes" for a graph that stands in until the indexers have finished
	MetaValues   = "values"   // "cut" when the search for calls through values met a bound
	MetaSource   = "source"   // "none" when the text of files was left out
)

// File returns the file with the given key.
func (g *Graph) File(key FileKey) *File { return &g.Files[key-1] }

// Symbol returns the symbol with the given key.
func (g *Graph) Symbol(key Key) *Symbol { return &g.Symbols[key-1] }

// SymbolsIn returns the symbols that a file declares, without its own.
func (g *Graph) SymbolsIn(key FileKey) []Symbol {
	rest := g.Symbols[g.File(key).Symbol:]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].File != key })]
}

// OccurrencesIn returns the occurrences in a file.
func (g *Graph) OccurrencesIn(key FileKey) []Occurrence {
	first := func(key FileKey) int {
		return sort.Search(len(g.Occurrences), func(i int) bool { return g.Occurrences[i].File >= key })
	}
	return g.Occurrences[first(key):first(key+1)]
}

// A Unit is one run of one indexer, and how it ended.
type Unit struct {
	Root       string // "." for the repository's root
	Language   string
	Status     Status
	Cause      Cause // why Status is not Indexed
	Calls      int   // call sites in its files
	Unresolved int   // those of them that have no target
}

// A File is a source file, a document or another text file of the repository.
type File struct {
	Key      FileKey
	Path     string
	Language string // "" when cg does not know it
	Package  string // what code writes in front of the file's names: an import path, a module, a namespace
	Unit     int    // its place in [Graph.Units], counted from 1; zero for none
	Symbol   Key    // the symbol of kind [KindFile] that stands for it
	Tier     Tier
	Cause    Cause // why Tier is not TierPrecise
	Flags    FileFlags
	Lines    int
	Hash     uint64 // [HashText] of Text; kept when Text is not
	Text     []byte // UTF-8 with "\n" line ends; a reader fetches it on demand
	Flow     []byte // packed by package dataflow; likewise

	// Repository is set by a reader of several graphs, for a file that is not the local one's.
	// Its path then starts with [RepositoryPrefix].
	Repository string
}

// IsCode reports whether the file is source in a language that cg knows, and not a document.
func (f *File) IsCode() bool {
	return f.Language != "" && (f.Tier != TierText || f.Cause != "") && f.Flags&Extracted == 0
}

// FileFlags say what kind of code a file holds.
type FileFlags uint8

// The flags of a file.
const (
	TestFile  FileFlags = 1 << iota // test code, by the rules of its language's frameworks
	Generated                       // written by a program
	Vendored                        // a copy of someone else's code
	Extracted                       // its text was taken out of a binary file, such as a PDF
)

// A Symbol is something with a name that code can refer to. Parameters and
// local variables are not symbols; nested functions and types are.
type Symbol struct {
	Key       Key
	File      FileKey // zero for a symbol of a dependency
	Parent    Key     // the type or function that holds it, else its file's symbol
	Path      string  // the file's path, or "ext:" and the dependency's package
	Name      string
	Qualified string // "DB.Save"; "" for a file or a dependency's package
	Namesake  int    // 1, 2, … among the symbols of one Path and Qualified; zero when alone
	Kind      Kind
	Flags     SymbolFlags
	Span
	Signature string // the declaration without its body, on one line
	Doc       string // without comment markers
}

// A Span is where a declaration stands.
type Span struct {
	Line, Col          int32 // of the name
	StartLine, EndLine int32 // of the whole, with decorators and without the doc comment above
}

// SymbolFlags say how a symbol was declared.
type SymbolFlags uint16

// The flags of a symbol.
const (
	Exported  SymbolFlags = 1 << iota // visible outside its file or package
	Test                              // a test that a framework runs
	Abstract                          // a member with no body, as in an interface
	Static                            // a member of the type, not of its values
	Decorated                         // has a decorator, annotation or attribute
	Titled                            // a function literal, named after the command that it runs
)

// A Declaration is a further place that declares a symbol: an overload's
// signature, a property's setter, a prototype.
type Declaration struct {
	Symbol Key
	File   FileKey
	Span
}

// An Occurrence is a use of a symbol. Its position is that of the name used.
type Occurrence struct {
	Symbol          Key
	Within          Key // the innermost symbol around it, else its file's symbol
	File            FileKey
	Line, Col       int32
	EndLine, EndCol int32 // for a call, just past its arguments; else zero
	Use             Use
	Confidence      Confidence // Dispatch only for a member of a union; a reader derives the rest from relations
	Exact           bool       // never dispatches, as in super.m()
	Indirect        bool       // a call of a value that holds the symbol
	Handed          bool       // and that value came as an argument, or was assigned to a field
}

// A Relation ties a type or member to one above it. Relations are stored
// transitively closed, so a reader needs no search.
type Relation struct {
	From, To   Key
	Kind       RelationKind
	Confidence Confidence
	Direct     bool // false when it follows from other relations
}

// An Unresolved is a call whose target is not known.
type Unresolved struct {
	Name      string
	Within    Key
	File      FileKey
	Line, Col int32
}
