package spelling

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// An Origin is what the rules ask of the file that holds a spelling.
type Origin struct {
	Medium   language.Medium
	Language *language.Language
	path     string
	test     bool
	fixture  bool
}

// OriginOf describes a file. Without its text, a script that has no extension is taken for settings.
func OriginOf(f *graph.File, text string) Origin {
	o := Origin{
		Medium: language.Settings, Language: f.Lang(), path: f.Path,
		test: f.Flags&graph.TestFile != 0, fixture: f.Cause == graph.Fixture,
	}
	name, format := path.Base(f.Path), language.ExtensionOf(f.Path).Format
	if format == nil && f.Language == "" {
		format = scriptFormat(name, text)
	}
	switch {
	case o.Language.Known(), f.Language != "" && (format == nil || format.Medium == language.Settings):
		o.Medium = language.Source
	case format != nil:
		o.Medium, o.Language = format.Medium, language.Named(format.Family)
	case strings.EqualFold(path.Ext(name), ".txt") && !strings.EqualFold(name, "CMakeLists.txt"),
		hasPrefix(name, "LICENSE", "LICENCE", "COPYING", "NOTICE", "AUTHORS", "README", "CHANGE", ".git", ".mailmap") && !hasSuffix(name, ".yml", ".yaml"),
		hasPrefix(name, ".") && hasSuffix(name, "ignore"):
		o.Medium = language.Document
	}
	return o
}

// scriptFormat goes by a file's whole name, or by the program in its first line. It may return nil.
func scriptFormat(name, text string) *language.Format {
	var words []string
	if command, ok := strings.CutPrefix(text, "#!"); ok {
		command, _, _ = strings.Cut(command, "\n")
		words = strings.Fields(command)
	}
	for i, f := range language.Formats {
		runsIt := func(word string) bool {
			return lexical.Among(strings.TrimRight(path.Base(word), "0123456789."), f.Interpreters)
		}
		if lexical.Among(name, f.Files) || slices.ContainsFunc(words, runsIt) {
			return &language.Formats[i]
		}
	}
	return nil
}

// IsCode reports whether a file of this origin can use a symbol without looking like it.
func (o *Origin) IsCode() bool {
	return o.Medium == language.Source || o.Medium == language.Unparsed || o.Medium == language.Template
}
