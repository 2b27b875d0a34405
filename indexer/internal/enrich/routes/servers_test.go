package routes

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/codegraph/indexer/internal/lang/sciptest"
	"example.com/codegraph/internal/graph"
)

func applications(t *testing.T) []string {
	paths, err := filepath.Glob("testdata/servers/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no applications:", err)
	}
	return paths
}

// An application's comment lists its signals, in any order.
func TestServers(t *testing.T) {
	for _, path := range applications(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			g, parsed := linked(t, sciptest.Tree(t, string(txtar.Format(&txtar.Archive{Files: archive.Files}))))
			var got []string
			for _, s := range findAll(g, parsed, frameworks()) {
				line := strings.TrimSpace(described(g, []graph.Signal{s})[0])
				switch s.Role {
				case graph.Aims:
					line += " aimed at"
				case graph.Hides:
					line = "unread " + s.Framework
				case graph.Guards:
					line += " guards"
				}
				got = append(got, line)
			}
			want := strings.Split(strings.TrimSpace(string(archive.Comment)), "\n")
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) {
				t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		})
	}
}
