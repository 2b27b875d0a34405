package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/testenv"
)

func TestTheBaselineIsWhatGrepPrints(outer *testing.T) {
	testenv.Need(outer, "grep")
	path := filepath.Join(outer.TempDir(), "a.go")
	line := rapid.SampledFrom([]string{"", "x", "y := 1", "Save()", "Saved", "_Save", "unSave d.Save", "Save Save"})
	rapid.Check(outer, func(t *rapid.T) {
		text := []byte(strings.Join(rapid.SliceOf(line).Draw(t, "lines"), "\n") + "\nSave\n")
		around := rapid.IntRange(1, 4).Draw(t, "around")
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
		want, err := exec.Command("grep", "-HnwF", "-C"+strconv.Itoa(around), "Save", path).Output()
		if got := grep(path, text, "Save", int32(around)) - len(separator); err != nil || got != len(want) {
			t.Fatalf("got %d, want %d (%v):\n%s", got, len(want), err, want)
		}
	})
}

func TestARowCountsOnlyIfTheTextGivesItsPlace(t *testing.T) {
	for reply, want := range map[string]bool{
		"a/b.go:10-14 DB.Save\n10 x":        true,
		"a/b.go:40-60 DB.Save [part of]\n":  true,
		"left out\n  a/b.go:12 DB.Save\n":   true,
		"a/b.go 9 12[value]\n":              true,
		"a/b.go\n  9 Run  x\n  12 DB.Save":  true,
		"a/b.go:40-60 DB.SaveAll\n":         false,
		"a/b.go\n  9 Run  f( 12 )\nc.go 12": false,
		"a/b.go 120 112\n":                  false,
		"x/a/b.go:12 DB.Save\n":             false,
	} {
		if got := givesLine(reply, row{ID: "a/b.go::DB.Save", File: "a/b.go", Line: 12}); got != want {
			t.Errorf("%q: got %v", reply, got)
		}
	}
}
