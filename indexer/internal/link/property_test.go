package link_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// TestDamagedCodeStillGivesASoundGraph cuts, repeats and swaps parts of the
// marked repositories, as half-finished edits do.
func TestDamagedCodeStillGivesASoundGraph(outer *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	var trees []*repo.Tree
	for _, name := range archives {
		text, err := os.ReadFile(name)
		if err != nil {
			outer.Fatal(err)
		}
		trees = append(trees, scan(outer, string(text)))
	}
	rapid.Check(outer, func(t *rapid.T) {
		whole := rapid.SampledFrom(trees).Draw(t, "tree")
		tree := &repo.Tree{Root: whole.Root}
		for _, f := range whole.Files {
			damaged := *f
			damaged.Text = damage(t, f.Text)
			tree.Files = append(tree.Files, &damaged)
		}
		g := build(outer, tree, "none")
		checkSound(t, g)
		if !reflect.DeepEqual(g, build(outer, tree, "none")) {
			t.Fatal("two runs gave two graphs")
		}
	})
}

func damage(t *rapid.T, clean []byte) []byte {
	text := []rune(string(clean))
	for range rapid.IntRange(0, 4).Draw(t, "edits") {
		at, from := rapid.IntRange(0, len(text)).Draw(t, "at"), rapid.IntRange(0, len(text)).Draw(t, "from")
		cut, pasted := rapid.IntRange(0, 12).Draw(t, "cut"), rapid.IntRange(0, 40).Draw(t, "pasted")
		text = slices.Concat(text[:at], text[from:min(from+pasted, len(text))], text[min(at+cut, len(text)):])
	}
	return []byte(string(text))
}

func checkSound(t rapid.TB, g *graph.Graph) {
	ids := map[string]bool{}
	for i, s := range g.Symbols {
		if s.Key != graph.Key(i+1) || ids[s.ID()] || s.Line < s.StartLine || s.Line > s.EndLine || s.Name == "" {
			t.Fatalf("unsound symbol %+v", s)
		}
		ids[s.ID()] = true
		if !s.External() && s.Kind != graph.KindFile && (s.Parent < 1 || s.Parent == s.Key) {
			t.Fatalf("%s has no parent", s.ID())
		}
	}
	for _, o := range g.Occurrences {
		lines := strings.Split(string(g.File(o.File).Text), "\n")
		declaredHere := g.Symbol(o.Within).File == o.File || slices.ContainsFunc(g.Declarations, func(d graph.Declaration) bool {
			return d.Symbol == o.Within && d.File == o.File
		})
		if o.Symbol < 1 || !declaredHere || int(o.Col) > len([]rune(lines[o.Line-1])) ||
			o.Use == graph.UseCall && o.EndLine < o.Line {
			t.Fatalf("unsound occurrence %+v", o)
		}
	}
}
