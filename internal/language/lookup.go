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

// ModuleFiles returns the paths, from a root of imports, at which a dotted module's
// code may lie: a/b.py and a/b/__init__.py for a.b. Only the first extension counts.
func (l *Language) ModuleFiles(module string) []string {
	if !l.DottedModules {
		return nil
	}
	stem := strings.ReplaceAll(module, ".", "/")
	extension, _, _ := strings.Cut(l.Extensions, " ")
	return []string{stem + extension, stem + "/" + l.Loading.FolderFile}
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

// IsScript reports whether a file is among the language's [Language.Scripts].
func (l *Language) IsScript(file string) bool {
	return l.Scripts != "" && strings.HasSuffix(file, l.Scripts)
}
