package indexer_test

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/codegraph/artifact"
	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/testenv/fuzztest"
	"example.com/codegraph/serve"
)

// A column is a place for damage.
type column struct {
	table, name string
	key         string // the columns that tell its rows apart
	rows        int
}

// damages are new values for the column c, given the numbers a and b of one byte each.
var damages = []string{
	"$a % 40", "$c + 1", "$c - 1", "$c + $a - 128", "0", "-$a", "$a << ($b % 40)", "(1 << 29) - 1 - $a", "NULL", "''", "'a/../..'",
	"(SELECT $c FROM $t LIMIT 1 OFFSET $a % 40)", "substr($c, 1, $a % 32)", "unhex(hex($c) || hex($c))",
	withByte("printf('%02x', $b % 32)"), withByte("printf('%02x', $b)"), withByte("printf('feffffff%02x', $b % 16)"),
	"CAST(replace($c, $a % 10, $b - 9) AS BLOB)", "DELETE",
}

func withByte(hex string) string {
	return "unhex(hex(substr($c, 1, $a % length($c))) || " + hex + " || hex(substr($c, $a % length($c) + 2)))"
}

// FuzzDamagedGraph changes values in a real graph, which stays a well-formed
// database and has its true digest, and then asks every tool. Each five bytes
// of the input are one change: the column, the row, the damage and its numbers.
func FuzzDamagedGraph(f *testing.F) {
	base, calls := soundGraph(f)
	columns := columnsOf(f, base)
	f.Add([]byte{})
	random := rand.NewChaCha8([32]byte{})
	for i := range columns {
		change := []byte{byte(i), 0, 0, 0, 0}
		_, _ = random.Read(change[1:])
		f.Add(change)
	}
	f.Fuzz(func(t *testing.T, changes []byte) {
		path := copyOf(t, base)
		db := connect(t, path)
		for c := changes[:min(len(changes), 40)]; len(c) >= 5; c = c[5:] {
			statement := columns[int(c[0])%len(columns)].damage(c[1], c[2], c[3], c[4])
			_, err := db.Exec(statement) // a constraint may refuse it
			t.Log(statement, err)
		}
		fuzztest.Frugal(t, 128<<20)
		askEverything(t, path, calls, len(changes) == 0)
	})
}

// TestAGraphThatMisledAReader keeps the kinds of damage that once did harm.
func TestAGraphThatMisledAReader(t *testing.T) {
	base, calls := soundGraph(t)
	for _, statement := range []string{
		"UPDATE symbols SET parent = key", "UPDATE symbols SET parent = (SELECT key FROM symbols WHERE name = 'inner') WHERE name = 'run'",
		"UPDATE symbols SET start_line = 'x'", "UPDATE symbols SET external = ''", "UPDATE sources SET text = 0", "UPDATE flows SET packed = x'01'",
		"DROP TABLE files; CREATE VIEW files AS WITH RECURSIVE n(key) AS (SELECT 1 UNION ALL SELECT key FROM n) SELECT * FROM n",
	} {
		path := copyOf(t, base)
		if _, err := connect(t, path).Exec(statement); err != nil {
			t.Fatal(err)
		}
		askEverything(t, path, calls, false)
	}
}

func (c column) damage(row, kind, a, b byte) string {
	value := damages[int(kind)%len(damages)]
	statement := "UPDATE $t SET $c = " + value
	if value == "DELETE" {
		statement = "DELETE FROM $t"
	}
	statement += fmt.Sprintf(" WHERE (%s) = (SELECT %[1]s FROM $t LIMIT 1 OFFSET %d)", c.key, int(row)%c.rows)
	return strings.NewReplacer("$t", c.table, "$c", c.name, "$a", fmt.Sprint(a), "$b", fmt.Sprint(b)).Replace(statement)
}

// askEverything accepts an answer, "damaged", or that the question does not fit the graph.
func askEverything(t *testing.T, path, calls string, sound bool) {
	s := serve.Open(serve.Options{Artifact: path, Root: filepath.Dir(path), AnyPath: true})
	defer s.Close()
	if _, _, err := artifact.Unpack(t.Context(), path); !sound && (errors.Is(err, artifact.ErrCorrupt) || errors.Is(err, artifact.ErrTooNew)) {
		if _, err := s.Call(t.Context(), "status", nil); err == nil {
			t.Error("a graph that was refused gave an answer")
		}
		return
	}
	judge := func(what string, err error) {
		known := errors.Is(err, artifact.ErrCorrupt) || errors.Is(err, serve.ErrNotFound) || errors.Is(err, serve.ErrAmbiguous) || errors.Is(err, serve.ErrUsage)
		if err != nil && (sound || !known) {
			t.Errorf("%s: %v", what, err)
		}
	}
	tools, _ := serve.Tools()
	for _, tool := range tools {
		if !strings.Contains(calls, tool.Name+" {") {
			t.Fatalf("testdata/damage.txtar has no call of %s", tool.Name)
		}
	}
	for call := range strings.Lines(calls) {
		tool, text, _ := strings.Cut(call, " ")
		var args map[string]any
		if err := json.Unmarshal([]byte(text), &args); err != nil {
			t.Fatalf("%s: %v", call, err)
		}
		reply, err := s.Call(t.Context(), tool, args)
		if judge(call, err); args["json"] == true && reply != "" && !json.Valid([]byte(reply)) {
			t.Errorf("%s: not JSON: %s", call, reply)
		}
	}
	for _, format := range []string{"html", "json", "mermaid"} {
		judge(format, s.Export(t.Context(), io.Discard, serve.ExportOptions{Format: format}))
	}
}

// soundGraph indexes testdata/damage.txtar, and returns the database and the calls to make.
func soundGraph(t testing.TB) (database, calls string) {
	archive, err := txtar.ParseFile("testdata/damage.txtar")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv(cachedir.Env, t.TempDir())
	root := t.TempDir()
	files, err := txtar.FS(archive)
	if err := errors.Join(err, os.CopyFS(root, files)); err != nil {
		t.Fatal(err)
	}
	report, err := indexer.Run(t.Context(), indexer.Options{Dir: root, Runtime: "none"})
	if err != nil {
		t.Fatal(err)
	}
	database, _, err = artifact.Unpack(t.Context(), report.Path)
	if err != nil {
		t.Fatal(err)
	}
	return database, strings.ReplaceAll(string(archive.Comment), "$BASE", filepath.ToSlash(database))
}

func copyOf(t *testing.T, database string) string {
	path := filepath.Join(t.TempDir(), "graph.db")
	whole, err := os.ReadFile(database)
	if err := errors.Join(err, os.WriteFile(path, whole, 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func connect(t testing.TB, path string) *sql.DB {
	db, err := sql.Open("sqlite3", path+"?_sync=OFF&_journal=OFF")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return db
}

// columnsOf returns the columns of the tables that have rows.
func columnsOf(t testing.TB, path string) (columns []column) {
	db := connect(t, path)
	rows, err := db.Query(`SELECT t.name, c.name, coalesce((SELECT group_concat(name) FROM pragma_table_info(t.name) WHERE pk), 'rowid')
  FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' ORDER BY t.name, c.cid`)
	if err != nil {
		t.Fatal(err)
	}
	for rows.Next() {
		var c column
		if err := errors.Join(rows.Scan(&c.table, &c.name, &c.key), db.QueryRow("SELECT count(*) FROM "+c.table).Scan(&c.rows)); err != nil {
			t.Fatal(err)
		}
		if c.rows > 0 {
			columns = append(columns, c)
		}
		if c.rows > 0 && c.name == "packed" { // most can go wrong in these
			columns = append(columns, c, c, c)
		}
	}
	return columns
}
