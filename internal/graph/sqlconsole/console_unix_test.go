//go:build unix

package sqlconsole_test

import (
	"os"
	"testing"
	"time"

	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/internal/graph/sqlconsole"
)

func TestSelectReadsTheGraphThatWasOpened(t *testing.T) {
	named := func(name string) string { return graphtest.Database(t, graphtest.Build(map[string]string{name: "x"})) }
	for fate, befall := range map[string]func(string) error{
		"evicted":  os.Remove,
		"replaced": func(path string) error { return os.Rename(named("new.go"), path) },
	} {
		path := named("old.go")
		db := must(graphdb.Open(path))
		if err := befall(path); err != nil {
			t.Fatal(err)
		}
		var got any
		_, err := sqlconsole.Select(t.Context(), db, time.Minute, "SELECT id FROM nodes", func(_ []string, row []any) bool {
			got = row[0]
			return true
		})
		if db.Close(); err != nil || got != "old.go" {
			t.Errorf("%s: got %v, %v", fate, got, err)
		}
	}
}
