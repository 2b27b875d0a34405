package serve_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/serve"
)

func TestSQLRefusesAllButReadingThePublicViews(t *testing.T) {
	s, dir := open(t, shop(t)), t.TempDir()
	const endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n) "
	file := "'" + filepath.Join(dir, "new.db") + "'"
	for query, want := range map[string]string{
		"DELETE FROM nodes":                                     "only reads",
		"WITH x AS (SELECT 1) DELETE FROM edges":                "only reads",
		"ATTACH " + file + " AS x":                              "only reads",
		"/* SELECT */ VACUUM INTO " + file:                      "only reads",
		"PRAGMA query_only=OFF":                                 "only reads",
		"SELECT * FROM sqlite_master":                           "nodes(id, name",
		"SELECT * FROM pragma_database_list":                    "nodes(id, name",
		"SELECT load_extension('x')":                            "only reads",
		"SELECT text FROM sources":                              "no such table",
		"WITH edges AS (SELECT * FROM ids) SELECT * FROM edges": "no such table",
		"SELECT path FROM nodes":                                "no such column",
		"SELECT 1; DROP VIEW nodes":                             "one statement",
		"SELECT ?":                                              "no parameters",
		"SELECT zeroblob(1e9)":                                  "at most",
		endless + "SELECT count(*) FROM n":                      "more than 3s",
		endless + "SELECT i FROM n":                             "more than",
		endless + "SELECT zeroblob(3e4)||i FROM n ORDER BY 1":   "more than",
	} {
		if reply, err := s.Call(t.Context(), "sql", args{"query": query}); !errors.Is(err, serve.ErrUsage) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, %v; want %q", query, reply, err, want)
		}
	}
	if made, _ := os.ReadDir(dir); len(made) > 0 {
		t.Errorf("a query made %v", made)
	}
	got := ask(t, s, "sql", args{"query": "-- it's ;\nselect ';' a, NULL a, 1e999 b, x'00' c; -- done", "json": true})
	if want := `"rows":[{"a":";","a:2":null,"b":"+Inf","c":"x'00'"}]`; !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSQLSeesTheStoredViews(t *testing.T) {
	path := graphtest.Database(t, shop(t))
	name, _ := graphdb.URI(path, "mode=ro")
	stored, err := sql.Open("sqlite3", name)
	if err != nil {
		t.Fatal(err)
	}
	defer stored.Close()
	s := serve.Open(serve.Options{Artifact: path})
	defer s.Close()
	for _, rows := range []string{
		"SELECT concat_ws(' ', src_id, dst_id, kind, line, confidence) r FROM edges",
		"SELECT concat_ws(' ', id, name, kind, file_path, line, language) r FROM nodes",
	} {
		query, want := "SELECT group_concat(r ORDER BY r) text FROM ("+rows+")", ""
		if err := stored.QueryRow(query).Scan(&want); err != nil {
			t.Fatal(err)
		}
		if got := askJSON(t, s, "sql", args{"query": query}).Rows[0].Text; got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
	if p := askJSON(t, s, "sql", args{"query": "VALUES (1), (2), (3), (4)", "offset": 1, "limit": 2}); p.Total != 4 || len(p.Rows) != 2 || *p.NextOffset != 3 {
		t.Errorf("got %+v", p)
	}
}
