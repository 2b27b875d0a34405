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

	"example.com/codegraph/internal/disk/safefile"
	"example.com/codegraph/internal/graph/graphdb"
)

// PackOptions are the choices of [PackWith]. Neither changes the digest.
type PackOptions struct {
	// Fast takes a ninth of the time, for a file that is an eighth larger. It suits
	// an artifact that stays on this machine.
	Fast bool
	// Unpacked also leaves the database in the cache folder, if that can be written,
	// so that the first [Unpack] has nothing left to do.
	Unpacked bool
}

// Pack compresses the graph database at database tightly into an artifact at path.
// The new file takes that name only after it has been read back and checked, so
// on any failure an earlier artifact stays as it was. One that already holds
// this database, and is packed no less tightly, is not touched either.
func Pack(ctx context.Context, database, path string) (Info, error) {
	return PackWith(ctx, database, path, PackOptions{})
}

// PackWith is [Pack] with choices.
func PackWith(ctx context.Context, database, path string, opts PackOptions) (_ Info, err error) {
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
	want := header{version: graphdb.Version, minReader: graphdb.MinReader, size: db.header.size, sum: db.header.sum, fast: opts.Fast}
	if old, err := readBack(ctx, path, want); err == nil {
		return old.info(), nil
	}

	var check errgroup.Group
	var kept *cached
	check.Go(func() error {
		err := checkDatabase(database)
		if err == nil && opts.Unpacked {
			kept = own.keep(ctx, db)
		}
		return err
	})
	temp, err := stage(path, func(f *os.File) error {
		return compress(f, want, cancelable{ctx, db.content()})
	})
	if err != nil {
		_ = check.Wait()
		return Info{}, err
	}
	defer os.Remove(temp)
	packed, err := readBack(ctx, temp, want)
	if err := errors.Join(check.Wait(), err); err != nil {
		return Info{}, err
	}
	if err := safefile.Rename(temp, path); err != nil {
		return Info{}, err
	}
	if kept != nil {
		kept.stampRenamed(ctx, packed, path)
	}
	return packed.info(), nil
}

func compress(w io.Writer, h header, database io.Reader) error {
	if _, err := w.Write(h.encode()); err != nil {
		return err
	}
	level := zstd.SpeedBestCompression
	if h.fast {
		level = zstd.SpeedDefault
	}
	// The bytes vary with the concurrency, so it must not follow the machine's.
	// Each worker takes four windows at a time.
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithWindowSize(2<<20),
		zstd.WithEncoderConcurrency(4), zstd.WithConcurrentBlocks(true))
	if err != nil {
		return err
	}
	encoder.ResetContentSize(w, h.size)
	_, err = encoder.ReadFrom(database)
	return cmp.Or(err, encoder.Close()) // which also ends the workers
}

// readBack checks that the artifact at path unpacks to what want describes, and
// is packed at least as tightly. It returns the artifact closed.
func readBack(ctx context.Context, path string, want header) (*source, error) {
	s, err := open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer s.file.Close()
	if s.plain || !s.header.sameContent(want) || s.header.fast && !want.fast {
		return nil, fmt.Errorf("%w: it does not hold what was written", ErrCorrupt)
	}
	return s, s.unpackTo(ctx, io.Discard)
}
