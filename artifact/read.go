package artifact

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/klauspost/compress/zstd"

	"example.com/codegraph/internal/disk/safefile"
	"example.com/codegraph/internal/graph/graphdb"
)

const (
	sqliteMagic     = "SQLite format 3\x00"
	sqliteHeaderLen = 100
	maxWindow       = 128 << 20 // the most that the zstd command decodes by default
)

// A source is an open artifact whose header has been read, but not yet believed.
type source struct {
	file   *os.File
	stat   fs.FileInfo
	header header
	plain  bool // an uncompressed database; its header is computed
}

func open(ctx context.Context, path string) (*source, error) {
	// Opening a named pipe would block.
	switch stat, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, ErrNotFound
	case err != nil:
		return nil, err
	case !stat.Mode().IsRegular():
		return nil, fmt.Errorf("%w: this is not a file", ErrNotFound)
	}
	file, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	s := &source{file: file}
	if err := s.readHeader(ctx); err != nil {
		file.Close()
		return nil, err
	}
	return s, nil
}

func (s *source) info() Info {
	info := s.header.info(s.stat.Size())
	info.Plain = s.plain
	return info
}

func (s *source) readHeader(ctx context.Context) (err error) {
	if s.stat, err = s.file.Stat(); err != nil {
		return err
	}
	head := make([]byte, min(s.stat.Size(), sqliteHeaderLen))
	if _, err := io.ReadFull(s.file, head); err != nil {
		return err
	}
	s.plain = bytes.HasPrefix(head, []byte(sqliteMagic))
	if !s.plain {
		s.header, err = decodeHeader(head, s.stat.Size())
		return err
	}

	// See https://www.sqlite.org/fileformat.html#the_database_header.
	if len(head) < sqliteHeaderLen {
		return ErrTruncated
	}
	pageSize := int64(binary.BigEndian.Uint16(head[16:]))
	if pageSize == 1 {
		pageSize = 1 << 16
	}
	if want := pageSize * int64(binary.BigEndian.Uint32(head[28:])); s.stat.Size() < want {
		return fmt.Errorf("%w: it has %d of %d bytes", ErrTruncated, s.stat.Size(), want)
	}
	s.header.version = binary.BigEndian.Uint32(head[60:])
	s.header.size, s.header.sum, err = copyHashed(ctx, io.Discard, s.content())
	return err
}

func (s *source) content() io.Reader { return io.NewSectionReader(s.file, 0, s.stat.Size()) }

// unpackTo writes the database to w, and checks it against the header.
func (s *source) unpackTo(ctx context.Context, w io.Writer) error {
	decoder, err := zstd.NewReader(s.content(), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return err
	}
	defer decoder.Close()

	size, sum, err := copyHashed(ctx, w, io.LimitReader(decoder, s.header.size+1))
	var ioErr *fs.PathError
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, &ioErr):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF) || err == nil && size < s.header.size:
		return fmt.Errorf("%w: it ends after %d bytes", ErrTruncated, s.stat.Size())
	case err != nil:
		return fmt.Errorf("%w: %w", ErrCorrupt, err)
	case size != s.header.size || sum != s.header.sum:
		return fmt.Errorf("%w: its content does not match its digest", ErrCorrupt)
	}
	return nil
}

// unpackChecked leaves the database in a new temporary file beside path, once its
// size, hash, schema and integrity hold.
func (s *source) unpackChecked(ctx context.Context, path string) (string, error) {
	temp, err := stage(path, func(f *os.File) error { return s.unpackTo(ctx, f) })
	if err != nil {
		return "", err
	}
	if err := checkDatabase(temp); err != nil {
		return "", errors.Join(err, os.Remove(temp))
	}
	return temp, nil
}

func checkDatabase(path string) error {
	switch err := graphdb.Check(path); {
	case err == nil, errors.Is(err, ErrCorrupt):
		return err
	case errors.Is(err, graphdb.ErrTooNew):
		return fmt.Errorf("%w: %w", ErrTooNew, err)
	default:
		return fmt.Errorf("%w: %w", ErrCorrupt, err)
	}
}

// copyHashed copies r to w until r ends or ctx is done.
func copyHashed(ctx context.Context, w io.Writer, r io.Reader) (size int64, sum [sha256.Size]byte, err error) {
	hash := sha256.New()
	size, err = io.CopyBuffer(io.MultiWriter(hash, w), cancelable{ctx, r}, make([]byte, 256<<10))
	return size, [sha256.Size]byte(hash.Sum(nil)), err
}

type cancelable struct {
	ctx context.Context
	r   io.Reader
}

func (c cancelable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.r.Read(p)
}

// Verify checks the whole artifact at path: its version, size and digest, and
// the database's schema and integrity. It believes nothing in the cache.
func Verify(ctx context.Context, path string) (_ Info, err error) {
	defer prefixPath(&err, path)
	s, err := open(ctx, path)
	if err != nil {
		return Info{}, err
	}
	defer s.file.Close()
	if s.plain {
		return s.info(), checkDatabase(path)
	}
	cache, err := own.open()
	if err != nil {
		return Info{}, err
	}
	temp, err := s.unpackChecked(ctx, cache.graphPath(s))
	if err != nil {
		return Info{}, err
	}
	return s.info(), os.Remove(temp)
}

func prefixPath(err *error, path string) {
	if *err != nil {
		*err = fmt.Errorf("%s: %w", path, *err)
	}
}
