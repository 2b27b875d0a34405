package artifact

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/codegraph/internal/disk/cachedir"
)

// An Unpacked is what [Unpack] returns for one artifact.
type Unpacked struct {
	Database string
	Info
	Err error
}

// UnpackOthers is [Unpack] for the artifacts of other repositories, side by side. A query needs
// all of them at once, so they are kept apart from the rest and evict none. One goes when its
// artifact is replaced, or after a week without use.
func UnpackOthers(ctx context.Context, paths ...string) []Unpacked {
	c, err := joined.open()
	before := changedAt(c.graphs)
	all := make([]Unpacked, len(paths))
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), 8)) // each check maps up to 32 MB
	for i, path := range paths {
		group.Go(func() error {
			all[i].Database, all[i].Info, all[i].Err = joined.unpack(ctx, path)
			return nil
		})
	}
	_ = group.Wait() // each has its own error
	if err == nil && !changedAt(c.graphs).Equal(before) {
		cachedir.SweepTemps(c.graphs)
		cachedir.JoinedBounds.Trim(c.graphs, false)
		cachedir.RecordBounds.Trim(c.stamps, false)
	}
	return all
}

func changedAt(dir string) time.Time {
	stat, err := os.Stat(dir)
	if err != nil {
		return time.Time{}
	}
	return stat.ModTime()
}

// ReceiveOther is [Receive] for an artifact that [UnpackOthers] will be asked for.
func ReceiveOther(ctx context.Context, r io.Reader, path, digest string) (_ Info, stored bool, err error) {
	return joined.receive(ctx, r, path, digest)
}

// dropEarlier removes the graph that the path of s held before.
func (c cache) dropEarlier(s *source) {
	stamp, _ := os.ReadFile(c.stampPath(s))
	sum := s.header.hexSum()
	if earlier, _, _ := strings.Cut(string(stamp), " "); len(earlier) == len(sum) && earlier != sum {
		os.Remove(filepath.Join(c.graphs, filepath.Base(earlier)))
	}
}
