// Package language is the table of languages, for the indexer and the server. It holds data
// and look-ups, and reads no file. Other code asks an entry what a language does, and never
// which language it is.
//
// A list in a string is divided by spaces. It is a constant, and so costs nothing at start-up.
package language

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/codegraph/internal/language/lexical"
)

// A Language is one entry of the table.
type Language struct {
	Name       string
	Extensions string
	Family     string // the name of one of the languages that can name each other's symbols; "" if it is not [Language.Known]
	Document   bool   // it is prose
	Minified   bool   // a file may be a bundle whose names mean nothing
	DataFlow   bool   // its parser records how values flow
	Widgets    bool   // Flutter's tags apply to it

	// How it is written.
	Keywords     string
	AnyCase      bool // its keywords are written in either case
	Syntax       Syntax
	NameEndings  string // the signs that can end a name
	Lifetimes    bool   // a quote before a word may open nothing, as in &'a
	ColonStrings bool   // :word is a literal
	BareSlash    bool   // a slash opens no comment and no pattern

	// How its code can name a symbol.
	ImplicitSelf       bool // a bare name can be a member
	ByShape            bool // a value fits wherever it has the right members, whatever its declared type
	ImplicitInterfaces bool // a type does not say what it implements, and no base calls its methods
	Overloads          bool // functions of one name in one scope differ by their parameters
	KeyedMethods       bool // the key of a literal can be a method
	AnnotationKeys     bool // the key in an annotation names an abstract method
	Accessors          bool // x and getX can stand for each other
	Properties         bool // its code writes x for a method getX
	Native             bool // other languages call its functions by name
	Stored             bool // what it declares lives in a database, where any program can name it
	KebabTags          bool // markup writes its names in kebab-case
	FieldTags          bool // a field may carry a string for reflection, as in `json:"id"`
	Lookups            bool // keys and strings join fields by "__", and tests ask for fixtures by name
	DocTests           bool // the fenced code in a doc comment is compiled
	// OpenClasses lists the built-in classes, if code can add methods to a class of a library.
	OpenClasses string

	// Its scopes and modules.
	Visibility      Visibility
	FolderScope     bool   // the files of a folder share one scope
	FolderIsPackage bool   // and they name their package, which is imported and loaded as a whole
	FileOfType      bool   // a type is found by the name of its file
	PackageFiles    string // the names, without extension, of a file that stands for its folder
	BareImports     bool   // an import may leave out a file's extension
	DottedModules   bool   // a.b is a module of the package a
	Standard        Standard

	// What runs without being named.
	Loading     Loading
	Hooks       string // the functions that its runtime calls, beside the [commonHooks]
	Conventions []Convention
	Tests       *Tests
}

// A Visibility is the rule that says how far an exported name reaches.
type Visibility uint8

// The rules. Zero is that of a language that is not [Language.Known].
const (
	ByModifier   Visibility = iota + 1 // everywhere
	ByLinkage                          // to every program that links to it
	ByCapital                          // everywhere, but not out of a folder "internal" or a package "main"; reflection sees no other name
	ByUnderscore                       // everywhere, unless "_" starts the name of its module or class
	ByManifest                         // as far as package.json offers its module, of which no other name is a member
	ByCrate                            // everywhere, but not out of a program's crate, or past pub(…)
)

// Standard says which modules come with a language.
type Standard struct {
	Roots     string // the first parts of their names
	Separator string // what ends that part
	Hostless  bool   // they are those whose first part is no host
	Unlisted  bool   // nothing tells them from a library's
	Builtins  string // the package in which an indexer finds the built-in objects
}

// Loading says what importing a file does.
type Loading struct {
	Runs bool // it runs the file's top level
	// Init names the functions that it calls. The top level of such a language has no statements, and an import for its effect is named "_".
	Init string
	// FolderFile is loaded before every file in or below its folder, and TestFolderFile before every test there.
	FolderFile, TestFolderFile string
	Embed                      string // the comment that puts files into the variable below it
}

// A Convention says what a framework or a tool loads without any code naming it.
type Convention struct {
	Needs     string // packages, one of which a package.json above the file must name; "" for none
	Files     string // globs for the end of a path without its extension
	Functions string // globs for the names of top-level functions
}

// All returns the entries, which must not be changed.
func All() []*Language { return table }

// Named returns the entry of a language. It is never nil.
func Named(name string) *Language {
	return find(func(l *Language) bool { return l.Name == name })
}

// OfPath returns the entry for a file's extension. It is never nil, and has no name if cg parses no such file.
func OfPath(file string) *Language {
	extension := path.Ext(file)
	return find(func(l *Language) bool { return lexical.Among(extension, l.Extensions) })
}

func find(is func(*Language) bool) *Language {
	if i := slices.IndexFunc(table, is); i >= 0 {
		return table[i]
	}
	return &unknown
}

// Known is false for a document, and for code that only another indexer reads.
func (l *Language) Known() bool { return l.Family != "" }

// IsKeyword reports whether the language reserves a word.
func (l *Language) IsKeyword(word string) bool {
	return lexical.Among(word, l.Keywords) || l.AnyCase && lexical.Among(strings.ToLower(word), l.Keywords)
}

// IsHook reports whether the language or its runtime calls a function of this name by itself.
func (l *Language) IsHook(name string) bool {
	return lexical.Among(name, commonHooks) || lexical.Among(name, l.Hooks)
}

// IsTestFile reports whether a path is that of test code.
func (l *Language) IsTestFile(file string) bool {
	if outside, _, ok := strings.Cut("/"+file, "/"+l.Tests.Product+"/"); ok && l.Tests.Product != "" {
		file = path.Join(".", outside, l.Tests.Product) // no name below it counts
	}
	return MatchesAny(l.Tests.Files, "", strings.TrimSuffix(file, path.Ext(file)))
}

// MatchesAny reports whether one of a list of globs, each with a prefix, matches a name.
func MatchesAny(globs, prefix, name string) bool {
	return slices.ContainsFunc(strings.Fields(globs), func(glob string) bool { return doublestar.MatchUnvalidated(prefix+glob, name) })
}

// IsStandard reports whether a module is known to come with the language.
func (l *Language) IsStandard(module string) bool {
	root, _, _ := strings.Cut(module, cmp.Or(l.Standard.Separator, " "))
	return lexical.Among(root, l.Standard.Roots) || l.Standard.Hostless && !strings.Contains(root, ".")
}

// MayBeStandard is also true where a name cannot tell.
func (l *Language) MayBeStandard(module string) bool {
	return l.Standard.Unlisted || l.IsStandard(module)
}

// PackageOf returns the name under which a module is installed.
func (l *Language) PackageOf(module string) string {
	if l.DottedModules {
		module, _, _ = strings.Cut(module, ".")
	}
	return module
}

// ScopeOf names what a file shares its top-level names with: its folder, or only itself.
func (l *Language) ScopeOf(file string) string {
	if l.FolderScope {
		return path.Dir(file)
	}
	return file
}

// IsInternal reports whether [ByCapital] keeps a file from other modules.
func IsInternal(file string) bool { return strings.Contains("/"+file, "/internal/") }

// IsProgram reports whether [ByCapital] takes a file for a part of a program, which nothing can import.
func IsProgram(text []byte) bool {
	for line := range bytes.Lines(text) {
		if !bytes.HasPrefix(line, []byte("package ")) {
			continue
		}
		if words := bytes.Fields(line); len(words) == 2 || len(words) > 2 && words[2][0] == '/' { // not a sentence in a comment
			return string(words[1]) == "main"
		}
	}
	return false
}
