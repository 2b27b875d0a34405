// Package dialect holds the little that a reader knows of each language's text: its
// comments and strings, its keywords and its scopes.
package dialect

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/comments"
)

// A Dialect is what resolving a name or planning a change must know of a language.
type Dialect struct {
	languages []string
	keywords  string
	ByFolder  bool // the files of a folder share one scope, and import folders
	ByCase    bool // a name's first letter says whether it is exported
	// PackageClause says that a file names its package, which need not be its folder.
	PackageClause bool
	Overloads     bool   // functions of one name in one scope are told apart by their parameters
	FileOfType    bool   // a type is found by the name of its file
	NameEndings   string // the signs that can end a name
}

var (
	dialects = []Dialect{
		{
			languages: []string{"csharp"}, Overloads: true, ByFolder: true,
			keywords: "abstract as base bool break case catch class const continue default do else enum event false finally for " +
				"foreach if in int interface internal is lock namespace new null object operator out override params private " +
				"protected public ref return static string struct switch this throw true try typeof using virtual void while",
		},
		{
			languages: []string{"dart"},
			keywords: "assert break case catch class const continue default do else enum extends false final finally for if in is " +
				"new null rethrow return super switch this throw true try var void while with",
		},
		{
			languages: []string{"php"}, FileOfType: true, ByFolder: true,
			keywords: "abstract array class const echo empty extends final fn function interface isset list match namespace new static trait use",
		},
		{
			languages: []string{"ruby"}, NameEndings: "?!=",
			keywords: "alias and begin break case class def do else elsif end ensure false for if in module next nil not or " +
				"redo rescue retry return self super then true undef unless until when while yield",
		},
		{
			languages: []string{"swift"}, Overloads: true, ByFolder: true,
			keywords: "as break case catch class continue default defer do else enum extension false for func guard if import in " +
				"init is let nil protocol repeat return self static struct super switch throw true try var where while",
		},
		{
			languages: []string{"go"}, ByFolder: true, ByCase: true, PackageClause: true,
			keywords: "break case chan const continue default defer else fallthrough for func go goto if import interface " +
				"map package range return select struct switch type var",
		},
		{
			languages: []string{"c", "cpp", "objc"}, Overloads: true,
			keywords: "auto break case char const continue default do double else enum extern float for goto if inline int long " +
				"register return short signed sizeof static struct switch typedef union unsigned void volatile while",
		},
		{
			languages: []string{"python"},
			keywords: "False None True and as assert async await break class continue def del elif else except finally for " +
				"from global if import in is lambda nonlocal not or pass raise return try while with yield",
		},
		{
			languages: []string{"typescript", "tsx", "javascript"},
			keywords: "break case catch class const continue debugger default delete do else enum export extends false finally " +
				"for function if import in instanceof new null return super switch this throw true try typeof var void while with",
		},
		{
			languages: []string{"java"}, Overloads: true, FileOfType: true,
			keywords: "abstract assert boolean break byte case catch char class const continue default do double else enum extends " +
				"false final finally float for goto if implements import instanceof int interface long native new null package private " +
				"protected public return short static strictfp super switch synchronized this throw throws transient true try void volatile while",
		},
		{
			languages: []string{"kotlin"}, Overloads: true,
			keywords: "as break class continue do else false for fun if in interface is null object package return super this throw " +
				"true try typealias typeof val var when while",
		},
		{
			languages: []string{"rust"},
			keywords: "Self abstract as async await become box break const continue crate do dyn else enum extern false final fn " +
				"for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super " +
				"trait true try type typeof unsafe unsized use virtual where while yield",
		},
	}
	// plain serves a language that has no entry.
	plain = Dialect{languages: []string{""}}
)

// Of returns the dialect of a file.
func Of(file *graph.File) *Dialect {
	for i := range dialects {
		if slices.Contains(dialects[i].languages, file.Language) {
			return &dialects[i]
		}
	}
	return &plain
}

// ScopeOf names what a file shares its top-level names with: its folder, or only itself.
func (d *Dialect) ScopeOf(file string) string {
	if d.ByFolder {
		return path.Dir(file)
	}
	return file
}

// InProse returns a test for whether an offset of source lies in a comment or a string.
func (d *Dialect) InProse(source []byte) func(offset int) bool {
	return d.Prose(source).Holds
}

// Prose is where the comments and strings of a text start and end, in turn.
type Prose []int

// Prose finds the comments and strings of source.
func (d *Dialect) Prose(source []byte) (p Prose) {
	for _, span := range comments.Scan(d.languages[0], source) {
		p = append(p, span.Start, span.End)
	}
	return p
}

// Holds reports whether an offset lies in a comment or a string.
func (p Prose) Holds(offset int) bool {
	passed, _ := slices.BinarySearch(p, offset+1)
	return passed%2 == 1
}

// Family returns the languages whose code can name that of a language.
func Family(language string) []string {
	for _, members := range [][]string{{"typescript", "tsx", "javascript"}, {"c", "cpp", "objc"}, {"java", "kotlin"}} {
		if slices.Contains(members, language) {
			return members
		}
	}
	if language == "" {
		return nil
	}
	return []string{language}
}

// IsKeyword reports whether the language reserves a word.
func (d *Dialect) IsKeyword(word string) bool {
	return slices.Contains(strings.Fields(d.keywords), word)
}
