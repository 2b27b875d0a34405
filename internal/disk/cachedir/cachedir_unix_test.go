//go:build unix

package cachedir

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDirTriesEachPlaceInOrder(t *testing.T) {
	chosen, home, temp := filepath.Join(t.TempDir(), "new"), t.TempDir(), t.TempDir()
	t.Setenv("XDG_CACHE_HOME", "")
	t.Setenv("HOME", home)
	t.Setenv("TMPDIR", temp)
	wantUnder := func(parent string) string {
		t.Helper()
		dir, err := Dir()
		if err != nil || !strings.HasPrefix(dir, parent) {
			t.Fatalf("Dir() = %q, %v; want a folder under %s", dir, err, parent)
		}
		if _, err := os.Stat(dir); err != nil {
			t.Fatal(err)
		}
		return dir
	}

	t.Setenv(Env, chosen)
	wantUnder(chosen)
	t.Setenv(Env, "")
	wantUnder(home)
	t.Setenv("HOME", "")
	private := wantUnder(temp)

	if err := os.Chmod(private, 0o777); err != nil {
		t.Fatal(err)
	}
	if dir, err := Dir(); err == nil || !strings.Contains(err.Error(), Env) {
		t.Errorf("with a temporary folder open to all, Dir() = %q, %v; want an error that names %s", dir, err, Env)
	}
}
