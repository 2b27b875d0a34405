package viewer

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/internal/testenv"
	"example.com/codegraph/serve/internal/export"
	"example.com/codegraph/serve/internal/localhttp"
	"example.com/codegraph/serve/internal/query"
)

// page/test/browser.ts knows these names.
const hostile = "</script><img/src=x/onerror=alert(1)>\"'&\x1b[31m"

var shop = map[string]string{
	"store/db.go": `package store ¶ file store
type Saver interface { ¶ def interface Saver +2
	Save() ¶ def method Saver.Save
}
// Save writes a row.
func (d DB) Save() { ¶ def method DB.Save +2; is overrides store/db.go::Saver.Save
	_ = "é😀"; flush() ¶ call store/disk.go::flush
}
`,
	"store/disk.go": `package store ¶ file store
func flush() {} ¶ def function flush
func unused() {} ¶ def function unused
`,
	"web/orders.go": `package web ¶ file web
func Order(s Saver) { ¶ def function Order +2
	s.Save(); find().Save() ¶ call store/db.go::Saver.Save; unknown Save
}
`,
	"web/orders_test.go": `package web ¶ file web test
func TestOrder() { Order(nil) } ¶ def function TestOrder; call web/orders.go::Order inferred
`,
	"web/" + hostile + ".go": "package web ¶ file web\nfunc odd() { // " + hostile + " ¶ def function odd\n",
}

func viewOf(t *testing.T, files map[string]string) *query.View {
	t.Helper()
	g := graphtest.Build(files)
	g.Structure.Communities = []graph.Community{{Name: "store"}, {Name: "web"}}
	for _, f := range g.Files {
		place := graph.Place{Community: 1}
		if f.Package == "web" {
			place = graph.Place{Community: 2, Layer: 2}
		}
		g.Structure.Places = append(g.Structure.Places, place)
	}
	g.Dependencies = []graph.Dependency{{From: 1, To: 2, Uses: 1}, {From: 4, To: 1, Uses: 3}}
	g.Structure.Surprises = []graph.Tie{{From: 4, To: 1, Uses: 3}}
	g.Structure.Cycles = []graph.Cycle{{Folders: true, Members: []graph.FileKey{4}}}
	for i := range g.Symbols {
		switch s := &g.Symbols[i]; s.Name {
		case "unused":
			g.Dead = append(g.Dead, s.Key)
		case "odd":
			s.Qualified += hostile
		}
	}
	db, err := graphdb.Open(graphtest.Database(t, g))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return query.NewView(db, "", "/src/shop")
}

func standalone(t *testing.T, v *query.View, only export.Excerpt, base *graphdb.DB) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := Standalone(&out, v, only, base); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func around(t *testing.T, v *query.View, name string, steps int) export.Excerpt {
	t.Helper()
	found, err := v.Resolve(name)
	if err != nil {
		t.Fatal(err)
	}
	return export.Around(v, found, steps)
}

func TestInBrowser(t *testing.T) {
	testenv.Need(t, "npm", "chromium")
	npm := func(env []string, args ...string) {
		cmd := exec.CommandContext(t.Context(), "npm", args...)
		cmd.Dir, cmd.Env = "page", append(os.Environ(), env...)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("npm %v: %v\n%s", args, err, out)
		}
	}
	if _, err := os.Stat("page/node_modules/playwright-core"); err != nil {
		npm(nil, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
	}
	before := maps.Clone(shop)
	before["store/disk.go"] = strings.ReplaceAll(shop["store/disk.go"], "unused", "gone")
	v, base := viewOf(t, shop), viewOf(t, before).DB
	save := func(page []byte) string {
		file := filepath.Join(t.TempDir(), "graph.html")
		if err := os.WriteFile(file, page, 0o600); err != nil {
			t.Fatal(err)
		}
		return file
	}
	file, excerpt := save(standalone(t, v, nil, base)), save(standalone(t, v, around(t, v, "flush", 1), nil))
	server := httptest.NewServer(localhttp.Policy{Loopback: true}.Wrap(Handler(v, base)))
	defer server.Close()
	chromium, _ := exec.LookPath("chromium")
	npm([]string{"CHROMIUM=" + chromium, "VIEWER_URL=" + server.URL + "/", "VIEWER_FILE=" + file, "VIEWER_EXCERPT=" + excerpt}, "test")
}

func TestStandaloneIsRepeatable(t *testing.T) {
	if !bytes.Equal(standalone(t, viewOf(t, shop), nil, nil), standalone(t, viewOf(t, shop), nil, nil)) {
		t.Error("the same graph gave two different pages")
	}
}

func TestOnlyLeavesOutTheRest(t *testing.T) {
	v := viewOf(t, shop)
	s := newSite(v, around(t, v, "flush", 0), nil)
	g, o := s.symbols(), s.overview()
	var names []string
	for _, y := range g.Symbols {
		names = append(names, y.Name)
	}
	if !slices.Equal(names, []string{"", "flush"}) || len(o.Files) != 1 || len(g.Links)+len(o.Dependencies)+len(o.Surprises) > 0 {
		t.Errorf("want flush and its file alone, got %+v and %+v", g, o)
	}
}

func TestExcerptNamesItsTarget(t *testing.T) {
	v := viewOf(t, shop)
	for id, kind := range map[string]graph.Kind{"store/db.go": graph.KindFile, "store/db.go::Saver": graph.KindInterface} {
		if got := newSite(v, around(t, v, id, 1), nil).overview().Around; got == nil || *got != (target{id, kind, id}) {
			t.Errorf("%s: got %+v", id, got)
		}
	}
}

func TestChunks(t *testing.T) {
	h := Handler(viewOf(t, shop), nil)
	for name, found := range map[string]bool{"overview": true, "symbols": true, "file/1": true, "file/0": false, "file/99": false, "file/x": false, "": false} {
		w := httptest.NewRecorder()
		h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/data/"+name, nil))
		if json.Valid(w.Body.Bytes()) != found || (w.Code == http.StatusNotFound) == found {
			t.Errorf("%q: %d %s", name, w.Code, w.Body)
		}
	}
}
