package artifact

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/testenv/fuzztest"
)

// checkRead holds both readers to one verdict: a known fault, or a database that has the digest.
func checkRead(t *testing.T, data []byte) {
	graphs, path := useCache(t), filepath.Join(t.TempDir(), Name)
	check(os.WriteFile(path, data, 0o644))
	fuzztest.Frugal(t, 8*maxWindow)
	db, info, err := Unpack(t.Context(), path)
	if verified, errVerify := Verify(t.Context(), path); (err == nil) != (errVerify == nil) || err == nil && verified != info {
		t.Fatalf("Unpack gave %v, and Verify %v", err, errVerify)
	}
	switch left, _ := os.ReadDir(graphs); {
	case err == nil:
		if got := fmt.Sprintf("sha256:%x", sha256.Sum256(must(os.ReadFile(db)))); got != info.Digest {
			t.Errorf("the database has the digest %s, not %s", got, info.Digest)
		}
	case !errors.Is(err, ErrCorrupt) && !errors.Is(err, ErrTruncated) && !errors.Is(err, ErrTooNew):
		t.Errorf("an error of no known kind: %v", err)
	case len(left) > 0:
		t.Errorf("%v was left in the cache", left)
	}
}

func FuzzFrame(f *testing.F) {
	good := must(os.ReadFile(packed(f, 1)))
	fuzztest.Add(f, 40, good, good[:headerLen+20])
	f.Fuzz(checkRead)
}

// FuzzPages writes over a part of the database, and gives the result its true digest.
func FuzzPages(f *testing.F) {
	plain := must(os.ReadFile(database(f, 1)))
	for i, patch := range fuzztest.Inputs(16, "\x00", "\xff\xff\xff\x7f") {
		f.Add(uint32(i*i*7), patch)
	}
	f.Fuzz(func(t *testing.T, at uint32, patch []byte) {
		data := bytes.Clone(plain)
		copy(data[int(at)%len(data):], patch)
		var sealed bytes.Buffer
		h := header{version: graphdb.Version, minReader: graphdb.MinReader, size: int64(len(data)), sum: sha256.Sum256(data)}
		check(compress(&sealed, h, bytes.NewReader(data)))
		checkRead(t, sealed.Bytes())
	})
}
