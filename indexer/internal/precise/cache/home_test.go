package cache

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/checkout/fswatch"
	"example.com/codegraph/internal/disk/cachedir"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := writeEntry(path, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

func age(t *testing.T, path string, by time.Duration) {
	t.Helper()
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(-by)); err != nil {
		t.Fatal(err)
	}
}

func TestAFileIsReadAgainUnlessItsStampVouchesForIt(t *testing.T) {
	home, file := Home(t.TempDir()), filepath.Join(t.TempDir(), "a")
	reads := func(settings ...any) (read bool) {
		stats := LoadStats(home, "root", settings...)
		stats.Text(file, func() (repo.Sum, bool) { read = true; return repo.Sum{1}, true })
		stats.Save()
		return read
	}
	write(t, file, "one")
	age(t, file, -time.Hour)
	if first, second := reads(), reads(); !first || !second {
		t.Error("a stamp was trusted although a write could still leave it as it is")
	}
	age(t, file, time.Hour)
	before := must(os.Stat(file))
	for !fswatch.StampOf(before).Settled(time.Now()) {
		time.Sleep(10 * time.Millisecond)
	}
	if first, second := reads(), reads(); !first || second {
		t.Errorf("a settled file was read: first %t, then %t", first, second)
	}
	if err := os.WriteFile(file, []byte("two"), 0o644); err != nil || os.Chtimes(file, time.Time{}, before.ModTime()) != nil {
		t.Fatal(err)
	}
	if fswatch.StampOf(before).Changed != 0 && !reads() {
		t.Error("an edit that kept the size and the time went unseen")
	}
}

func TestInstalledPackagesCountByContent(t *testing.T) {
	look := func(files ...string) repo.Sum {
		dir := t.TempDir()
		for _, file := range files {
			name, text, _ := strings.Cut(file, "=")
			write(t, filepath.Join(dir, name), text)
		}
		return LoadStats("", "").See(Look{Packages, dir})
	}
	base := look("dep/index.d.ts=1")
	if look("dep/index.d.ts=1", "dep/__pycache__/a.pyc=1", ".cache/x.json=1") != base {
		t.Error("the place, the time or a tool's cache changed the sum")
	}
	if look("dep/index.d.ts=2") == base || look("dep/main.d.ts=1") == base || look("dep/index.d.ts=1", "dep/fast.so=") == base {
		t.Error("an edit, a rename or a new file left the sum as it was")
	}
}

const month = cachedir.Month

func TestTrimRemovesWhatIsOldAndNothingInUse(t *testing.T) {
	const hash = "0123456789abcdef"
	home := Home(t.TempDir())
	entries := []struct {
		path                    string
		idle                    time.Duration
		beside, alone, afterAll bool // whether it is left after each trim
	}{
		{"units/" + hash, day, true, true, false},
		{"units/a" + hash, 2 * month, false, false, false},
		{"units/.cg-tmp-killed", day, false, false, false},
		{"units/.cg-tmp-writing", 0, true, true, true},
		{"graphs/" + hash, 2 * month, false, false, false},
		{"trees/" + hash, 2 * month, true, false, false},
		{"jobs/" + hash + "-0/", day, true, false, false},
		{"jobs/notes.txt", 2 * month, true, true, true},
		{"deps/host/go/", day, true, true, false},
		{"deps/container/go/", 2 * month, true, false, false},
		{"toolchains/go-" + hash + "/", day, true, true, false},
		{"toolchains/go-" + hash + ".tmp/", day, true, false, false},
		{"toolchains/go-a" + hash + "/", 2 * month, true, false, false},
	}
	for _, e := range entries {
		if strings.HasSuffix(e.path, "/") {
			write(t, home.path(e.path, "file"), "x")
		} else {
			write(t, home.path(e.path), "x")
		}
		age(t, home.path(e.path), e.idle)
	}
	leave := home.Enter(t.Context(), "", nil)
	for step, name := range []string{"beside a run", "alone", "all"} {
		home.Trim(name == "all")
		leave()
		for _, e := range entries {
			if _, err := os.Stat(home.path(e.path)); (err == nil) != []bool{e.beside, e.alone, e.afterAll}[step] {
				t.Errorf("%s: %s is left: %t", name, e.path, err == nil)
			}
		}
	}
}

func TestTheLeastRecentlyUsedGoFirst(t *testing.T) {
	dir := folder(t.TempDir())
	for i := range byte(3) {
		write(t, dir.path(Key{i}), "12345")
		age(t, dir.path(Key{i}), time.Duration(3-i)*time.Hour)
	}
	must(dir.get(t.Context(), Key{0}))
	kept, freed := cachedir.Bounds{Bytes: 10, Idle: month}.Trim(string(dir), false)
	if kept != 10 || freed != 5 || must(dir.has(t.Context(), Key{1})) {
		t.Errorf("kept %d bytes and freed %d, or the wrong entry", kept, freed)
	}
}
