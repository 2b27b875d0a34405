package viewer

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
)

// joinedView has the repositories that page/test/repositories.ts knows: a library, its user, and that one's client.
func joinedView(t *testing.T) *query.View {
	t.Helper()
	source := func(name, file, text string, packages graph.Packages, signals ...graph.Signal) joined.Source {
		g := graphtest.Build(map[string]string{file: text})
		stored, err := json.Marshal(packages)
		if err != nil {
			t.Fatal(err)
		}
		g.Meta[graph.MetaPackages], g.Signals = string(stored), signals
		db, err := graphdb.Open(graphtest.Database(t, g))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { db.Close() })
		return joined.Source{DB: db, Name: name, Digest: name}
	}
	const module = "example.test/units"
	units := source("units", "units.go", "package units ¶ file "+module+"\nfunc Round() {} ¶ def function Round\n",
		graph.Packages{Provided: []graph.Package{{Ecosystem: graph.GoModules, Name: module, Version: "v1.2.0", Root: ".", Modules: []string{module}}}})
	billing := source("billing", "bill.go", "package billing ¶ file billing\nfunc Total() { units.Round() } ¶ def function Total; call ext:"+module+"::Round\n",
		graph.Packages{Required: []graph.Requirement{{Ecosystem: graph.GoModules, Name: module, Version: "v1.0.0", Root: "."}}},
		graph.Signal{Role: graph.Serves, Topic: "GET /total", Symbol: 2, File: 1, Line: 2, Col: 1})
	web := source(strings.ReplaceAll(hostile, "/", " "), "web.go", "package web ¶ file web\nfunc Show() { get(\"/total\") } ¶ def function Show\n", graph.Packages{},
		graph.Signal{Role: graph.Requests, Detail: "GET /total", Symbol: 2, File: 1, Line: 2, Col: 15})
	db, err := joined.Join(units, []joined.Source{billing, web})
	if err != nil {
		t.Fatal(err)
	}
	db.Faults = []string{"maps.db.zst is damaged"}
	return query.NewView(db, "1234", t.TempDir())
}

func TestChunksOfRepositories(t *testing.T) {
	h := Handler(lending(joinedView(t)), nil)
	for name, status := range map[string]int{
		"overview?repo=billing": http.StatusOK, "tie/1?digest=1234": http.StatusOK,
		"overview?repo=nowhere": http.StatusBadRequest, "tie/2?digest=1234": http.StatusNotFound, "tie/-1?digest=1234": http.StatusNotFound,
	} {
		w := httptest.NewRecorder()
		h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/data/"+name, nil))
		if w.Code != status {
			t.Errorf("%q: %d %s", name, w.Code, w.Body)
		}
	}
}
