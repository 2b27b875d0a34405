package worktree

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"example.com/codegraph/internal/checkout/fswatch"
	"example.com/codegraph/internal/disk/cachedir"
)

func TestASavedStateShowsWhatMovedUnlessItIsDamaged(t *testing.T) {
	t.Setenv(cachedir.Env, t.TempDir())
	root, s := t.TempDir(), state{}
	write := func(path string, data []byte) {
		if err := os.WriteFile(path, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for i := range 600 { // enough for two workers
		name := strconv.Itoa(i)
		write(filepath.Join(root, name), []byte("old"))
		s.Files = append(s.Files, entry{Path: name, Stamp: fswatch.StampAt(root, name)})
	}
	s.Guards = []entry{{Path: "./", Stamp: fswatch.StampAt(root, "./")}}
	s.save(root)
	want := []int{0, 299, 300, 599}
	for _, i := range want {
		write(filepath.Join(root, strconv.Itoa(i)), []byte("longer"))
	}
	s = loadState(root)
	d := s.check(root)
	slices.Sort(d.files)
	if d.listing || !slices.Equal(d.files, want) {
		t.Errorf("got %+v, want the files %v", d, want)
	}

	path, _ := statePath(root)
	data, _ := os.ReadFile(path)
	data[len(data)/2] ^= 1
	write(path, data)
	if s = loadState(root); len(s.Files) > 0 || !s.check(root).listing {
		t.Errorf("a damaged record gave %d files", len(s.Files))
	}
}
