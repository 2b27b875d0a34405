package graphdb_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/graph/graphtest"
)

// drawGraph draws a graph that keeps the model's orders, and is otherwise arbitrary.
func drawGraph(t *rapid.T) *graph.Graph {
	number := func(most int32) int32 { return rapid.Int32Range(1, most).Draw(t, "n") }
	text := func() string { return rapid.String().Draw(t, "text") }
	g := &graph.Graph{Units: []graph.Unit{{Root: text(), Language: "go", Status: graph.Partial, Cause: graph.MissingDeps, Calls: 9, Unresolved: 2}}}
	add := func(s graph.Symbol) graph.Key {
		s.Key = graph.Key(len(g.Symbols) + 1)
		g.Symbols = append(g.Symbols, s)
		return s.Key
	}
	for i := range number(4) {
		f := graph.File{
			Key: graph.FileKey(i + 1), Path: fmt.Sprint(i, text()), Package: text(), Unit: 1, Tier: graph.TierSyntax, Cause: graph.Fixture,
			Flags: graph.FileFlags(number(7)), Lines: int(number(99)), Hash: rapid.Uint64().Draw(t, "hash"), Text: []byte("x" + text()),
		}
		f.Symbol = add(graph.Symbol{File: f.Key, Path: f.Path, Name: f.Path, Kind: graph.KindFile})
		for range number(5) - 1 {
			add(graph.Symbol{
				File: f.Key, Parent: f.Symbol, Path: f.Path, Name: text(), Qualified: text(), Namesake: int(number(3)), Kind: graph.KindMethod,
				Flags: graph.SymbolFlags(number(31)), Span: graph.Span{Line: number(9), Col: number(9), StartLine: number(9), EndLine: number(9)},
				Signature: text(), Doc: text(),
			})
		}
		g.Files = append(g.Files, f)
	}
	last := add(graph.Symbol{Path: "ext:io", Name: "Copy", Qualified: "Copy", Kind: graph.KindFunction})
	symbol := func() graph.Key { return graph.Key(number(int32(last))) }
	for _, f := range g.Files {
		line := int32(0)
		for range number(40) - 1 {
			line += number(5000)
			o := graph.Occurrence{
				Symbol: symbol(), Within: symbol(), File: f.Key, Line: line, Col: number(1 << 20), Use: graph.Use(number(9) - 1),
				Confidence: graph.Confidence(number(3) - 1), Exact: number(2) == 1,
			}
			if o.Use == graph.UseCall && number(4) > 1 {
				o.EndLine, o.EndCol = line+number(9)-1, number(300)
			}
			g.Occurrences = append(g.Occurrences, o)
		}
		g.Declarations = append(g.Declarations, graph.Declaration{Symbol: symbol(), File: f.Key, Span: graph.Span{Line: 4, Col: 3, StartLine: 2, EndLine: 5}})
		g.Unresolved = append(g.Unresolved, graph.Unresolved{Name: "f", Within: symbol(), File: f.Key, Line: number(99), Col: number(99)})
		g.Relations = append(g.Relations, graph.Relation{From: f.Symbol, To: symbol(), Kind: graph.RelationKind(number(4) - 1), Direct: number(2) == 1})
	}
	return g
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(v T) bool { return !keep(v) })
}

func same[T any](t *rapid.T, got, want []T) {
	t.Helper()
	if len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v\nwant %+v", got, want)
	}
}

func TestRoundTrip(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		g := drawGraph(t)
		path := graphtest.Database(outer, g)
		if !bytes.Equal(must(os.ReadFile(path)), must(os.ReadFile(graphtest.Database(outer, g)))) {
			t.Fatal("the same graph gave other bytes")
		}
		if err := graphdb.Check(path); err != nil {
			t.Fatal(err)
		}
		db := must(graphdb.Open(path))
		defer db.Close()
		same(t, must(db.Units()), g.Units)
		files := must(db.Files())
		for i, f := range files {
			files[i].Text = must(db.Text(f.Key))
			same(t, must(db.SymbolsIn(f.Key)), filter(g.Symbols, func(s graph.Symbol) bool { return s.File == f.Key }))
			same(t, must(db.OccurrencesIn(f.Key, 1, 1<<30)), filter(g.Occurrences, func(o graph.Occurrence) bool { return o.File == f.Key }))
			same(t, must(db.DeclarationsIn(f.Key)), g.Declarations[i:i+1])
			same(t, must(db.UnresolvedIn(f.Key, 1, 99)), g.Unresolved[i:i+1])
			same(t, must(db.RelationsFrom(f.Symbol)), g.Relations[i:i+1])
		}
		same(t, files, g.Files)
		for _, s := range g.Symbols {
			same(t, must(db.OccurrencesOf(s.Key)), filter(g.Occurrences, func(o graph.Occurrence) bool { return o.Symbol == s.Key }))
			same(t, must(db.RelationsTo(s.Key)), filter(g.Relations, func(r graph.Relation) bool { return r.To == s.Key }))
		}
		same(t, must(db.SymbolsOutside("ext:io")), g.Symbols[len(g.Symbols)-1:])
		same(t, must(db.UnresolvedNamed([]string{"f"})), g.Unresolved)
	})
}

func sample() *graph.Graph {
	return graphtest.Build(map[string]string{"a.py": `import io ¶ import ext:io
class A: ¶ def class A +2
    def run(self): ¶ def method A.run +1
        self.run(secret_word, secret_word) ¶ call a.py::A.run
class B(A): ¶ def class B +2; is extends a.py::A; extends a.py::A
    def run(self): ¶ def method B.run +1; is overrides a.py::A.run
        super().run() ¶ call a.py::A.run exact inferred
`})
}

func connect(t *testing.T, path string) *sql.DB {
	db := must(sql.Open("sqlite3", must(graphdb.URI(path, "mode=rw"))))
	t.Cleanup(func() { db.Close() })
	return db
}

func TestPublicViews(t *testing.T) {
	db := connect(t, graphtest.Database(t, sample()))
	for query, want := range map[string]string{
		"SELECT concat_ws(' ', id, name, kind, file_path, line, language) AS row FROM nodes": `a.py a.py file a.py python
a.py::A A class a.py 2 python
a.py::A.run run method a.py 3 python
a.py::B B class a.py 5 python
a.py::B.run run method a.py 6 python
ext:io  function`,
		"SELECT concat_ws(' ', kind, src_id, dst_id, line, confidence) AS row FROM edges": `calls a.py::A.run a.py::A.run 4 precise
calls a.py::A.run a.py::B.run 4 dispatch
calls a.py::B.run a.py::A.run 7 inferred
defines a.py a.py::A 2 precise
defines a.py a.py::B 5 precise
defines a.py::A a.py::A.run 3 precise
defines a.py::B a.py::B.run 6 precise
imports a.py ext:io 1 precise
inherits a.py::B a.py::A 5 precise
overrides a.py::B.run a.py::A.run 6 precise`,
	} {
		var got string
		if err := db.QueryRow("SELECT group_concat(row, char(10) ORDER BY row) FROM (" + query + ")").Scan(&got); err != nil || got != want {
			t.Errorf("%s: %v\ngot:\n%s\nwant:\n%s", query, err, got, want)
		}
	}
}

func TestTermsCountByField(t *testing.T) {
	db := must(graphdb.Open(graphtest.Database(t, sample())))
	defer db.Close()
	for term, want := range map[string]string{"run": "A.run 1 1 2, B.run 1 1 2", "secret": "A.run 0 0 2", "import": " 0 0 1", "absent": ""} {
		var got []string
		for _, hit := range must(db.Hits(term)) {
			got = append(got, fmt.Sprint(must(db.Symbol(hit.Symbol)).Qualified, " ",
				hit.Frequency(graphdb.FieldName), hit.Frequency(graphdb.FieldHeader), hit.Frequency(graphdb.FieldBody)))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %q", term, got, want)
		}
	}
}

func TestLongBodiesKeepTheirLength(t *testing.T) {
	for _, n := range []int{1, 63, 64, 500, 90_000} {
		db := must(graphdb.Open(graphtest.Database(t, graphtest.Build(map[string]string{"a.txt": strings.Repeat("word ", n)}))))
		if got := must(db.Profiles()).Length(1, graphdb.FieldBody); got > float64(n)*1.001 || got < float64(n)*0.94 {
			t.Errorf("%d words have the length %v", n, got)
		}
		db.Close()
	}
}

func TestWithoutSourceNoBodyIsStored(t *testing.T) {
	g := sample()
	for _, source := range []string{"", "none"} {
		g.Meta[graph.MetaSource] = source
		if holds := bytes.Contains(must(os.ReadFile(graphtest.Database(t, g))), []byte("secret")); holds != (source == "") {
			t.Errorf("with source %q, holding a word of a body is %v", source, holds)
		}
	}
}

func TestCheck(t *testing.T) {
	for change, want := range map[string]error{
		"CREATE TABLE later(x)":                               nil,
		"DROP TABLE derived":                                  nil,
		"CREATE TABLE Vectors(other)":                         graphdb.ErrDamaged,
		"ALTER TABLE derived ADD COLUMN x":                    graphdb.ErrDamaged,
		"DROP TABLE terms":                                    graphdb.ErrDamaged,
		"ALTER TABLE symbols ADD COLUMN x":                    graphdb.ErrDamaged,
		"UPDATE meta SET value = 99 WHERE key = 'min_reader'": graphdb.ErrTooNew,

		"UPDATE symbols SET parent = 999 WHERE key = 2":                     graphdb.ErrDamaged,
		"UPDATE symbols SET end_line = -1":                                  graphdb.ErrDamaged,
		"UPDATE symbols SET file = 0 WHERE key = 2":                         graphdb.ErrDamaged,
		"DELETE FROM symbols WHERE key = 3":                                 graphdb.ErrDamaged,
		"UPDATE files SET unit = 5":                                         graphdb.ErrDamaged,
		"UPDATE files SET lines = 1 << 40":                                  graphdb.ErrDamaged,
		"UPDATE occurrences SET within = NULL":                              graphdb.ErrDamaged,
		"UPDATE relations SET dst = 'x'":                                    graphdb.ErrDamaged,
		"UPDATE postings SET packed = x'7e02020200'":                        graphdb.ErrDamaged,
		"UPDATE profiles SET packed = x'01010101'":                          graphdb.ErrDamaged,
		"UPDATE derived SET packed = x'02' WHERE name = 'ranks'":            graphdb.ErrDamaged,
		"UPDATE derived SET packed = x'7e' WHERE name = 'dead'":             graphdb.ErrDamaged,
		"UPDATE derived SET packed = x'027e0000' WHERE name LIKE 'depend%'": graphdb.ErrDamaged,
	} {
		path := graphtest.Database(t, sample())
		must(connect(t, path).Exec(change))
		if err := graphdb.Check(path); !errors.Is(err, want) {
			t.Errorf("after %s: got %v, want %v", change, err, want)
		}
	}
}

func TestDamagedBlobsAreErrors(t *testing.T) {
	path := graphtest.Database(t, sample())
	must(connect(t, path).Exec("UPDATE postings SET packed = x'0280'; UPDATE terms SET packed = x'01'"))
	db := must(graphdb.Open(path))
	defer db.Close()
	_, postings := db.OccurrencesOf(2)
	_, terms := db.Hits("run")
	if !errors.Is(postings, graphdb.ErrDamaged) || !errors.Is(terms, graphdb.ErrDamaged) {
		t.Errorf("got %v and %v", postings, terms)
	}
}

func TestEmptyPostingsAreLeftOut(t *testing.T) {
	path := graphtest.Database(t, sample())
	must(connect(t, path).Exec("UPDATE postings SET packed = x''"))
	db := must(graphdb.Open(path))
	defer db.Close()
	if all, err := db.OccurrencesOfEach([]graph.Key{1, 2, 3}); len(all) != 0 || err != nil {
		t.Errorf("got %v, %v", all, err)
	}
}

func TestWriteTakesAnyPathAndStopsWhenCancelled(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a #1 %41 é.db")
	if err := errors.Join(graphdb.Write(t.Context(), path, new(graph.Graph)), graphdb.Check(path)); err != nil {
		t.Error(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := graphdb.Write(ctx, path+"2", sample()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
