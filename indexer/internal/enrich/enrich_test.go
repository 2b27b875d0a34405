package enrich_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/indexer/internal/enrich"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphtest"
)

func sample(t *testing.T) *graph.Graph {
	g := graphtest.Build(map[string]string{
		"a.go": `import "c" ¶ import c.go
func A() { Hub(); Often() } ¶ def function A; call b.go::Hub; call b.go::Often
func B() { Hub(); Copy() } ¶ def function B; call b.go::Hub; call ext:io::Copy inferred
func C() { Hub(); Pipe() } ¶ def function C; call b.go::Hub; call ext:io::Pipe inferred`,
		"b.go": `func Hub() {} ¶ def function Hub
func Often() {} ¶ def function Often
func Tested() {} ¶ def function Tested
func Unused() { Unused() } ¶ def function Unused; call b.go::Unused`,
		"b_test.go": `func T() { Tested() } ¶ file b test; def function T; call b.go::Tested`,
		"c.go":      `// Hub ¶ mention b.go::Hub`,
	})
	if err := enrich.Run(t.Context(), g, nil); err != nil {
		t.Fatal(err)
	}
	return g
}

func TestRankFollowsUsesInProductCode(t *testing.T) {
	g, rank := sample(t), map[string]graph.Rank{}
	for i, s := range g.Symbols {
		rank[s.Name] = g.Ranks[i]
	}
	if rank["Hub"] <= rank["Often"] || rank["Often"] <= rank["Unused"] || rank["Tested"] != rank["Unused"] || rank["Copy"] != rank["Unused"] {
		t.Errorf("got %v", rank)
	}
}

func TestDependencies(t *testing.T) {
	g := sample(t)
	copyKey := graph.Key(len(g.Symbols) - 1)
	want := []graph.Dependency{
		{From: 1, Package: copyKey, Uses: 2, Confidence: graph.Inferred}, {From: 1, To: 2, Uses: 4}, {From: 1, To: 4}, {From: 3, To: 2, Uses: 1},
	}
	if !slices.Equal(g.Dependencies, want) {
		t.Errorf("got %v, want %v", g.Dependencies, want)
	}
}

func TestResultsAreStored(t *testing.T) {
	g := sample(t)
	db, err := graphdb.Open(graphtest.Database(t, g))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if got, err := db.Ranks(); err != nil || !slices.Equal(got, g.Ranks) {
		t.Errorf("got %v, %v; want %v", got, err, g.Ranks)
	}
	if got, err := db.Dependencies(); err != nil || !slices.Equal(got, g.Dependencies) {
		t.Errorf("got %v, %v; want %v", got, err, g.Dependencies)
	}
}

func TestRanksKeepTheirMean(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, text := rapid.IntRange(1, 20).Draw(t, "functions"), ""
		for i := range n {
			text += fmt.Sprintf("func F%d() ¶ def function F%[1]d", i)
			for _, callee := range rapid.SliceOfN(rapid.IntRange(0, n-1), 0, 5).Draw(t, "callees") {
				text += fmt.Sprintf("; call a.go::F%d", callee)
			}
			text += "\n"
		}
		g := graphtest.Build(map[string]string{"a.go": text})
		if err := enrich.Run(t.Context(), g, nil); err != nil {
			t.Fatal(err)
		}
		excess := 0
		for _, r := range g.Ranks {
			excess += int(r) - int(graph.MeanRank)
		}
		if max(excess, -excess) > len(g.Ranks) || slices.Min(g.Ranks) == 0 {
			t.Fatalf("got %v", g.Ranks)
		}
	})
}
