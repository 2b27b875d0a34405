package worktree

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"os"
	"path/filepath"
	"time"

	"example.com/codegraph/internal/cachedir"
	"example.com/codegraph/internal/fswatch"
)

// The stat cache is a file for each root in CACHE/trees: the fields of a [state]
// in order, then their CRC-32. A number is eight bytes, and a string or a list
// follows its length.
const (
	cacheVersion = "1"
	maxIdle      = 30 * 24 * time.Hour
)

func cachePath(root string) (string, error) {
	dir, err := cachedir.Dir()
	sum := sha256.Sum256([]byte(cacheVersion + root))
	return filepath.Join(dir, "trees", hex.EncodeToString(sum[:16])), err
}

// loadState returns an empty state if there is no sound one.
func loadState(root string) (s state) {
	path, err := cachePath(root)
	if err != nil {
		return s
	}
	data, _ := os.ReadFile(path)
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return s
	}
	d := decoder(data[:end])
	s.guards, s.files = d.entries(), d.entries()
	s.limit, s.digest, s.holds = int64(d.number()), d.text(), true
	s.differences = make([]difference, d.length())
	for i := range s.differences {
		s.differences[i] = difference{was: d.text(), is: d.text()}
	}
	return s
}

// save ignores failures, which cost only time.
func (s *state) save(root string) {
	path, err := cachePath(root)
	if err != nil || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	var e encoder
	e.entries(s.guards)
	e.entries(s.files)
	e.number(uint64(s.limit))
	e.text(s.digest)
	e.number(uint64(len(s.differences)))
	for _, d := range s.differences {
		e.text(d.was)
		e.text(d.is)
	}
	if _, err := os.Stat(path); err != nil {
		evict(filepath.Dir(path))
	}
	// Written in place: the checksum exposes a torn file, and on ext4 a rename
	// over an old file waits for the disk.
	if f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600); err == nil {
		defer f.Close()
		n, _ := f.Write(binary.LittleEndian.AppendUint32(e, crc32.ChecksumIEEE(e)))
		_ = f.Truncate(int64(n))
	}
}

func evict(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if stat, err := entry.Info(); err == nil && time.Since(stat.ModTime()) > maxIdle {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

type encoder []byte

func (e *encoder) number(n uint64) { *e = binary.LittleEndian.AppendUint64(*e, n) }

func (e *encoder) text(s string) {
	e.number(uint64(len(s)))
	*e = append(*e, s...)
}

func (e *encoder) entries(all []entry) {
	e.number(uint64(len(all)))
	for _, one := range all {
		e.text(one.path)
		e.number(uint64(one.stamp))
		e.number(uint64(one.sort))
		e.number(one.hash)
	}
}

// A decoder is the data not yet read. Its strings share one allocation.
type decoder string

func (d *decoder) take(n int) string {
	n = min(n, len(*d))
	front := string((*d)[:n])
	*d = (*d)[n:]
	return front
}

func (d *decoder) number() uint64 {
	var b [8]byte
	copy(b[:], d.take(len(b)))
	return binary.LittleEndian.Uint64(b[:])
}

func (d *decoder) length() int  { return int(min(d.number(), uint64(len(*d)))) }
func (d *decoder) text() string { return d.take(d.length()) }

func (d *decoder) entries() []entry {
	all := make([]entry, d.length())
	for i := range all {
		all[i] = entry{d.text(), fswatch.Stamp(d.number()), sort(d.number()), d.number()}
	}
	return all
}
