package cache

import (
	"os"
	"time"

	"example.com/codegraph/internal/disk/cachedir"
)

const day = 24 * time.Hour

var (
	unitBounds   = cachedir.Bounds{Bytes: 1 << 30, Idle: cachedir.Month}
	syntaxBounds = cachedir.Bounds{Bytes: 1 << 30, Idle: cachedir.Month, Entries: 32 * bundleCount}
)

// kinds are the kinds of entry in the cache.
var kinds = []struct {
	name    string
	folders []string // under the home
	bounds  cachedir.Bounds
	inUse   bool // a run may be working in an entry, so it goes only while none is under way
}{
	{"units", []string{unitsFolder}, unitBounds, false},
	{"syntax", []string{syntaxFolder}, syntaxBounds, false},
	{"graphs", []string{"graphs"}, cachedir.GraphBounds, false},
	{"joined", []string{"joined"}, cachedir.JoinedBounds, false},
	{"records", []string{runsFolder, "trees", "stamps"}, cachedir.RecordBounds, true},
	{"dependencies", []string{"deps/container", "deps/host"}, cachedir.Bounds{Bytes: 10 << 30, Idle: cachedir.Month}, true},
	{"toolchains", []string{"toolchains"}, cachedir.Bounds{Bytes: 2 << 30, Idle: cachedir.Month}, true},
	{"staged", []string{"staged"}, cachedir.Bounds{Bytes: 1 << 30, Idle: 7 * day}, true},
	{"jobs", []string{"jobs"}, cachedir.Bounds{Bytes: 1 << 30, Idle: cachedir.TempLife}, true},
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
	for _, kind := range kinds {
		part := Part{Name: kind.name, Busy: kind.inUse && !alone}
		kind.bounds.Exclusive = kind.inUse
		if !part.Busy {
			for _, dir := range kind.folders {
				kept, freed := kind.bounds.Trim(h.path(dir), all)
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
	for _, kind := range kinds {
		for _, dir := range kind.folders {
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
