package routes

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"example.com/codegraph/indexer/internal/enrich/flutter"
	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/lang/sciptest"
	"example.com/codegraph/indexer/internal/link"
	"example.com/codegraph/indexer/internal/precise/cache"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// linked returns the graph of a tree, with its syntax.
func linked(t rapid.TB, tree *repo.Tree) (*graph.Graph, syntax.Files) {
	for _, f := range tree.Files {
		if language := lang.ForPath(f.Path); language != nil {
			f.Language = language.Name
		}
	}
	parsed, err := link.Parse(context.Background(), tree, cache.Syntax{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	g, err := link.Link(context.Background(), parsed, nil, link.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return g, parsed.Files()
}

func findAll(g *graph.Graph, parsed syntax.Files, known []*framework) []graph.Signal {
	var files []*graph.File
	for i := range g.Files {
		if !isTest(&g.Files[i]) {
			files = append(files, &g.Files[i])
		}
	}
	return find(values.NewReader(g, parsed), files, known)
}

func signalsOf(t *testing.T, archive string) []graph.Signal {
	g, parsed := linked(t, sciptest.Tree(t, archive))
	return findAll(g, parsed, frameworks())
}

// The last sample is the one whose replies cmd/cg checks.
func TestDamagedCodeGivesSignalsInItsFiles(t *testing.T) {
	const answers = "../../../../cmd/cg/testdata/answers/"
	for _, path := range append(applications(t), answers+"routes.txtar", answers+"requests.txtar") {
		t.Run(filepath.Base(path), func(t *testing.T) { damage(t, path) })
	}
}

func damage(t *testing.T, path string) {
	archive, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	sample := string(txtar.Format(&txtar.Archive{Files: txtar.Parse(archive).Files}))
	if len(signalsOf(t, sample)) == 0 {
		t.Fatal("the sample has no signals")
	}
	scraps := strings.Fields("( ) [ ] { } , . = => + @ \" ` ${ % as < > : / \\")
	tree := sciptest.Tree(t, sample)
	whole := map[string][]byte{}
	for _, f := range tree.Files {
		whole[f.Path] = f.Text
	}
	rapid.Check(t, func(t *rapid.T) {
		for _, f := range tree.Files {
			f.Text = whole[f.Path]
			from := rapid.IntRange(0, len(f.Text)).Draw(t, "from")
			to := min(from+rapid.SampledFrom([]int{0, 1, 5, 20, 1000}).Draw(t, "length"), len(f.Text))
			f.Text = slices.Concat(f.Text[:from], []byte(rapid.SampledFrom(scraps).Draw(t, "scrap")), f.Text[to:])
		}
		g, parsed := linked(t, tree)
		flutter.Find(g, parsed)
		for _, s := range findAll(g, parsed, frameworks()) {
			if s.Symbol == 0 || s.Line < 1 || int(s.Line) > g.File(s.File).Lines {
				t.Fatalf("got %+v", s)
			}
		}
	})
}

func TestCyclesEnd(t *testing.T) {
	found := signalsOf(t, `-- a.js --
import express from "express";
const a = express.Router(), b = express.Router();
const x = y + y, y = x + x;
a.use("/b", b);
b.use("/a", a);
function add(r) { r.get("/c", add); add(r); return add(r); }
add(a);
fetch("/" + x);
`)
	if !slices.ContainsFunc(found, func(s graph.Signal) bool { return strings.HasSuffix(s.Topic, "/c") }) {
		t.Errorf("got %+v", found)
	}
}

func TestARouteHasTheMethodThatItSpells(t *testing.T) {
	var got []string
	for _, s := range signalsOf(t, `-- a.ts --
import { Hono } from "hono";
const app = new Hono();
app.on('GET', '/a', (c) => c.text("a"));
app.on(['put', 'PURGE'], '/b', (c) => c.text("b"));
app.on('ALL', '/c', (c) => c.text("c"));
app.on(chosen(), '/d', (c) => c.text("d"));
`) {
		got = append(got, s.Topic)
	}
	if want := []string{"GET /a", "PURGE /b", "PUT /b", "ANY /c", "ANY /d"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
