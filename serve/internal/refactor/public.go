package refactor

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/serve/internal/query"
)

// Public says whether code outside the repository can name a symbol, and why.
func Public(v *query.View, s *graph.Symbol) (public bool, why string) {
	file := v.FileOf(s)
	switch {
	case file.Flags&graph.TestFile != 0:
		return false, "it is test code"
	case s.Kind == graph.KindFile && !file.IsCode():
		return false, "no program can import it"
	case s.Kind != graph.KindFile && s.Flags&graph.Exported == 0, v.Holder(s) != nil:
		return false, "it is not exported"
	}
	switch file.Lang().Visibility {
	case language.ByUnderscore:
		return publicByUnderscore(v, s)
	case language.ByManifest:
		return publicByManifest(v, s)
	case language.ByLinkage:
		return true, "other programs can link to it"
	case language.ByCapital:
		if language.IsInternal(s.Path) {
			return false, "its package is internal"
		}
		if language.IsProgram(v.IndexedText(s.File).Bytes) {
			return false, "its package is a program"
		}
	case language.ByCrate:
		if strings.Contains(s.Signature, "pub(") {
			return false, "it is public only within its crate"
		}
		if path.Base(file.Path) == "main.rs" || strings.Contains("/"+file.Path, "/src/bin/") {
			return false, "its crate is a program"
		}
		return true, "it is declared pub"
	}
	return true, "it is exported"
}

// topLevel returns the outermost declaration that a symbol is part of.
func topLevel(v *query.View, s *graph.Symbol) *graph.Symbol {
	for depth := 0; v.Symbol(s.Parent).Qualified != "" && depth < 16; depth++ {
		s = v.Symbol(s.Parent)
	}
	return s
}

func publicByUnderscore(v *query.View, s *graph.Symbol) (bool, string) {
	top := topLevel(v, s)
	for _, o := range v.OccurrencesOf(top.Key) {
		if file := v.File(o.File); o.Use == graph.UseImport && path.Base(file.Path) == file.Lang().Loading.FolderFile && file.Flags&graph.TestFile == 0 {
			return true, file.Path + " imports " + top.Name
		}
	}
	if strings.Contains("."+v.File(s.File).Package+"."+strings.TrimSuffix(s.Qualified, s.Name), "._") {
		return false, "its module or class is private"
	}
	return true, "its name has no underscore in front"
}

// publicByManifest follows re-exports outward until it meets an entry point of the package.
func publicByManifest(v *query.View, s *graph.Symbol) (bool, string) {
	dir := v.NearestWith(path.Dir(s.Path), []string{"package.json"})
	entries := entryPoints(v, dir)
	if entries == nil {
		return true, "its file exports it"
	}
	top, files := topLevel(v, s), []graph.FileKey{s.File}
	passOn := func(symbol graph.Key, opening string) {
		for _, o := range v.OccurrencesOf(symbol) {
			if o.Use == graph.UseImport && !slices.Contains(files, o.File) && statementOpens(v, &o, opening) {
				files = append(files, o.File)
			}
		}
	}
	if top.Kind != graph.KindFile {
		if top.Flags&graph.Exported == 0 {
			return false, top.Name + " is not exported"
		}
		passOn(top.Key, "export ")
	}
	for i := 0; i < len(files); i++ {
		file := v.File(files[i])
		if isEntry(entries, strings.TrimPrefix(file.Path, dir+"/")) {
			return true, "the entry point " + file.Path + " exports " + top.Name
		}
		passOn(file.Symbol, "export *")
	}
	return false, "no entry point of package.json exports " + top.Name
}

// statementOpens reports whether the import or export that holds an occurrence starts so.
func statementOpens(v *query.View, o *graph.Occurrence, opening string) bool {
	for n := o.Line; n > 0; n-- {
		if line := string(v.IndexedText(o.File).Line(n)); strings.HasPrefix(line, "import") || strings.HasPrefix(line, "export") {
			return strings.HasPrefix(line, opening)
		}
	}
	return false
}

// entryPoints returns the files that a folder's package.json offers, without extensions.
func entryPoints(v *query.View, dir string) (entries []string) {
	var manifest struct{ Exports, Main, Module, Types any }
	if file := v.FileSymbol(path.Join(dir, "package.json")); file == nil || json.Unmarshal(v.IndexedText(file.File).Bytes, &manifest) != nil {
		return nil
	}
	for values := []any{manifest.Exports, manifest.Main, manifest.Module, manifest.Types}; len(values) > 0; values = values[1:] {
		switch value := values[0].(type) {
		case string:
			entries = append(entries, strings.TrimSuffix(stem(path.Clean(value)), ".d"))
		case []any:
			values = append(values, value...)
		case map[string]any:
			for _, inner := range value {
				values = append(values, inner)
			}
		}
	}
	return entries
}

// isEntry allows for a build, which turns src/a/b.ts into dist/a/b.js or dist/cjs/a/b.js.
func isEntry(entries []string, file string) bool {
	_, inSource, _ := strings.Cut(stem(file), "/")
	return slices.ContainsFunc(entries, func(entry string) bool {
		for range 3 {
			for _, name := range []string{stem(file), inSource} {
				if ok, _ := path.Match(entry, name); ok && name != "" {
					return true
				}
			}
			folder, rest, _ := strings.Cut(entry, "/")
			if !slices.Contains(buildFolders, folder) {
				break
			}
			entry = rest
		}
		return false
	})
}

var buildFolders = []string{"dist", "distribution", "build", "lib", "out", "cjs", "esm", "es", "types", "commonjs"}

func stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
