package artifact

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"

	"example.com/codegraph/internal/graph/graphdb"
)

// Pack compresses the graph database at database into an artifact at path.
// The new file takes that name only after it has been read back and checked, so
// on any failure an earlier artifact stays as it was. One that already holds
// this database is not touched either.
func Pack(ctx context.Context, database, path string) (_ Info, err error) {
	defer prefixPath(&err, path)
	if err := CheckReplaceable(path); err != nil {
		return Info{}, err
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
	temp, err := stage(path, func(f *os.File) error {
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
	// The best level takes three times as long as the next, to save a twelfth: an
	// artifact is packed once, and then stored and downloaded many times.
	// The bytes vary with the concurrency, so it must not follow the machine's.
	// Each worker takes four windows at a time.
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithWindowSize(2<<20),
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
