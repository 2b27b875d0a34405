package artifact

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"example.com/codegraph/internal/checkout/fswatch"
	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/disk/safefile"
)

// Unpack returns the path of a database that holds the artifact's graph, for
// the caller to open read-only and soon: an old one may be evicted.
//
// The first call for a file checks all of it and leaves the database in the
// cache folder. While the file stays as it is, later calls read only its header.
// A plain database is its own answer: nothing is written for it, so each call checks it.
// Only Windows gets a copy, since there a file cannot be replaced while a reader has it open.
// Any number of processes may call Unpack at once.
func Unpack(ctx context.Context, path string) (database string, _ Info, err error) {
	return own.unpack(ctx, path)
}

func (on shelf) unpack(ctx context.Context, path string) (database string, _ Info, err error) {
	defer prefixPath(&err, path)
	abs, err := filepath.Abs(path)
	if err != nil {
		return "", Info{}, err
	}
	s, err := open(ctx, abs)
	if err != nil {
		return "", Info{}, err
	}
	defer s.file.Close()
	if s.plain {
		err = checkDatabase(abs)
		if err == nil && runtime.GOOS == "windows" {
			if c := on.keep(ctx, s); c != nil {
				return c.graphPath(s), s.info(), nil
			}
		}
		return abs, s.info(), err
	}
	c, err := on.open()
	if err != nil {
		return "", Info{}, err
	}
	database = c.graphPath(s)
	if !c.hasChecked(s, database) {
		if err := c.add(ctx, s, database); err != nil {
			return "", Info{}, err
		}
	}
	return database, s.info(), nil
}

// A cache holds unpacked graphs, named by their hash, and a stamp for each path
// that one was unpacked from. A stamp names the graph and identifies both files
// as they were when checked. Beside the stamps, an empty file with the name of
// each graph has the time of its last use.
type cache struct {
	shelf
	graphs, stamps string
}

// A shelf is a folder of unpacked graphs in the cache folder.
type shelf string

const (
	own    shelf = "graphs"
	joined shelf = "joined" // see [UnpackOthers]
)

func (on shelf) open() (cache, error) {
	dir, err := cachedir.Dir()
	return cache{on, filepath.Join(dir, string(on)), filepath.Join(dir, cachedir.GraphBounds.Marks)}, err
}

func (c cache) graphPath(s *source) string { return filepath.Join(c.graphs, s.header.hexSum()) }
func (c cache) markPath(s *source) string  { return filepath.Join(c.stamps, s.header.hexSum()) }

func (c cache) stampPath(s *source) string {
	sum := sha256.Sum256([]byte(string(c.shelf) + s.file.Name()))
	return filepath.Join(c.stamps, hex.EncodeToString(sum[:16]))
}

func stampText(s *source, database fs.FileInfo) string {
	unpacked := fswatch.StampOf(database)
	unpacked.Changed = 0 // it moves when the file is renamed
	return fmt.Sprintln(s.header.hexSum(), fswatch.StampOf(s.stat), unpacked)
}

func (c cache) hasChecked(s *source, database string) bool {
	stat, err := os.Stat(database)
	if err != nil {
		return false
	}
	path := c.stampPath(s)
	if saved, err := os.ReadFile(path); err != nil || string(saved) != stampText(s, stat) {
		return false
	}
	cachedir.Touch(path)
	cachedir.Touch(c.markPath(s))
	return true
}

func (c cache) add(ctx context.Context, s *source, database string) error {
	stat, ok := intact(ctx, database, s.header)
	var err error
	if ok {
		// Keeping the copy keeps other paths' stamps valid.
		err = s.unpackTo(ctx, io.Discard)
	} else {
		c.evict(s.header.size)
		stat, err = c.store(ctx, s, database)
	}
	if err != nil {
		return err
	}
	cached{c, stat}.stamp(s)
	return nil
}

// A cached is a checked database in a cache.
type cached struct {
	cache
	stat fs.FileInfo
}

// stamp records that s was found to unpack to the database. A missing or torn
// stamp matches nothing, and costs only another check.
func (c cached) stamp(s *source) {
	if c.shelf == joined {
		c.dropEarlier(s)
	}
	if os.MkdirAll(c.stamps, 0o700) == nil {
		_ = os.WriteFile(c.stampPath(s), []byte(stampText(s, c.stat)), 0o600)
		_ = os.WriteFile(c.markPath(s), nil, 0o600)
	}
}

// stampRenamed is stamp for the new name of s, unless another writer has taken that since.
func (c cached) stampRenamed(ctx context.Context, s *source, path string) {
	abs, _ := filepath.Abs(path)
	placed, err := open(ctx, abs)
	if err != nil {
		return
	}
	defer placed.file.Close()
	if os.SameFile(placed.stat, s.stat) && placed.stat.ModTime().Equal(s.stat.ModTime()) {
		c.stamp(placed)
	}
}

// keep copies a plain database that has passed its check into the cache. It
// returns nil if it cannot, which leaves the work to the first reader.
func (on shelf) keep(ctx context.Context, db *source) *cached {
	c, err := on.open()
	if err != nil {
		return nil
	}
	database := c.graphPath(db)
	if stat, ok := intact(ctx, database, db.header); ok {
		return &cached{c, stat}
	}
	c.evict(db.header.size)
	temp, err := stage(database, func(f *os.File) error {
		_, err := io.CopyBuffer(struct{ io.Writer }{f}, cancelable{ctx, db.content()}, make([]byte, 256<<10))
		return err
	})
	if err != nil {
		return nil
	}
	stat, err := place(ctx, temp, database, db.header)
	if err != nil {
		return nil
	}
	return &cached{c, stat}
}

// evict makes room for a graph of the given size, which is kept however large it is.
func (c cache) evict(incoming int64) {
	if c.shelf == joined {
		return
	}
	cachedir.SweepTemps(c.graphs) // before their bytes count
	room := cachedir.GraphBounds
	room.Entries, room.Bytes = room.Entries-1, room.Bytes-incoming
	room.Trim(c.graphs, false)
	cachedir.RecordBounds.Trim(c.stamps, false)
}

func (c cache) store(ctx context.Context, s *source, database string) (fs.FileInfo, error) {
	temp, err := s.unpackChecked(ctx, database)
	if err != nil {
		return nil, err
	}
	return place(ctx, temp, database, s.header)
}

// place renames temp, a checked database with the header h, or else removes it.
func place(ctx context.Context, temp, database string, h header) (fs.FileInfo, error) {
	defer os.Remove(temp)
	// Another process may win the race, and Windows cannot replace an open file.
	if stat, ok := intact(ctx, database, h); ok {
		return stat, nil
	}
	stat, err := os.Stat(temp)
	if err != nil {
		return nil, err
	}
	if err = safefile.Rename(temp, database); err != nil {
		if stat, ok := intact(ctx, database, h); ok {
			return stat, nil
		}
	}
	return stat, err
}

// intact reports whether the file at database has the hash that h gives.
func intact(ctx context.Context, database string, h header) (fs.FileInfo, bool) {
	s, err := open(ctx, database)
	if err != nil {
		return nil, false
	}
	defer s.file.Close()
	return s.stat, s.plain && s.header.sum == h.sum
}
