package artifact

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"

	"example.com/codegraph/internal/graphdb"
	"example.com/codegraph/internal/walk"
)

// Pack compresses the graph database at database into an artifact at path.
// The new file takes that name only after it has been read back and checked, so
// on any failure an earlier artifact stays as it was. One that already holds
// this database is not touched either.
func Pack(ctx context.Context, database, path string) (_ Info, err error) {
	defer prefixPath(&err, path)
	if stat, err := os.Stat(path); err == nil && !stat.Mode().IsRegular() {
		return Info{}, errors.New("not a regular file, so no artifact can take its place")
	}
	db, err := open(ctx, database)
	if err != nil {
		return Info{}, fmt.Errorf("read %s: %w", database, err)
	}
	defer db.file.Close()
	if !db.plain {
		return Info{}, fmt.Errorf("%s is packed already", database)
	}
	want := header{version: graphdb.Version, minReader: graphdb.MinReader, size: db.header.size, sum: db.header.sum}
	if info, err := readBack(ctx, path, want); err == nil {
		return info, nil
	}

	var check errgroup.Group
	check.Go(func() error { return checkDatabase(database) })
	removeStaleTemps(filepath.Dir(path))
	temp, err := writeTemp(filepath.Dir(path), func(f *os.File) error {
		return compress(f, want, cancelable{ctx, db.content()})
	})
	checkErr := check.Wait()
	if err != nil {
		return Info{}, err
	}
	defer os.Remove(temp)
	info, err := readBack(ctx, temp, want)
	if err := errors.Join(checkErr, err); err != nil {
		return Info{}, err
	}
	return info, os.Rename(temp, path)
}

func compress(w io.Writer, h header, database io.Reader) error {
	if _, err := w.Write(h.encode()); err != nil {
		return err
	}
	// The bytes vary with the concurrency, so it must not follow the machine's.
	// Each worker takes four windows at a time.
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedDefault), zstd.WithWindowSize(1<<20),
		zstd.WithEncoderConcurrency(4), zstd.WithConcurrentBlocks(true))
	if err != nil {
		return err
	}
	encoder.ResetContentSize(w, h.size)
	_, err = encoder.ReadFrom(database)
	return cmp.Or(err, encoder.Close()) // which also ends the workers
}

// readBack checks that the artifact at path unpacks to what want describes.
func readBack(ctx context.Context, path string, want header) (Info, error) {
	s, err := open(ctx, path)
	if err != nil {
		return Info{}, err
	}
	defer s.file.Close()
	if s.plain || s.header != want {
		return Info{}, fmt.Errorf("%w: it does not hold what was written", ErrCorrupt)
	}
	return s.info(), s.unpackTo(ctx, io.Discard)
}

// writeTemp returns the name of a new, synced file in dir, or leaves none.
// Unlike os.CreateTemp it lets the umask choose the mode, as for any output.
func writeTemp(dir string, write func(*os.File) error) (string, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	name := filepath.Join(dir, walk.TempPrefix+rand.Text())
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	if err = write(f); err == nil {
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close()); err != nil {
		return "", errors.Join(err, os.Remove(name))
	}
	return name, nil
}

// removeStaleTemps removes what killed processes left in dir.
func removeStaleTemps(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), walk.TempPrefix) {
			continue
		}
		if stat, err := entry.Info(); err == nil && time.Since(stat.ModTime()) > time.Hour {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
