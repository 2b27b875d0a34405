package joined_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/codegraph/artifact"
	"example.com/codegraph/indexer"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/language/spelling"
	"example.com/codegraph/internal/testenv"
	"example.com/codegraph/serve/internal/joined"
)

// TestChains indexes each top folder of an archive by itself, and joins the graphs.
// A comment that holds "want:" lists, apart by ";", what its line must give:
//
//	NAME USE TARGET [exact]  an occurrence at NAME of another repository's symbol; TARGET ends its id
//	NAME possible            a spelling at NAME, and no such occurrence
//
// The lines "FROM KIND TO" above the files list every relation between two repositories.
// For some, the folder "user" is indexed again by the real indexer, which lacks the libraries.
// What follows "indexed:" holds only then.
func TestChains(t *testing.T) {
	for name, toolchain := range map[string]string{"go": "go", "python": "python", "typescript": "typescript", "jvm": "", "rust": ""} {
		archive := must(txtar.ParseFile("testdata/chains/" + name + ".txtar"))
		check := func(t *testing.T, db *joined.DB, marker string) {
			want := slices.Sorted(strings.Lines(string(archive.Comment)))
			if got := crossingRelations(db); !slices.Equal(got, want) {
				t.Errorf("the relations are\n%s", strings.Join(got, ""))
			}
			for _, source := range archive.Files {
				source.Data = bytes.ReplaceAll(source.Data, []byte(marker), []byte("want:"))
				checkMarkers(t, db, source)
			}
		}
		t.Run(name+"/none", func(t *testing.T) {
			t.Setenv("CG_CACHE_DIR", t.TempDir())
			check(t, joinApart(t, archive, "none"), "want:")
		})
		if toolchain != "" {
			t.Run(name+"/host", func(t *testing.T) {
				testenv.NeedHost(t, toolchain)
				check(t, joinApart(t, archive, "host"), "indexed:")
			})
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// joinApart gives no repository the local one's place, so that all keys are raised.
func joinApart(t *testing.T, archive *txtar.Archive, runtime string) *joined.DB {
	root, local := t.TempDir(), txtar.File{Name: "a-local/main.py", Data: []byte("def main(): ...\n")}
	if err := os.CopyFS(root, must(txtar.FS(&txtar.Archive{Files: append(slices.Clip(archive.Files), local)}))); err != nil {
		t.Fatal(err)
	}
	return joinFolders(t, root, runtime)
}

// joinFolders indexes the folder "user" with a runtime, and the others with none.
func joinFolders(t *testing.T, root, runtime string) *joined.DB {
	var sources []joined.Source
	outputs := t.TempDir()
	for _, entry := range must(os.ReadDir(root)) {
		name := entry.Name()
		output := filepath.Join(outputs, name+".db.zst")
		options := indexer.Options{Dir: filepath.Join(root, name), Output: output, Runtime: "none", NoSource: true, NoFetch: true}
		if name == "user" {
			options.Runtime = runtime
		}
		must(indexer.Run(t.Context(), options))
		database, _, err := artifact.Unpack(t.Context(), output)
		db := must(graphdb.Open(must(database, err)))
		t.Cleanup(func() { _ = db.Close() })
		sources = append(sources, joined.Source{DB: db, Name: name})
	}
	return must(joined.Join(sources[0], sources[1:]))
}

func shortID(db *joined.DB, key graph.Key) string {
	_, id, _ := strings.Cut(must(db.Symbol(key)).ID(), "::")
	return id
}

func crossingRelations(db *joined.DB) (all []string) {
	for _, m := range db.Members {
		for own := range must(m.DB.LastKeys()).Inside {
			for _, r := range must(db.RelationsFrom(m.Key(own + 1))) {
				if db.MemberOf(r.To) != m && !must(db.Symbol(r.To)).External() {
					all = append(all, fmt.Sprintln(shortID(db, r.From), r.Kind, shortID(db, r.To)))
				}
			}
		}
	}
	return slices.Sorted(slices.Values(all))
}

func checkMarkers(t *testing.T, db *joined.DB, source txtar.File) {
	for i, line := range strings.Split(string(source.Data), "\n") {
		code, wants, isMarked := strings.Cut(line, "want:")
		if !isMarked {
			continue
		}
		got := meaningsOn(db, must(db.FileAt("@"+source.Name)), int32(i+1), code)
		for want := range strings.SplitSeq(wants, ";") {
			if !slices.Contains(got, strings.TrimSpace(want)) {
				t.Errorf("%s:%d: want%s, got %q", source.Name, i+1, want, got)
			}
		}
	}
}

// meaningsOn returns all that a line gives, as markers say it. A name that has an occurrence and is still possible gives neither.
func meaningsOn(db *joined.DB, file *graph.File, line int32, code string) (all []string) {
	byColumn := map[int32][]string{}
	for _, o := range must(db.OccurrencesIn(file.Key, line, line)) {
		if s := must(db.Symbol(o.Symbol)); !s.External() && db.MemberOf(s.Key) != db.MemberOfFile(file.Key) {
			meaning := fmt.Sprint(o.Use, " ", shortID(db, s.Key))
			if o.Exact {
				meaning += " exact"
			}
			byColumn[o.Col] = append(byColumn[o.Col], meaning)
		}
	}
	for start, end := range spelling.Words(code, 0, len(code)) {
		name, col := code[start:end], int32(start+1)
		meanings := byColumn[col]
		var spelled []graph.Spelling
		for _, provider := range db.Members {
			spelled = append(spelled, must(db.SpellingsInUsers(provider, []string{name}))...)
		}
		if slices.ContainsFunc(spelled, func(s graph.Spelling) bool {
			return s.File == file.Key && s.Line == line && s.Col == col && s.Form != graph.FormShorthand
		}) {
			meanings = append(meanings, "possible")
		}
		if meanings != nil {
			all = append(all, name+" "+strings.Join(meanings, " and "))
		}
	}
	return all
}
