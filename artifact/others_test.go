package artifact

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"example.com/codegraph/internal/disk/cachedir"
)

func TestOthersEvictNothingButTheirOwnEarlierGraph(t *testing.T) {
	useCache(t)
	paths := []string{filepath.Join(t.TempDir(), "missing")}
	for i := range cachedir.GraphBounds.Entries + 1 {
		paths = append(paths, filepath.Join(t.TempDir(), Name))
		check(os.WriteFile(paths[i+1], must(os.ReadFile(packed(t, i))), 0o666))
	}
	local := unpacked(t, packed(t, "local"))
	first := UnpackOthers(t.Context(), paths...)
	if !errors.Is(first[0].Err, ErrNotFound) {
		t.Errorf("the missing one gave %v", first[0].Err)
	}
	check(os.Rename(packed(t, "later"), paths[1]))
	second := UnpackOthers(t.Context(), paths[1])[0]
	if _, err := os.Stat(first[1].Database); err == nil {
		t.Error("a replaced artifact's graph stays")
	}
	for _, u := range append(first[2:], second, Unpacked{Database: local}) {
		if _, err := os.Stat(u.Database); err != nil || u.Err != nil {
			t.Error(err, u.Err)
		}
	}
}
