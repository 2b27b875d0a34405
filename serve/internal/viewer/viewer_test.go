package viewer

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/internal/testenv"
	"example.com/codegraph/serve/internal/export"
	"example.com/codegraph/serve/internal/joined"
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
func (d DB) Load() {} ¶ def method Load
`,
	"web/orders.go": `package web ¶ file web
func Order(s Saver) { ¶ def function Order +3
	s.Save() ¶ call store/db.go::Saver.Save
	find().Load() ¶ unknown Load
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
	// A repository without a manifest has the name of its checkout.
	root := filepath.Join(t.TempDir(), "shop")
	checkout := fstest.MapFS{}
	for name := range files {
		if !strings.Contains(name, hostile) {
			checkout[name] = new(fstest.MapFile)
		}
	}
	if err := os.CopyFS(root, checkout); err != nil {
		t.Fatal(err)
	}
	return query.NewView(joined.Alone(db), "1234", root)
}

// lending gives each request a view of its own.
func lending(v *query.View) Lender {
	return func(context.Context) (*query.View, func(), error) {
		return query.NewView(v.DB, v.Digest, v.Root), func() {}, nil
	}
}

// npm runs a script of the page's package, with Chromium at hand.
func npm(t *testing.T, script string, env ...string) {
	t.Helper()
	testenv.Need(t, "npm", "chromium")
	if _, err := os.Stat("page/node_modules/playwright-core"); err != nil {
		run(t, "page", nil, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
	}
	chromium, _ := exec.LookPath("chromium")
	run(t, "page", append(env, "CHROMIUM="+chromium), "npm", "run", script)
}

func run(t *testing.T, dir string, env []string, program string, args ...string) []byte {
	t.Helper()
	var said bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), &said
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s%s", program, args, err, out, &said)
	}
	return out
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
	before := maps.Clone(shop)
	before["store/disk.go"] = strings.ReplaceAll(shop["store/disk.go"], "unused", "gone")
	v, base := viewOf(t, shop), viewOf(t, before).DB.Local.DB
	save := func(page []byte) string {
		file := filepath.Join(t.TempDir(), "graph.html")
		if err := os.WriteFile(file, page, 0o600); err != nil {
			t.Fatal(err)
		}
		return file
	}
	file, excerpt := save(standalone(t, v, nil, base)), save(standalone(t, v, around(t, v, "flush", 1), nil))
	server := httptest.NewServer(localhttp.Policy{Loopback: true}.Wrap(Handler(lending(v), base)))
	defer server.Close()
	all := joinedView(t)
	joinedServer := httptest.NewServer(localhttp.Policy{Loopback: true}.Wrap(Handler(lending(all), nil)))
	defer joinedServer.Close()
	npm(t, "test", "VIEWER_URL="+server.URL+"/", "VIEWER_FILE="+file, "VIEWER_EXCERPT="+excerpt,
		"JOINED_URL="+joinedServer.URL+"/", "JOINED_FILE="+save(standalone(t, all, nil, nil)))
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
	h := Handler(lending(viewOf(t, shop)), nil)
	for status, names := range map[int][]string{
		http.StatusOK: {"overview", "digest", "symbols?digest=1234", "file/1?digest=1234", "relatives?digest=1234&symbol=2", "impact?digest=1234&target=flush"},
		http.StatusNotFound: {
			"file/0?digest=1234", "file/99?digest=1234", "file/x?digest=1234", "?digest=1234", "before/1?digest=1234",
			"relatives?digest=1234&symbol=999", "sql?digest=1234",
		},
		http.StatusConflict:   {"symbols", "file/1", "file/1?digest=5678", "relatives?digest=5678&symbol=2"},
		http.StatusBadRequest: {"impact?digest=1234&target=nowhere", "impact?digest=1234&target=flush&depth=-1", "path?digest=1234&from=flush"},
	} {
		for _, name := range names {
			w := httptest.NewRecorder()
			h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/data/"+name, nil))
			if w.Code != status || json.Valid(w.Body.Bytes()) != (status == http.StatusOK) {
				t.Errorf("%q: %d %s", name, w.Code, w.Body)
			}
		}
	}
}

func TestName(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"go.mod", "// of the till\r\nmodule example.com/acme/till/v2\r\n", "till"},
		{"pyproject.toml", "[tool.x]\nname = 'x'\n\n[project]\r\nversion = '1'\r\n\r\nname = \"Till\"\r\n", "Till"},
		{"Cargo.toml", "[package]\nversion = '1'\n[[bin]]\nname = 'x'\n", "shop"},
		{"package.json", `{"private": true, "name": "@acme/till"}`, "till"},
		{"package.json", `{"name": "@acme/root"}`, "acme"},
		{"package.json", `{"name": "root"}`, "shop"},
		{"package.json", `{"author": {"name": "Ada"}}`, "shop"},
	} {
		files := maps.Clone(shop)
		files[c.file] = c.text
		if got := newSite(viewOf(t, files), nil, nil).name(); got != c.want {
			t.Errorf("%s with %q: got %q, want %q", c.file, c.text, got, c.want)
		}
	}
	v := viewOf(t, shop)
	v.Root = t.TempDir()
	if got := newSite(v, nil, nil).name(); got != "Repository" {
		t.Errorf("outside the checkout, got %q", got)
	}
}

// Each implementation has all the calls of the interface's method as its callers.
func TestStandaloneHoldsSharedCallsOnce(t *testing.T) {
	size := func(n int) int {
		text := "package a ¶ file a\nSave() ¶ def method Saver.Save\n"
		for i := range n {
			text += fmt.Sprintf("func Save() {} ¶ def method T%d.Save; is overrides a.go::Saver.Save\n", i)
			text += fmt.Sprintf("func f%d() { s.Save() } ¶ def function f%[1]d; call a.go::Saver.Save\n", i)
		}
		s, shared := newSite(viewOf(t, map[string]string{"a.go": text}), nil, nil), newPool()
		records := s.records(1, shared)
		data, err := json.Marshal([]any{records, shared.lists})
		if err != nil {
			t.Fatal(err)
		}
		return len(data)
	}
	if small, large := size(50), size(200); large > 5*small {
		t.Errorf("four times the code took %d bytes in place of %d", large, small)
	}
}
