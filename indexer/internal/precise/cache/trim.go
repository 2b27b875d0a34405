package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/codegraph/internal/disk/cachedir"
)

const (
	day   = 24 * time.Hour
	month = 30 * day
	// tempLife is longer than any process takes to fill a temporary file.
	tempLife = time.Hour
)

// bounds say what a folder of entries may keep. Those used least recently go first.
type bounds struct {
	name     string
	folders  []string // under the home
	maxBytes int64
	maxIdle  time.Duration
	inUse    bool // a run may be working in an entry, so it goes only while none is under way
}

var unitBounds = bounds{"units", []string{unitsFolder}, 1 << 30, month, false}

func allBounds() []bounds {
	return []bounds{
		unitBounds,
		{"graphs", []string{"graphs"}, 4 << 30, month, false},
		{"records", []string{runsFolder, "trees", "stamps"}, 256 << 20, month, true},
		{"dependencies", []string{"deps/container", "deps/host"}, 10 << 30, month, true},
		{"toolchains", []string{"toolchains"}, 2 << 30, month, true},
		{"jobs", []string{"jobs"}, 1 << 30, tempLife, true},
	}
}

// A Part says what trimming did to one kind of entry.
type Part struct {
	Name        string
	Kept, Freed int64 // bytes
	Busy        bool  // left alone, because a run is under way
}

// Trim brings every part of the cache within its bounds, or with all, empties it.
func (h Home) Trim(all bool) []Part {
	lock := h.inUse()
	defer lock.Close()
	alone, _ := lock.TryLock()
	var parts []Part
	for _, b := range allBounds() {
		part := Part{Name: b.name, Busy: b.inUse && !alone}
		if !part.Busy {
			for _, dir := range b.folders {
				kept, freed := b.trim(h.path(dir), all)
				part.Kept, part.Freed = part.Kept+kept, part.Freed+freed
			}
		}
		parts = append(parts, part)
	}
	if alone {
		_ = writeEntry(h.path(trimmedFile), nil) // without it, the next run only trims again
	}
	return parts
}

// SweepTemps removes the files that killed runs had not finished.
func (h Home) SweepTemps() {
	cachedir.SweepTemps(string(h))
	for _, b := range allBounds() {
		for _, dir := range b.folders {
			cachedir.SweepTemps(h.path(dir))
		}
	}
}

// trimmedFile has the time of the last whole trim.
const trimmedFile = "trimmed"

// TrimDue reports whether a day has passed since the last trim, or since the cache was first used.
func (h Home) TrimDue() bool {
	if h == "" {
		return false
	}
	info, err := os.Stat(h.path(trimmedFile))
	if err != nil {
		_ = writeEntry(h.path(trimmedFile), nil) // a cache that cannot be written cannot grow
		return false
	}
	return time.Since(info.ModTime()) > day
}

func (b bounds) trim(dir string, all bool) (kept, freed int64) {
	var entries []fs.FileInfo
	listed, _ := os.ReadDir(dir)
	for _, entry := range listed {
		if info, err := entry.Info(); err == nil && isEntry(dir, entry.Name()) {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range entries {
		path, idle := filepath.Join(dir, info.Name()), time.Since(info.ModTime())
		size := sizeOf(path, info)
		expired := all || idle > b.maxIdle || kept+size > b.maxBytes
		if name := info.Name(); strings.HasPrefix(name, cachedir.TempPrefix) || strings.HasSuffix(name, ".tmp") {
			expired = idle > tempLife || all && b.inUse
		}
		if expired && discard(path, info) == nil {
			freed += size
		} else {
			kept += size
		}
	}
	return kept, freed
}

// isEntry is true of the names that cg gives. The user chooses the cache folder,
// and may have files of their own in a folder such as "jobs".
func isEntry(dir, name string) bool {
	const leastHash = 12
	hashed := slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '.' }), func(word string) bool {
		return len(word) >= leastHash && strings.Trim(word, "0123456789abcdef") == ""
	})
	return hashed || strings.HasPrefix(name, cachedir.TempPrefix) || filepath.Base(filepath.Dir(dir)) == "deps"
}

// discard renames a folder first: half of one, left by a kill, would pass for whole.
func discard(path string, info fs.FileInfo) error {
	if info.IsDir() && !strings.HasPrefix(info.Name(), cachedir.TempPrefix) {
		doomed := filepath.Join(filepath.Dir(path), cachedir.TempPrefix+info.Name())
		if err := cachedir.Remove(doomed); err != nil {
			return err
		}
		if err := os.Rename(path, doomed); err != nil {
			return err
		}
		path = doomed
	}
	return cachedir.Remove(path)
}

func sizeOf(path string, info fs.FileInfo) (size int64) {
	if !info.IsDir() {
		return info.Size()
	}
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, _ error) error {
		if entry != nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				size += info.Size()
			}
		}
		return nil
	})
	return size
}
