package serve_test

import (
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphtest"
)

func TestWhatAServerKeepsIsBounded(t *testing.T) {
	// The texts and the symbols would each take over 16 MB.
	const files, each, most = 400, 100, 12 << 20
	sources := map[string]string{}
	for f := range files {
		var b strings.Builder
		for n := range each {
			fmt.Fprintf(&b, "func F%d(%s) {} ¶ def function F%[1]d\n", n, strings.Repeat("-", 400))
		}
		sources[fmt.Sprintf("part%d.go", f)] = b.String()
	}
	s := open(t, graphtest.Build(sources))
	live := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := live()
	for f := range files {
		file := fmt.Sprintf("part%d.go", f)
		ask(t, s, "outline", args{"target": file, "limit": 1})
		ask(t, s, "source", args{"targets": file + "::F1"})
	}
	if kept := live() - before; kept > most {
		t.Errorf("the server keeps %d MB", kept>>20)
	}
}

func TestAPageIsTheSameWhateverIsLeftUnbuilt(outer *testing.T) {
	g := crowd(19, 23)
	for i := range g.Files {
		g.Files[i].Flags = []graph.FileFlags{0, graph.TestFile, 0, graph.Generated}[i%4]
	}
	for i := range g.Occurrences {
		g.Occurrences[i].Confidence = graph.Confidence(i % 3)
	}
	c := checkOut(outer, g)
	c.edit("dir0/part003.go", "\tHot()\n", "")
	c.edit("dir2/part017.go", "\tHot()\n", "\tHot()\n\tHot(1)\n\tHot(2)\n")
	c.write("dir1/new.go", "Hot()\n")
	whole := askJSON(outer, c.Server, "callers", args{"target": "Hot", "limit": 999})
	headline, _, _ := strings.Cut(ask(outer, c.Server, "callers", args{"target": "Hot"}), "\n")
	if whole.Total != 19*23-1+2+1 {
		outer.Fatalf("got %d rows", whole.Total)
	}
	rapid.Check(outer, func(t *rapid.T) {
		offset, limit := rapid.IntRange(0, 400).Draw(t, "offset"), rapid.IntRange(1, 30).Draw(t, "limit")
		got := askJSON(outer, c.Server, "callers", args{"target": "Hot", "offset": offset, "limit": limit})
		if want := whole.Rows[offset : offset+limit]; got.Total != whole.Total || !slices.Equal(got.Rows, want) {
			t.Fatalf("got %v, want %v of %d", got, want, whole.Total)
		}
		folders := map[string]int{}
		for _, row := range whole.Rows[offset+limit:] {
			folders[path.Dir(row.File)]++
		}
		text := ask(outer, c.Server, "callers", args{"target": "Hot", "offset": offset, "limit": limit})
		if !strings.HasPrefix(text, headline) || offset < 200 && !strings.Contains(text, fmt.Sprintf("%d in dir1/", folders["dir1"])) {
			t.Fatalf("want %q and %v in:\n%s", headline, folders, text)
		}
	})
}

func TestEveryCallOfAnInterfaceGoesThroughItsSurestImplementation(t *testing.T) {
	s := open(t, graphtest.Build(map[string]string{"a.go": `func leaf() {} ¶ def function leaf
Run() ¶ def method I.Run
func (A) Run() { leaf() } ¶ def method A.Run; is overrides a.go::I.Run; call a.go::leaf inferred
func (B) Run() { leaf() } ¶ def method B.Run; is overrides a.go::I.Run; call a.go::leaf
func (C) Run() { leaf() } ¶ def method C.Run; is overrides a.go::I.Run; call a.go::leaf
func first(i I) { i.Run() } ¶ def function first; call a.go::I.Run
func second(i I) { i.Run() } ¶ def function second; call a.go::I.Run
func third(i I) { i.Run() } ¶ def function third; call a.go::I.Run
`}))
	if reply := ask(t, s, "impact", args{"target": "leaf", "depth": 1}); strings.Count(reply, "+]  calls leaf") != 3 {
		t.Errorf("want more past each implementation in:\n%s", reply)
	}
	if reply := ask(t, s, "impact", args{"target": "leaf", "depth": 2}); strings.Count(reply, "calls B.Run") != 3 || !strings.Contains(reply, "3, all dispatch") {
		t.Errorf("want three calls of B.Run in:\n%s", reply)
	}
}
