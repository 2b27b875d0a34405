package query

import (
	"cmp"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// Folder returns the folder that text names, "." for the root, or "" if it names
// none. It reads text as a path from the root, else from the working folder or the
// top of the disk.
func (v *View) Folder(text string) string {
	for _, folder := range v.Readings(text) {
		if slices.ContainsFunc(v.Files(), func(f graph.File) bool { return Under(f.Path, folder) }) {
			return folder
		}
	}
	return ""
}

// Readings returns the paths in the graph that text can mean: as one from the
// root, and as one from the working folder or the top of the disk.
func (v *View) Readings(text string) []string {
	paths := []string{path.Clean(strings.ReplaceAll(text, `\`, "/"))}
	if abs, err := filepath.Abs(text); err == nil {
		if rel, err := filepath.Rel(v.Root, abs); err == nil {
			// One of the two may be spelled through a link, or on Windows in another case.
			if !filepath.IsLocal(rel) || runtime.GOOS == "windows" {
				resolved, _ := filepath.Rel(withoutLinks(v.Root), withoutLinks(abs))
				rel = cmp.Or(resolved, rel)
			}
			paths = append(paths, filepath.ToSlash(rel))
		}
	}
	return paths
}

// StartsHere reports whether a path says that it starts from the working folder.
func StartsHere(text string) bool {
	return text == "." || strings.HasPrefix(text, "./") || strings.HasPrefix(text, `.\`)
}

// withoutLinks resolves the links in as much of an absolute path as exists.
func withoutLinks(abs string) string {
	if resolved, err := filepath.EvalSymlinks(abs); err == nil {
		return resolved
	}
	if dir := filepath.Dir(abs); dir != abs {
		return filepath.Join(withoutLinks(dir), filepath.Base(abs))
	}
	return abs
}

// Under reports whether a path lies in a folder, at any depth.
func Under(file, folder string) bool {
	return folder == "." || len(file) > len(folder) && file[len(folder)] == '/' && file[:len(folder)] == folder
}

// FileAround returns the file that holds a symbol of the repository, without
// reading the symbol.
func (v *View) FileAround(symbol graph.Key) *graph.File {
	files := v.FilesOf(v.DB.MemberOf(symbol))
	i, _ := slices.BinarySearchFunc(files, symbol+1, func(f graph.File, key graph.Key) int { return int(f.Symbol - key) })
	if i == 0 {
		return new(graph.File)
	}
	return &files[i-1]
}

// NearestWith returns the first folder from dir upward that holds one of the files, else the root.
func (v *View) NearestWith(dir string, names []string) string {
	holds := func(name string) bool { return v.Holds(dir, name) }
	for dir != path.Dir(dir) && !slices.ContainsFunc(names, holds) {
		dir = path.Dir(dir)
	}
	return dir
}

// Holds reports whether a folder of the graph has a file of this name.
func (v *View) Holds(dir, name string) bool { return v.FileSymbol(path.Join(dir, name)) != nil }
