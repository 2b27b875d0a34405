package artifact

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"example.com/codegraph/internal/disk/safefile"
)

// ErrOtherGraph marks an artifact that does not have the digest asked for.
var ErrOtherGraph = errors.New("the artifact holds another graph")

// maxReceived bounds a stream whose length is not known.
const maxReceived = 16 << 30

// Receive stores the packed artifact that r holds at path, if it has the given
// digest; "" allows any. The file takes that name only after it has passed every
// check of [Verify], and the first [Unpack] of it then has nothing left to do.
//
// If the file at path holds that graph already, it stays, the rest of r is not
// read, and stored is false.
func Receive(ctx context.Context, r io.Reader, path, digest string) (_ Info, stored bool, err error) {
	return own.receive(ctx, r, path, digest)
}

func (on shelf) receive(ctx context.Context, r io.Reader, path, digest string) (_ Info, stored bool, err error) {
	if err := CheckReplaceable(path); err != nil {
		return Info{}, false, fmt.Errorf("cannot write %s: %w", path, err)
	}
	in := bufio.NewReader(cancelable{ctx, r})
	head, err := in.Peek(headerLen)
	if err != nil && !errors.Is(err, io.EOF) {
		return Info{}, false, err
	}
	h, err := decodeHeader(head, maxReceived)
	if err != nil {
		return Info{}, false, err
	}
	if got := h.info(0).Digest; digest != "" && got != digest {
		return Info{}, false, fmt.Errorf("%w: its digest is %s, not %s", ErrOtherGraph, got, digest)
	}
	if info, ok := on.holds(ctx, path, h); ok {
		return info, false, nil
	}

	temp, err := stage(path, func(f *os.File) error {
		limit := min(h.size+h.size/64+1<<20, maxReceived) // zstd adds less than that to any input
		n, err := io.Copy(f, io.LimitReader(in, limit))
		if n == limit {
			return fmt.Errorf("%w: it is longer than its header allows", ErrCorrupt)
		}
		return err
	})
	if err != nil {
		return Info{}, false, err
	}
	defer os.Remove(temp)
	info, err := on.adopt(ctx, temp, path)
	return info, err == nil, err
}

// holds reports whether the file at path is a sound artifact with the header h.
func (on shelf) holds(ctx context.Context, path string, h header) (Info, bool) {
	s, err := open(ctx, path)
	if err != nil {
		return Info{}, false
	}
	s.file.Close()
	if s.plain || !s.header.sameContent(h) {
		return Info{}, false
	}
	_, info, err := on.unpack(ctx, path)
	return info, err == nil
}

// adopt checks temp by unpacking it into the cache, and renames it to path.
func (on shelf) adopt(ctx context.Context, temp, path string) (Info, error) {
	c, err := on.open()
	if err != nil {
		return Info{}, err
	}
	s, err := open(ctx, temp)
	if err != nil {
		return Info{}, err
	}
	database := c.graphPath(s)
	if err := errors.Join(c.add(ctx, s, database), s.file.Close()); err != nil {
		return Info{}, err
	}
	os.Remove(c.stampPath(s))
	if err := safefile.Rename(temp, path); err != nil {
		return Info{}, err
	}
	if stat, err := os.Stat(database); err == nil {
		cached{c, stat}.stampRenamed(ctx, s, path)
	}
	return s.info(), nil
}
