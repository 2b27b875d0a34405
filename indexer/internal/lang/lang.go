// Package lang ties each entry of [language.All] to its parser, rules and indexer, which are
// in a package below this one. The table cannot name them, since the server links no parser.
package lang

import (
	"path"
	"slices"

	"example.com/codegraph/indexer/internal/lang/clang"
	"example.com/codegraph/indexer/internal/lang/csharp"
	"example.com/codegraph/indexer/internal/lang/dart"
	"example.com/codegraph/indexer/internal/lang/golang"
	"example.com/codegraph/indexer/internal/lang/java"
	"example.com/codegraph/indexer/internal/lang/kotlin"
	"example.com/codegraph/indexer/internal/lang/markdown"
	"example.com/codegraph/indexer/internal/lang/pdf"
	"example.com/codegraph/indexer/internal/lang/php"
	"example.com/codegraph/indexer/internal/lang/proto"
	"example.com/codegraph/indexer/internal/lang/python"
	"example.com/codegraph/indexer/internal/lang/ruby"
	"example.com/codegraph/indexer/internal/lang/rust"
	"example.com/codegraph/indexer/internal/lang/sql"
	"example.com/codegraph/indexer/internal/lang/swift"
	"example.com/codegraph/indexer/internal/lang/typescript"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/language"
)

// A Language is the code that indexes one.
type Language struct {
	Name    string
	Parse   func(path string, text []byte) *syntax.File // never fails: it gets what it can from broken code
	Rules   *resolve.Rules                              // nil for a document
	Indexer *unit.Indexer                               // nil if it has no precise one
}

var languages = []Language{
	{"go", golang.Parse, &golang.Rules, &golang.Indexer},
	{"typescript", typescript.Parse, &typescript.Rules, &typescript.Indexer},
	{"javascript", typescript.Parse, &typescript.Rules, &typescript.Indexer},
	{"vue", typescript.ParseComponent, &typescript.Rules, &typescript.Indexer},
	{"svelte", typescript.ParseComponent, &typescript.Rules, &typescript.Indexer},
	{"astro", typescript.ParseComponent, &typescript.Rules, &typescript.Indexer},
	{"python", python.Parse, &python.Rules, &python.Indexer},
	{"notebook", python.ParseNotebook, &python.Rules, &python.Indexer},
	{"sql", sql.Parse, &sql.Rules, nil},
	{"proto", proto.Parse, &proto.Rules, nil},
	{"markdown", markdown.Parse, nil, nil},
	{"pdf", pdf.Parse, nil, nil},
	{"c", clang.Parse, &clang.Rules, &clang.Indexer},
	{"cpp", clang.Parse, &clang.Rules, &clang.Indexer},
	{"objc", clang.Parse, &clang.Rules, &clang.Indexer},
	{"csharp", csharp.Parse, &csharp.Rules, &csharp.Indexer},
	{"razor", csharp.ParseRazor, &csharp.Rules, &csharp.Indexer},
	{"dart", dart.Parse, &dart.Rules, &dart.Indexer},
	{"php", php.Parse, &php.Rules, nil},
	{"ruby", ruby.Parse, &ruby.Rules, nil},
	{"rust", rust.Parse, &rust.Rules, &rust.Indexer},
	{"swift", swift.Parse, &swift.Rules, &swift.Indexer},
	{"java", java.Parse, &java.Rules, &java.Indexer},
	{"kotlin", kotlin.Parse, &java.Rules, &java.KotlinIndexer},
}

// ForPath returns the language of a file, or nil.
func ForPath(file string) *Language { return named(language.OfPath(file).Name) }

// ForFile is [ForPath] for a file that was read, and so may be a script with no extension.
func ForFile(f *repo.File) *Language { return named(language.OfFile(f.Path, f.Text).Name) }

func named(name string) *Language {
	for i := range languages {
		if languages[i].Name == name {
			return &languages[i]
		}
	}
	return nil
}

// Extractor returns what gets the text out of a binary document, or nil if the file is none.
func Extractor(file string) repo.Extractor {
	if path.Ext(file) == ".pdf" {
		return pdf.Extract
	}
	return nil
}

// Indexers returns each precise indexer once.
func Indexers() (all []*unit.Indexer) {
	for _, l := range languages {
		if l.Indexer != nil && !slices.Contains(all, l.Indexer) {
			all = append(all, l.Indexer)
		}
	}
	return all
}
