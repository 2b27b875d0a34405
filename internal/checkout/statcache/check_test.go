package statcache

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/codegraph/internal/checkout/fswatch"
	"example.com/codegraph/internal/disk/cachedir"
)

// saved makes a folder of files, saves its state, and then changes the files at some places.
func saved(t *testing.T, files int, changed ...int) string {
	root, s := t.TempDir(), State{Digest: "d", Holds: true}
	write := func(i int, text string) {
		if err := os.WriteFile(filepath.Join(root, strconv.Itoa(i)), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	dir := fswatch.Open(root)
	defer dir.Close()
	entry := func(path string) Entry {
		stamp, _ := dir.Stamp(path)
		return Entry{Path: path, Stamp: stamp}
	}
	for i := range files {
		write(i, "old")
		s.Files = append(s.Files, entry(strconv.Itoa(i)))
	}
	s.Guards = []Entry{entry("./")}
	s.Save(root)
	for _, i := range changed {
		write(i, "longer")
	}
	return root
}

func TestAGuessChangesNoResult(t *testing.T) {
	t.Setenv(cachedir.Env, t.TempDir())
	want := []int{0, 14, 15, 16, 69}
	root, other := saved(t, 70, want...), saved(t, 3, 1)
	for _, guess := range []string{root, filepath.Join(root, "sub"), other, t.TempDir()} {
		Anticipate(guess)
		guessed := early.Load()
		check := Start(root)
		state, drift := check.Wait()
		if slices.Sort(drift.Files); drift.Listing || !slices.Equal(drift.Files, want) || len(state.Files) != 70 {
			t.Errorf("after guessing %s: %+v of %d files", guess, drift, len(state.Files))
		}
		if taken := check == guessed; taken != strings.HasPrefix(guess, root) {
			t.Errorf("taking over the check of %s is %v", guess, taken)
		}
		guessed.Wait()
	}
}
