package repo

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"sync"

	"example.com/codegraph/internal/checkout/walk"
)

// A Sum is a SHA-256 hash.
type Sum = [sha256.Size]byte

// Sum stands for all that the tree holds of a file. Like the text, it does not
// depend on line ends or the encoding.
func (f *File) Sum() Sum {
	if f.Binary || f.Omitted != "" {
		return sha256.Sum256(fmt.Appendf(nil, "\x00%t %s", f.Binary, f.Omitted)) // no text has a NUL
	}
	return f.Hash
}

// SumOf hashes the paths and sums of files.
func SumOf(files []*File) Sum {
	h := sha256.New()
	for _, f := range files {
		writeSum(h, f.Path, f.Sum())
	}
	return Sum(h.Sum(nil))
}

// Sum stands for all that the graph learns from the tree.
func (t *Tree) Sum() Sum { return treeSum(SumOf(t.Files), t.Absent, t.Unshared()) }

func treeSum(files Sum, absent []*File, unshared []string) Sum {
	return sha256.Sum256(fmt.Appendf(nil, "%x %x %q", files, SumOf(absent), unshared))
}

func writeSum(w io.Writer, path string, sum Sum) {
	_, _ = w.Write(append([]byte(path+"\x00"), sum[:]...)) // a hash never fails
}

// A Memo returns what read would for the file at an absolute path, perhaps
// without calling it. The flag is false for a sum that must not be remembered.
type Memo func(path string, read func() (Sum, bool)) Sum

// sumRead returns what a [Memo] wants to know of a file that was read.
func sumRead(file *File, skip *walk.Skip) (Sum, bool) {
	switch {
	case file == nil:
		return Sum{}, true
	case skip != nil:
		return Sum{1}, false
	}
	return file.Sum(), true
}

// Survey returns the [Tree.Sum] of what [Scan] would give, and what the walk
// left out, reading only the files that [Options.Memo] asks for. If a file or folder
// cannot be read, the sum is that of no tree.
func Survey(ctx context.Context, root string, opts Options) (Sum, []walk.Skip, error) {
	walker, listing, err := list(ctx, root, opts)
	if err != nil {
		return Sum{}, nil, err
	}
	sums := make([]Sum, len(listing.Files)) // zero for a file that is no input
	var readers sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for first := range workers {
		readers.Go(func() {
			for i := first; i < len(sums) && ctx.Err() == nil; i += workers {
				sums[i] = opts.Memo(filepath.Join(root, listing.Files[i]), func() (Sum, bool) {
					return sumRead(read(walker, listing.Files[i], opts))
				})
			}
		})
	}
	readers.Wait()
	h := sha256.New()
	for i, sum := range sums {
		if sum != (Sum{}) {
			writeSum(h, listing.Files[i], sum)
		}
	}
	for _, skip := range listing.Skipped {
		if skip.Reason == walk.Unreadable {
			writeSum(h, skip.Path, Sum{1})
		}
	}
	return treeSum(Sum(h.Sum(nil)), absentFiles(listing), listing.Unshared), listing.Skipped, ctx.Err()
}
