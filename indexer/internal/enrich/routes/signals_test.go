package routes_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"example.com/codegraph/indexer/internal/enrich/flutter"
	"example.com/codegraph/indexer/internal/enrich/routes"
	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/lang/sciptest"
	"example.com/codegraph/indexer/internal/link"
	"example.com/codegraph/internal/graph"
)

func linked(t testing.TB, archive string) *graph.Graph {
	tree := sciptest.Tree(t, archive)
	for _, f := range tree.Files {
		if language := lang.ForPath(f.Path); language != nil {
			f.Language = language.Name
		}
	}
	parsed, err := link.Parse(t.Context(), tree)
	if err != nil {
		t.Fatal(err)
	}
	g, err := link.Link(t.Context(), parsed, nil)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func all(*graph.File) bool { return true }

// The sample is the one whose replies cmd/cg checks.
func TestDamagedCodeGivesSignalsInItsFiles(t *testing.T) {
	archive, err := os.ReadFile("../../../../cmd/cg/testdata/answers/routes.txtar")
	if err != nil {
		t.Fatal(err)
	}
	g := linked(t, string(txtar.Format(&txtar.Archive{Files: txtar.Parse(archive).Files})))
	if len(routes.Find(g, all)) == 0 {
		t.Fatal("the sample has no signals")
	}
	scraps := strings.Fields("( ) [ ] { } , . = => + @ \" ` ${ % as < > : / \\")
	rapid.Check(t, func(t *rapid.T) {
		damaged := *g
		damaged.Files = slices.Clone(g.Files)
		for i := range damaged.Files {
			f := &damaged.Files[i]
			from := rapid.IntRange(0, len(f.Text)).Draw(t, "from")
			to := min(from+rapid.SampledFrom([]int{0, 1, 5, 20, 1000}).Draw(t, "length"), len(f.Text))
			f.Text = slices.Concat(f.Text[:from], []byte(rapid.SampledFrom(scraps).Draw(t, "scrap")), f.Text[to:])
		}
		flutter.Find(&damaged)
		for _, s := range routes.Find(&damaged, all) {
			if s.Symbol == 0 || s.Line < 1 || int(s.Line) > g.File(s.File).Lines {
				t.Fatalf("got %+v", s)
			}
		}
	})
}

func TestCyclesEnd(t *testing.T) {
	found := routes.Find(linked(t, `-- a.js --
import express from "express";
const a = express.Router(), b = express.Router();
const x = y + y, y = x + x;
a.use("/b", b);
b.use("/a", a);
function add(r) { r.get("/c", add); add(r); return add(r); }
add(a);
fetch("/" + x);
`), all)
	if !slices.ContainsFunc(found, func(s graph.Signal) bool { return strings.HasSuffix(s.Topic, "/c") }) {
		t.Errorf("got %+v", found)
	}
}

func TestARouteHasTheMethodThatItSpells(t *testing.T) {
	var got []string
	for _, s := range routes.Find(linked(t, `-- a.ts --
import { Hono } from "hono";
const app = new Hono();
app.on('GET', '/a', (c) => c.text("a"));
app.on(['put', 'PURGE'], '/b', (c) => c.text("b"));
app.on('ALL', '/c', (c) => c.text("c"));
app.on(chosen(), '/d', (c) => c.text("d"));
`), all) {
		got = append(got, s.Topic)
	}
	if want := []string{"GET /a", "PURGE /b", "PUT /b", "ANY /c", "ANY /d"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
