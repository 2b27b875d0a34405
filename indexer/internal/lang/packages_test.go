package lang

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/testenv/fuzztest"
)

// packagesOf takes the files of an archive, each of which declares the package "p".
func packagesOf(archive []byte) graph.Packages {
	tree, g := &repo.Tree{}, &graph.Graph{}
	for _, f := range txtar.Parse(archive).Files {
		if filepath.IsLocal(f.Name) && filepath.ToSlash(filepath.Clean(f.Name)) == f.Name && f.Name != "." {
			tree.Files = append(tree.Files, &repo.File{Path: f.Name, Language: language.OfPath(f.Name).Name, Text: f.Data})
		}
	}
	slices.SortFunc(tree.Files, func(a, b *repo.File) int { return strings.Compare(a.Path, b.Path) })
	for _, f := range tree.Files {
		g.Files = append(g.Files, graph.File{Path: f.Path, Language: f.Language, Package: "p"})
	}
	return Packages(tree, g)
}

func FuzzPackages(f *testing.F) {
	names, _ := filepath.Glob("../../testdata/packages/*.txtar")
	var seeds [][]byte
	for _, name := range names {
		seed, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		seeds = append(seeds, seed)
	}
	fuzztest.Add(f, 300, seeds...)
	f.Fuzz(func(t *testing.T, archive []byte) {
		all := packagesOf(archive)
		if again := packagesOf(archive); !reflect.DeepEqual(all, again) {
			t.Errorf("got %+v, and then %+v", all, again)
		}
		if stored, _ := json.Marshal(all); strings.Contains(string(stored), "://") || strings.Contains(string(stored), `:"/`) {
			t.Errorf("an address or an absolute path is in %s", stored)
		}
		for _, r := range all.Required {
			if admits, known := r.Admits(r.Version); admits && !known {
				t.Errorf("%+v admits what it cannot judge", r)
			}
		}
	})
}
