package gitdir

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/internal/testenv"
)

func TestTrackedReadsEveryFormOfIndex(t *testing.T) {
	testenv.Need(t, "git")
	want := []string{"a.go", "b/" + strings.Repeat("long", 50), "c/é.go"}
	for _, hash := range []string{"sha1", "sha256"} {
		top := t.TempDir()
		git := func(args ...string) {
			t.Helper()
			if out, err := exec.Command("git", append([]string{"-C", top}, args...)...).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
		}
		for _, name := range append(want, "../outside") {
			path := filepath.Join(top, "sub", name)
			if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, nil, 0o644) != nil {
				t.Fatal("cannot write", path)
			}
		}
		git("init", "--object-format", hash)
		git("add", ".")
		for _, change := range [][]string{{"--index-version", "2"}, {"--skip-worktree", "sub/a.go"}, {"--index-version", "4"}} {
			git(append([]string{"update-index"}, change...)...)
			if got := Tracked(filepath.Join(top, "sub")); !slices.Equal(got, want) {
				t.Errorf("%s after %v: got %q", hash, change, got)
			}
			if got := Tracked(top); len(got) != len(want)+1 {
				t.Errorf("%s after %v, from the top: got %q", hash, change, got)
			}
			index, _ := read(filepath.Join(top, ".git", "index"), 1<<20)
			for cut := range 300 {
				if eachPath(index[:cut], 20, func([]byte) {}) {
					t.Errorf("%s after %v: accepted the first %d bytes", hash, change, cut)
				}
			}
		}
	}
}
