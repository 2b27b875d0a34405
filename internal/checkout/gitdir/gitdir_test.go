package gitdir

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOpenReadsEveryFormOfIndex(t *testing.T) {
	names := []string{"a.go", "b/" + strings.Repeat("long", 50), "c/é.go"}
	for i := range 300 { // enough for runs in the bitmaps of a split index
		names = append(names, fmt.Sprintf("d%d/%03d", i/150, i))
	}
	for hash, hashLen := range map[string]int{"sha1": 20, "sha256": 32} {
		top := t.TempDir()
		git := func(args ...string) string {
			t.Helper()
			cmd := exec.Command("git", append([]string{"-c", "splitIndex.maxPercentChange=100", "-c", "core.quotePath=false"}, args...)...)
			cmd.Dir = top
			out, err := cmd.CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			return string(out)
		}
		for _, name := range append(names, "new") {
			path := filepath.Join(top, name)
			if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, nil, 0o644) != nil {
				t.Fatal("cannot write", path)
			}
		}
		git("init", "--object-format", hash)
		for _, change := range []string{
			"add a.go b c d0 d1", "update-index --skip-worktree a.go", "update-index --index-version 4", "update-index --split-index",
			"rm -r --cached d0", "update-index --skip-worktree d1/200", "add --intent-to-add new",
		} {
			git(strings.Fields(change)...)
			c, err := Open(top)
			if err != nil {
				t.Fatalf("%s after %s: %v", hash, change, err)
			}
			var got []string
			for _, e := range c.entries {
				got = append(got, map[bool]string{false: "H", true: "S"}[e.Sparse], e.Path)
			}
			if want := strings.Fields(git("ls-files", "-t")); !slices.Equal(got, want) {
				t.Errorf("%s after %s: got %q, want %q", hash, change, got, want)
			}
			index, _ := read(filepath.Join(top, ".git", "index"), 1<<20)
			for cut := range min(len(index), 400) {
				if entries, _, ok := parseIndex(index[:cut], hashLen); ok && len(entries) > 10 {
					t.Errorf("%s after %s: accepted the first %d bytes", hash, change, cut)
				}
			}
		}
	}
}
