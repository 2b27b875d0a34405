package structure_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"example.com/codegraph/indexer/internal/enrich/structure"
	"example.com/codegraph/internal/graph"
)

func isProduct(f *graph.File) bool { return f.Flags == 0 }

func TestExtremeGraphs(t *testing.T) {
	const files = 20_000
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		name          string
		edges, cycled int
		to            func(from int) int
	}{
		{"no edges", 0, 0, nil},
		{"one giant cycle", files, files, func(from int) int { return (from + 1) % files }},
		{"a million edges", 1_000_000, files, func(from int) int { return (from + 1 + random.IntN(files-1)) % files }},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := new(graph.Graph)
			for i := range files {
				g.Files = append(g.Files, graph.File{Key: graph.FileKey(i + 1), Path: fmt.Sprintf("p%03d/f%05d.ts", i/40, i), Language: "typescript", Lines: 9})
			}
			for i := range c.edges {
				g.Dependencies = append(g.Dependencies, graph.Dependency{From: graph.FileKey(i%files + 1), To: graph.FileKey(c.to(i%files) + 1), Uses: 1})
			}
			s, cycled, names := structure.Find(g, productFiles(g)), 0, map[string]bool{}
			for i, p := range s.Places {
				if p.Community == 0 {
					t.Fatalf("%s has no community", g.Files[i].Path)
				}
				cycled += int(min(p.Cycle, 1))
			}
			for _, community := range s.Communities {
				names[community.Name] = true
			}
			if cycled != c.cycled || len(s.Communities) > 36 || len(names) != len(s.Communities) {
				t.Errorf("got %d files in cycles, and the communities %v", cycled, s.Communities)
			}
		})
	}
}

func TestANameRepeatsNoWord(t *testing.T) {
	g := new(graph.Graph)
	for i, name := range []string{"cmd/search/a.go", "internal/search/b.go", "web/search/c.go"} {
		g.Files = append(g.Files, graph.File{Key: graph.FileKey(i + 1), Path: name, Language: "go", Lines: 10})
		g.Dependencies = append(g.Dependencies, graph.Dependency{From: graph.FileKey(i + 1), To: graph.FileKey((i+1)%3 + 1), Uses: 9})
	}
	if got := structure.Find(g, productFiles(g)).Communities; len(got) != 1 || got[0].Name != "search" {
		t.Errorf("got %+v, want one that is named search", got)
	}
}

func TestCommunitiesAreNamedAndTestsFollow(t *testing.T) {
	g := new(graph.Graph)
	for i, name := range []string{"src/billing/a.py", "src/billing/b.py", "src/billing/c.py", "src/mail/d.py", "src/mail/e.py", "src/mail/f.py", "tests/test_d.py"} {
		g.Files = append(g.Files, graph.File{Key: graph.FileKey(i + 1), Path: name, Language: "python", Lines: 10})
	}
	g.Files[6].Flags = graph.TestFile
	for _, ends := range [][2]graph.FileKey{{1, 2}, {1, 3}, {1, 4}, {2, 3}, {4, 5}, {4, 6}, {5, 6}, {7, 1}, {7, 4}} {
		g.Dependencies = append(g.Dependencies, graph.Dependency{From: ends[0], To: ends[1], Uses: 2})
	}
	s := structure.Find(g, productFiles(g))
	var got []string
	for _, p := range s.Places {
		got = append(got, fmt.Sprint(s.Communities[p.Community-1].Name, p.Layer))
	}
	if want := "[billing3 billing1 billing0 mail2 mail1 mail0 mail0]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func productFiles(g *graph.Graph) (files []*graph.File) {
	for i := range g.Files {
		if f := &g.Files[i]; f.IsCode() && isProduct(f) {
			files = append(files, f)
		}
	}
	return files
}
