// Package lang is the table of languages. A language is one entry here and a
// package beside it; no other code asks which language a file is in.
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
)

// A Language is all that the indexer knows about one.
type Language struct {
	Name       string
	Extensions []string
	Parse      func(path string, text []byte) *syntax.File // never fails: it gets what it can from broken code
	Rules      *resolve.Rules                              // nil for a document
	Indexer    *unit.Indexer                               // nil if it has no precise one
}

var languages = []Language{
	{"go", []string{".go"}, golang.Parse, &golang.Rules, &golang.Indexer},
	{"typescript", []string{".ts", ".tsx", ".mts", ".cts"}, typescript.Parse, &typescript.Rules, &typescript.Indexer},
	{"javascript", []string{".js", ".jsx", ".mjs", ".cjs"}, typescript.Parse, &typescript.Rules, &typescript.Indexer},
	{"python", []string{".py", ".pyi"}, python.Parse, &python.Rules, &python.Indexer},
	{"sql", []string{".sql"}, sql.Parse, &sql.Rules, nil},
	{"markdown", []string{".md", ".markdown", ".mdx"}, markdown.Parse, nil, nil},
	{"pdf", []string{".pdf"}, pdf.Parse, nil, nil},
	{"c", []string{".c", ".h"}, clang.Parse, &clang.Rules, &clang.Indexer},
	{"cpp", []string{".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".tcc"}, clang.Parse, &clang.Rules, &clang.Indexer},
	{"objc", []string{".m", ".mm"}, clang.Parse, &clang.Rules, &clang.Indexer},
	{"csharp", []string{".cs"}, csharp.Parse, &csharp.Rules, nil},
	{"dart", []string{".dart"}, dart.Parse, &dart.Rules, &dart.Indexer},
	{"php", []string{".php"}, php.Parse, &php.Rules, nil},
	{"ruby", []string{".rb", ".rake"}, ruby.Parse, &ruby.Rules, nil},
	{"rust", []string{".rs"}, rust.Parse, &rust.Rules, &rust.Indexer},
	{"swift", []string{".swift"}, swift.Parse, &swift.Rules, nil},
	{"java", []string{".java"}, java.Parse, &java.Rules, &java.Indexer},
	{"kotlin", []string{".kt", ".kts"}, kotlin.Parse, &java.Rules, nil},
}

// ForPath returns the language of a file, or nil.
func ForPath(file string) *Language {
	extension := path.Ext(file)
	for i := range languages {
		if slices.Contains(languages[i].Extensions, extension) {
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
