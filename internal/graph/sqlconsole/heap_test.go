package sqlconsole_test

import (
	"database/sql"
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/internal/graph/sqlconsole"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestGreedyQueryFailsAlone(t *testing.T) {
	sqlconsole.ShrinkHeap(t)
	db := must(graphdb.Open(graphtest.Database(t, graphtest.Build(map[string]string{"a.go": "x"}))))
	defer db.Close()
	refused := func(query string) {
		_, err := sqlconsole.Select(t.Context(), db, time.Minute, query, func([]string, []any) bool { return false })
		if err == nil || !strings.Contains(err.Error(), "more than 512 MB") {
			t.Errorf("%.60s: got %v", query, err)
		}
	}
	other := must(sql.Open("sqlite3", ":memory:"))
	defer other.Close()

	done := make(chan struct{})
	go func() {
		defer close(done)
		refused("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n) SELECT zeroblob(3e4)||i FROM n ORDER BY 1")
	}()
	for running := true; running; {
		select {
		case <-done:
			running = false
		default:
		}
		if _, err := other.Exec("SELECT length(zeroblob(4e6)||'x')"); err != nil {
			t.Errorf("another connection ran out of memory: %v", err)
		}
	}

	// Each step makes the compiled expression four times as large.
	query := "WITH t0 AS (SELECT line x FROM nodes)"
	for i := range 20 {
		query += fmt.Sprintf(", t%d AS (SELECT x+x+x+x x FROM t%d)", i+1, i)
	}
	refused(query + " SELECT x FROM t20")

	for _, pragma := range []string{"hard_heap_limit", "soft_heap_limit"} {
		var limit int64
		if err := other.QueryRow("PRAGMA " + pragma).Scan(&limit); err != nil || limit != 0 {
			t.Errorf("the process is left with a %s of %d: %v", pragma, limit, err)
		}
	}
}
