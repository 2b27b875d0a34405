package artifact

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/testenv"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// useCache gives the test an empty cache, and returns its folder of graphs.
func useCache(t testing.TB) string {
	dir := t.TempDir()
	t.Setenv("CG_CACHE_DIR", dir)
	return filepath.Join(dir, "graphs")
}

// database writes a graph that differs by its label.
func database(t testing.TB, label any) string {
	path := filepath.Join(t.TempDir(), "graph.db")
	check(graphdb.Write(t.Context(), path, &graph.Graph{Meta: map[string]string{"label": fmt.Sprint(label)}}))
	return path
}

func packed(t testing.TB, label any) string {
	path := filepath.Join(t.TempDir(), Name)
	must(Pack(t.Context(), database(t, label), path))
	return path
}

func unpacked(t testing.TB, path string) string {
	t.Helper()
	db, _, err := Unpack(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func TestRoundTrip(t *testing.T) {
	graphs := useCache(t)
	db, path := database(t, 1), filepath.Join(t.TempDir(), "new", Name)
	info, want := must(Pack(t.Context(), db, path)), must(os.ReadFile(db))
	if info.Digest != fmt.Sprintf("sha256:%x", sha256.Sum256(want)) || info != must(Verify(t.Context(), path)) {
		t.Errorf("Pack gave %+v", info)
	}
	if !bytes.Equal(must(os.ReadFile(path)), must(os.ReadFile(packed(t, 1)))) {
		t.Error("the same graph gave other bytes")
	}

	plain, plainInfo, err := Unpack(t.Context(), db)
	if err != nil || plain != db || plainInfo.Digest != info.Digest || len(must(os.ReadDir(graphs))) > 0 {
		t.Errorf("a plain database gave %s, %+v, %v, or something was left in the cache", plain, plainInfo, err)
	}
	if got := unpacked(t, path); filepath.Dir(got) != graphs || !bytes.Equal(must(os.ReadFile(got)), want) {
		t.Errorf("%s is not the database in the cache", got)
	}

	testenv.Need(t, "zstd")
	if !bytes.Equal(must(exec.Command("zstd", "-dc", path).Output()), want) {
		t.Error("zstd -d gave other bytes")
	}
}

func TestPackLeavesTheOldArtifactUnlessItHasABetterOne(t *testing.T) {
	path := packed(t, 1)
	before := must(os.Stat(path))
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	damaged := database(t, 2)
	data := must(os.ReadFile(damaged))
	clear(data[4096:])
	check(os.WriteFile(damaged, data, 0o644))

	must(Pack(t.Context(), database(t, 1), path))
	if _, err := Pack(canceled, database(t, 2), path); !errors.Is(err, context.Canceled) {
		t.Errorf("canceled: %v", err)
	}
	if _, err := Pack(t.Context(), damaged, path); !errors.Is(err, ErrCorrupt) {
		t.Errorf("damaged: %v", err)
	}
	if !os.SameFile(before, must(os.Stat(path))) || len(must(os.ReadDir(filepath.Dir(path)))) != 1 {
		t.Error("the artifact was replaced, or a temporary file was left")
	}

	useCache(t)
	check(os.Truncate(path, before.Size()-1))
	must(Pack(t.Context(), database(t, 1), path))
	must(Verify(t.Context(), path))
}

func TestBadArtifacts(t *testing.T) {
	graphs := useCache(t)
	path := packed(t, 1)
	good, plain := must(os.ReadFile(path)), must(os.ReadFile(unpacked(t, path)))
	h := must(decodeHeader(good, int64(len(good))))
	with := func(change func(*header)) []byte {
		h := h
		change(&h)
		return append(h.encode(), good[headerLen:]...)
	}
	var notAGraph bytes.Buffer
	check(compress(&notAGraph, header{size: 5, sum: sha256.Sum256([]byte("hello"))}, bytes.NewBufferString("hello")))

	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"empty":          {nil, ErrTruncated},
		"half a header":  {good[:30], ErrTruncated},
		"only a header":  {good[:headerLen], ErrTruncated},
		"half":           {good[:len(good)/2], ErrTruncated},
		"a byte short":   {good[:len(good)-1], ErrTruncated},
		"half, plain":    {plain[:len(plain)/2], ErrTruncated},
		"text":           {[]byte("<html>Not Found</html>"), ErrCorrupt},
		"twice":          {slices.Concat(good, good), ErrCorrupt},
		"another digest": {with(func(h *header) { h.sum[0]++ }), ErrCorrupt},
		"understated":    {with(func(h *header) { h.size = 10 }), ErrCorrupt},
		"huge":           {with(func(h *header) { h.size = 1 << 40 }), ErrCorrupt},
		"not a graph":    {notAGraph.Bytes(), ErrCorrupt},
		"newer":          {with(func(h *header) { h.version, h.minReader = 99, 99 }), ErrTooNew},
		"newer, but fit": {with(func(h *header) { h.version = 99 }), nil},
	} {
		check(os.WriteFile(path, c.data, 0o644))
		_, verifyErr := Verify(t.Context(), path)
		_, _, unpackErr := Unpack(t.Context(), path)
		if !errors.Is(verifyErr, c.want) || !errors.Is(unpackErr, c.want) {
			t.Errorf("%s: Verify: %v; Unpack: %v; want %v", name, verifyErr, unpackErr, c.want)
		}
	}
	if entries := must(os.ReadDir(graphs)); len(entries) != 1 {
		t.Errorf("the cache holds %v", entries)
	}
	for _, path := range []string{path + ".gone", filepath.Dir(path)} {
		if _, err := Verify(t.Context(), path); !errors.Is(err, ErrNotFound) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestAnAlteredFileIsRefusedThoughItsGraphIsCached(t *testing.T) {
	useCache(t)
	path := packed(t, 1)
	good, stat := must(os.ReadFile(path)), must(os.Stat(path))
	time.Sleep(20 * time.Millisecond) // a file's times move in ticks
	unpacked(t, path)
	rapid.Check(t, func(rt *rapid.T) {
		bad := slices.Clone(good)
		bad[rapid.IntRange(0, len(bad)-1).Draw(rt, "at")] ^= 0xFF
		check(os.WriteFile(path, bad, 0o644))
		check(os.Chtimes(path, stat.ModTime(), stat.ModTime()))
		_, _, err := Unpack(t.Context(), path)
		if !errors.Is(err, ErrCorrupt) && !errors.Is(err, ErrTruncated) && !errors.Is(err, ErrTooNew) {
			// zstd has a few bits that change nothing.
			if _, verifyErr := Verify(t.Context(), path); err != nil || verifyErr != nil {
				rt.Fatalf("Unpack: %v; Verify: %v", err, verifyErr)
			}
		}
	})
}

func TestTheCacheIsSharedAndMendsItself(t *testing.T) {
	graphs := useCache(t)
	path := packed(t, 1)
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			db, _, err := Unpack(t.Context(), path)
			if err := errors.Join(err, graphdb.Check(db)); err != nil {
				t.Error(err)
			}
		})
	}
	readers.Wait()
	db := unpacked(t, path)
	if first := must(os.Stat(db)); !os.SameFile(first, must(os.Stat(unpacked(t, packed(t, 1))))) || len(must(os.ReadDir(graphs))) != 1 {
		t.Error("one graph was kept twice")
	}
	check(os.Truncate(db, 5000))
	check(graphdb.Check(unpacked(t, path)))
	check(os.RemoveAll(graphs))
	check(graphdb.Check(unpacked(t, path)))
}

func TestEvictsTheLeastRecentlyUsed(t *testing.T) {
	graphs := useCache(t)
	favourite := packed(t, "favourite")
	kept, idle := unpacked(t, favourite), unpacked(t, packed(t, "idle"))
	for _, path := range must(filepath.Glob(filepath.Join(graphs, "..", "stamps", "*"))) {
		check(os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
	}
	time.Sleep(20 * time.Millisecond)
	unpacked(t, favourite)
	for i := range cachedir.GraphBounds.Entries - 1 {
		unpacked(t, packed(t, i))
	}
	_, keptErr := os.Stat(kept)
	_, idleErr := os.Stat(idle)
	if n := len(must(os.ReadDir(graphs))); n != cachedir.GraphBounds.Entries || keptErr != nil || idleErr == nil {
		t.Errorf("%d graphs; the favourite: %v; the idle one: %v", n, keptErr, idleErr)
	}
}

func TestFind(t *testing.T) {
	testenv.Need(t, "git")
	t.Setenv("CG_ARTIFACT", "")
	base := must(filepath.EvalSymlinks(t.TempDir()))
	for _, args := range [][]string{
		{"init", "main"},
		{"-C", "main", "-c", "user.name=test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false", "commit", "--allow-empty", "-m", "start"},
		{"-C", "main", "worktree", "add", "../side"},
	} {
		must(exec.Command("git", append([]string{"-C", base}, args...)...).Output())
	}
	from := filepath.Join(base, "side", "a", "b")
	check(os.MkdirAll(from, 0o755))
	if path, err := Find(from); !errors.Is(err, ErrNotFound) {
		t.Fatalf("got %q, %v", path, err)
	}
	// Each place wins over those before it.
	for _, place := range []string{"main", "main/.cg", "main/a/.cg", "side", "side/.cg", "side/a/b"} {
		want := filepath.Join(base, place, Name)
		check(os.MkdirAll(filepath.Dir(want), 0o755))
		check(os.WriteFile(want, nil, 0o644))
		if got := must(Find(from)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	t.Setenv("CG_ARTIFACT", "chosen")
	if got := must(Find(from)); got != "chosen" {
		t.Errorf("got %s despite $CG_ARTIFACT", got)
	}
}

func BenchmarkUnpackWarm(b *testing.B) {
	useCache(b)
	path := packed(b, 1)
	unpacked(b, path)
	for b.Loop() {
		unpacked(b, path)
	}
}

func TestFastGivesWayToTightAndNotTheOtherWayRound(t *testing.T) {
	useCache(t)
	db, path, fast := database(t, 1), filepath.Join(t.TempDir(), Name), PackOptions{Fast: true}
	loose := must(PackWith(t.Context(), db, path, fast))
	first, before := must(os.ReadFile(path)), must(os.Stat(path))
	if must(PackWith(t.Context(), db, path, fast)) != must(Verify(t.Context(), path)) || !loose.Fast || !os.SameFile(before, must(os.Stat(path))) {
		t.Errorf("packing fast twice gave %+v, or replaced the file", loose)
	}
	check(os.Remove(path))
	must(PackWith(t.Context(), db, path, fast))
	if !bytes.Equal(first, must(os.ReadFile(path))) {
		t.Error("the same graph gave other bytes")
	}
	testenv.Need(t, "zstd")
	if !bytes.Equal(must(exec.Command("zstd", "-dc", path).Output()), must(os.ReadFile(db))) {
		t.Error("zstd -d gave other bytes")
	}

	tight := must(Pack(t.Context(), db, path))
	if tight.Fast || tight.Digest != loose.Digest || must(PackWith(t.Context(), db, path, fast)) != tight {
		t.Errorf("tight gave %+v after %+v, or did not stay", tight, loose)
	}
	if !bytes.Equal(must(os.ReadFile(path)), must(os.ReadFile(packed(t, 1)))) {
		t.Error("the tight bytes depend on what was there before")
	}
}

func TestPackCanLeaveNothingToUnpack(t *testing.T) {
	useCache(t)
	db, path := database(t, 1), filepath.Join(t.TempDir(), Name)
	must(PackWith(t.Context(), db, path, PackOptions{Unpacked: true}))
	s, c := must(open(t.Context(), path)), must(own.open())
	defer s.file.Close()
	if !c.hasChecked(s, c.graphPath(s)) || !bytes.Equal(must(os.ReadFile(c.graphPath(s))), must(os.ReadFile(db))) {
		t.Error("the cache lacks the checked database")
	}

	t.Setenv("CG_CACHE_DIR", filepath.Join(db, "below a file"))
	if _, err := PackWith(t.Context(), database(t, 2), path, PackOptions{Unpacked: true}); err != nil {
		t.Errorf("without a cache: %v", err)
	}
}
