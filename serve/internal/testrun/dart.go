package testrun

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// dartPreparedBy adds a test file's main, which holds its outermost hooks, to the groups.
func dartPreparedBy(all *Suite, s *graph.Symbol) []*graph.Symbol {
	if s.Qualified == "main" {
		return query.Where(all.under(s), query.IsTest)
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
	manifest := b.FileSymbol(path.Join(b.dir, "pubspec.yaml"))
	return manifest != nil && bytes.Contains(b.IndexedText(manifest.File).Bytes, []byte("sdk: flutter"))
}
