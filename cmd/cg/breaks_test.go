//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/codegraph/internal/testenv"
)

// breaksReply is what `cg diff` and `review` say of breaking changes.
type breaksReply struct {
	Breaking []struct{ Name, Reason string }
	MayBreak []struct{ Name, Reason string } `json:"may_break"`
	Rows     []struct {
		File, Role string
		Line       int
	}
}

func (r breaksReply) api() (text string) {
	for _, b := range r.Breaking {
		text += "! " + b.Name + "  " + b.Reason + "\n"
	}
	for _, b := range r.MayBreak {
		text += "? " + b.Name + "  " + b.Reason + "\n"
	}
	return text
}

func (r breaksReply) elsewhere() (places []string) {
	for _, row := range r.Rows {
		if _, file, ok := strings.Cut(row.File, "/"); ok && row.File[0] == '@' {
			places = append(places, fmt.Sprintf("%s:%d %s", file, row.Line, row.Role))
		}
	}
	slices.Sort(places)
	return places
}

// Each archive has two versions of a library, and a user whose lines end in their verdict. Its comment lists the breaks.
func TestBreaksAreTheSameInEachMode(t *testing.T) {
	testenv.Need(t, "diff")
	cases, _ := filepath.Glob("testdata/breaks/*.txtar")
	for _, name := range cases {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			files, marked := map[string]string{}, []string(nil)
			for _, f := range archive.Files {
				files[f.Name] = string(f.Data)
				for n, line := range strings.Split(files[f.Name], "\n") {
					if verdict := line[strings.LastIndexByte(line, ' ')+1:]; verdict == "broken" || verdict == "may_break" {
						marked = append(marked, fmt.Sprintf("%s:%d %s", strings.TrimPrefix(f.Name, "user/"), n+1, verdict))
					}
				}
			}
			slices.Sort(marked)
			dir, want := folderOf(t, files), string(archive.Comment)
			for _, repository := range []string{"old", "new", "user"} {
				wantCG(t, dir, "", "index", repository, "--runtime", "none", "-o", repository+".db.zst")
			}
			diff := exec.CommandContext(t.Context(), "diff", "-ruN", "old", "new")
			diff.Dir = dir
			patch, _ := diff.Output() // it exits with 1
			if err := os.WriteFile(filepath.Join(dir, "change.diff"), patch, 0o600); err != nil {
				t.Fatal(err)
			}
			if got := decodeCG[breaksReply](t, dir, "diff", "old.db.zst", "new.db.zst", "--json").api(); got != want {
				t.Errorf("cg diff:\n%swant\n%s", got, want)
			}
			for _, mode := range []string{
				"--artifact new.db.zst --root new --base old.db.zst",
				"--artifact old.db.zst --root new",
				"--artifact old.db.zst --root old --diff change.diff",
				"--artifact new.db.zst --root new --diff change.diff",
			} {
				reply := decodeCG[breaksReply](t, dir, strings.Fields("query review --with user.db.zst --json --limit 200 "+mode)...)
				if got := reply.api(); got != want {
					t.Errorf("%s:\n%swant\n%s", mode, got, want)
				}
				if got := reply.elsewhere(); !slices.Equal(got, marked) {
					t.Errorf("%s:\n got %q\nwant %q", mode, got, marked)
				}
			}
		})
	}
}
