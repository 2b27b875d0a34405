package statcache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"os"
	"path/filepath"
	"time"
	"unsafe"

	"example.com/codegraph/internal/checkout/fswatch"
	"example.com/codegraph/internal/disk/cachedir"
)

// The stat cache is a file for each root in CACHE/trees: the fields of a [State]
// in order, then their CRC-32. A number is eight bytes, and a string or a list
// follows its length.
const (
	cacheVersion = "2"
	maxIdle      = 30 * 24 * time.Hour
)

func cachePath(root string) (string, error) {
	dir, err := cachedir.Dir()
	key := cacheVersion + root
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_CONFIG_COUNT"} {
		key += "\x00" + os.Getenv(name) // they choose git's ignore rules
	}
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(dir, "trees", hex.EncodeToString(sum[:16])), err
}

// load returns an empty state if there is no sound one.
func load(root string) (s State) {
	path, err := cachePath(root)
	if err != nil {
		return s
	}
	data, _ := os.ReadFile(path)
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return s
	}
	d := decoder(unsafe.String(&data[0], end)) // nothing else refers to data
	s.Guards, s.Files = d.entries(), d.entries()
	s.Limit, s.Digest, s.Holds = int64(d.number()), d.text(), true
	s.Differences = make([]Difference, d.length())
	for i := range s.Differences {
		s.Differences[i] = Difference{Was: d.text(), Is: d.text()}
	}
	for range d.length() {
		s.Sparse = append(s.Sparse, d.text())
	}
	return s
}

// Save ignores failures, which cost only time.
func (s *State) Save(root string) {
	path, err := cachePath(root)
	if err != nil || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	var e encoder
	e.entries(s.Guards)
	e.entries(s.Files)
	e.number(uint64(s.Limit))
	e.text(s.Digest)
	e.number(uint64(len(s.Differences)))
	for _, d := range s.Differences {
		e.text(d.Was)
		e.text(d.Is)
	}
	e.number(uint64(len(s.Sparse)))
	for _, path := range s.Sparse {
		e.text(path)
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

func (e *encoder) entries(all []Entry) {
	e.number(uint64(len(all)))
	for _, one := range all {
		e.text(one.Path)
		e.number(uint64(one.Stamp))
		e.number(uint64(one.Sort))
		e.number(one.Hash)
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

func (d *decoder) entries() []Entry {
	all := make([]Entry, d.length())
	for i := range all {
		all[i] = Entry{d.text(), fswatch.Stamp(d.number()), Sort(d.number()), d.number()}
	}
	return all
}
