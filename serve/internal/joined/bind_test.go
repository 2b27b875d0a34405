package joined_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/testenv"
	"example.com/codegraph/serve/internal/joined"
)

// TestNames indexes each top folder of an archive by itself, and joins the graphs. A comment that
// holds "want:" lists, apart by ";", all the uses of other repositories' symbols on its line:
//
//	NAME USE TARGET [inferred]  TARGET ends the symbol's id
//
// The text above the files, if any, is a toolchain's name and then a script that installs the libraries
// for the folder "user". That is then indexed again by the real indexer, and each use must be precise but for those
// that say otherwise.
func TestNames(t *testing.T) {
	archives, _ := filepath.Glob("testdata/names/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no archives")
	}
	for _, name := range archives {
		archive, root := must(txtar.ParseFile(name)), t.TempDir()
		archive.Files = append(archive.Files, txtar.File{Name: "a-local/main.py"})
		if err := os.CopyFS(root, must(txtar.FS(archive))); err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(name)+"/unread", func(t *testing.T) {
			t.Setenv("CG_CACHE_DIR", t.TempDir())
			checkNames(t, joinFolders(t, root, "none"), archive, false)
		})
		if toolchain, script, ok := strings.Cut(string(archive.Comment), "\n"); ok {
			t.Run(filepath.Base(name)+"/read", func(t *testing.T) {
				testenv.Need(t, "sh")
				testenv.NeedHost(t, toolchain)
				install := exec.CommandContext(t.Context(), "sh", "-ec", script)
				install.Dir = root
				if output, err := install.CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, output)
				}
				checkNames(t, joinFolders(t, root, "host"), archive, true)
			})
		}
	}
}

// A name that the provider lacks keeps a tie to no symbol, and the version that a user requires comes first.
func TestTiesWithSeveralVersions(t *testing.T) {
	t.Setenv("CG_CACHE_DIR", t.TempDir())
	db := joinApart(t, txtar.Parse([]byte(`
-- new/package.json --
{"name": "units", "version": "2.0.0"}
-- new/index.js --
export function kept() {}
export { join } from 'node:path'
-- old/package.json --
{"name": "units", "version": "1.0.0"}
-- old/index.js --
export function kept() {}
export function dropped() {}
-- user/package.json --
{"dependencies": {"units": "^1"}}
-- user/bill.js --
import { kept, dropped, join } from 'units'
`)), "none")
	var got []string
	for _, tie := range must(db.TiesOf(db.Members[3])) {
		got = append(got, fmt.Sprint(shortID(db, tie.From), " ", tie.Provider.Name, " ", tie.To != 0))
	}
	want := []string{" old true", " new true", "dropped old true", "dropped new false", "join old false", "kept old true", "kept new true"}
	if !slices.Equal(got, want) {
		t.Errorf("the ties are %q", got)
	}
}

func TestUsesOfAVendoredCopy(t *testing.T) {
	t.Setenv("CG_CACHE_DIR", t.TempDir())
	const library = "package units\n\ntype Reader interface{ Read() }\n\nfunc Round() {}\n\nfunc Half() { Round() }\n"
	db := joinApart(t, txtar.Parse([]byte(`
-- lib/go.mod --
module example.test/units
-- lib/units.go --
`+library+`-- user/go.mod --
module example.test/billing

require example.test/units v1.0.0
-- user/vendor/modules.txt --
# example.test/units v1.0.0
-- user/vendor/example.test/units/units.go --
`+library+`-- user/bill.go --
package billing

import "example.test/units"

type Bill struct{}

func (Bill) Read() { units.Round() }
`)), "none")
	var callers []string
	for _, s := range must(db.SymbolsIn(must(db.FileAt("@lib/units.go")).Key)) {
		for _, o := range must(db.OccurrencesOf(s.Key)) {
			callers = append(callers, must(db.Symbol(o.Within)).ID()+" "+s.Name)
		}
	}
	if want := []string{"@user/bill.go units.go", "@lib/units.go::Half Round", "@user/bill.go::Bill.Read Round"}; !slices.Equal(callers, want) {
		t.Errorf("the uses are %q", callers)
	}
	if uses := must(db.UsesFrom(db.Named("user")))[db.Named("lib")]; len(uses) != 1 {
		t.Errorf("the uses between them are %v", uses)
	}
	if got, want := crossingRelations(db), []string{"Bill implements Reader\n", "Bill.Read overrides Reader.Read\n"}; !slices.Equal(got, want) {
		t.Errorf("the relations are %q", got)
	}
}

func checkNames(t *testing.T, db *joined.DB, archive *txtar.Archive, isRead bool) {
	for _, source := range archive.Files {
		for i, line := range strings.Split(string(source.Data), "\n") {
			code, marks, isMarked := strings.Cut(line, "want:")
			if !isMarked {
				continue
			}
			got := usesOn(t, db, must(db.FileAt("@"+source.Name)), int32(i+1), code)
			for want := range strings.SplitSeq(marks, ";") {
				w := strings.Fields(want)
				if len(w) == 0 {
					continue
				}
				i := slices.IndexFunc(got, func(u use) bool { return u.is(w, isRead) })
				if i < 0 {
					t.Errorf("%s: %s: want%s, got %v", source.Name, strings.TrimSpace(code), want, got)
					break
				}
				got = slices.Delete(got, i, i+1)
			}
			if len(got) > 0 {
				t.Errorf("%s: %s: also got %v", source.Name, strings.TrimSpace(code), got)
			}
		}
	}
}

type use struct {
	graph.Occurrence
	text, id string // from its column on; of its symbol
}

func (u use) String() string { return fmt.Sprint(u.Col, " ", u.Use, " ", u.id, " ", u.Confidence) }

func (u use) is(want []string, isRead bool) bool {
	return strings.HasPrefix(strings.TrimLeft(u.text, `"'`), want[0]) && u.Use.String() == want[1] &&
		slices.ContainsFunc([]string{"::", "/", "@"}, func(sign string) bool { return strings.HasSuffix(u.id, sign+want[2]) }) &&
		(u.Confidence == graph.Inferred) == (!isRead || slices.Contains(want[3:], "inferred"))
}

// usesOn also checks that each is among the uses of its symbol, and that those have no other on the line.
func usesOn(t *testing.T, db *joined.DB, file *graph.File, line int32, code string) (all []use) {
	stored := must(db.OccurrencesIn(file.Key, line, line))
	for _, o := range stored {
		s := must(db.Symbol(o.Symbol))
		if s.External() || db.MemberOf(s.Key) == db.MemberOfFile(file.Key) {
			continue
		}
		all = append(all, use{o, code[o.Col-1:], s.ID()})
		uses := must(db.OccurrencesOf(s.Key))
		isStray := func(other graph.Occurrence) bool {
			return other.File == o.File && other.Line == line && !slices.Contains(stored, other)
		}
		if !slices.Contains(uses, o) || slices.ContainsFunc(uses, isStray) {
			t.Errorf("%s:%d: the uses of %s are %v", file.Path, line, s.ID(), uses)
		}
	}
	return all
}
