package query

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// dartPreparedBy adds a test file's main, which holds its outermost hooks, to the groups.
func dartPreparedBy(all *suite, s *graph.Symbol) []*graph.Symbol {
	if s.Qualified == "main" {
		return where(all.under(s), isTest)
	}
	return scriptPreparedBy(all, s)
}

// dartCommands runs whole files, or the whole package when a test is declared
// in a helper that some other file's main calls.
func dartCommands(b *batch) [][]string {
	command := []string{"dart", "test"}
	if b.needsFlutter() {
		command[0] = "flutter"
	}
	files := b.each(b.path)
	if slices.ContainsFunc(files, func(file string) bool { return !strings.HasSuffix(file, "_test.dart") }) {
		return [][]string{command}
	}
	if files = widen(files); files[0] == "." {
		files = nil
	}
	return [][]string{append(command, files...)}
}

func (b *batch) needsFlutter() bool {
	files, manifest := b.Files(), path.Join(b.dir, "pubspec.yaml")
	i := slices.IndexFunc(files, func(f graph.File) bool { return f.Path == manifest })
	if i < 0 {
		return false
	}
	text, _ := b.DB.Text(files[i].Key) // without it, the plain command is the best guess
	return bytes.Contains(text, []byte("sdk: flutter"))
}
