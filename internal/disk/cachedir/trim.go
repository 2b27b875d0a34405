package cachedir

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Month is how long most entries are kept unused.
const Month = 30 * 24 * time.Hour

// Bounds say what a folder of entries may keep. Those used least recently go first.
type Bounds struct {
	Bytes   int64
	Idle    time.Duration
	Entries int // 0 for any number
	// Marks is for entries whose own time must not move. It names a sibling of their
	// folder, in which a file of the same name has the time of the last use.
	Marks string
	// Exclusive says that no other process works in the folder while it is trimmed.
	Exclusive bool
}

// The bounds that both the indexer and a reader apply.
var (
	GraphBounds  = Bounds{Bytes: 4 << 30, Idle: Month, Entries: 16, Marks: "stamps"}
	JoinedBounds = Bounds{Bytes: math.MaxInt64, Idle: 7 * 24 * time.Hour, Marks: "stamps"}
	RecordBounds = Bounds{Bytes: 256 << 20, Idle: Month}
)

// Trim brings dir within the bounds, or with all, empties it. It returns sizes in
// bytes, and ignores failures: the next call tries again.
func (b Bounds) Trim(dir string, all bool) (kept, freed int64) {
	var entries []fs.FileInfo
	used := map[string]time.Time{}
	listed, _ := os.ReadDir(dir)
	for _, entry := range listed {
		if info, err := entry.Info(); err == nil && isEntry(dir, entry.Name()) {
			entries, used[entry.Name()] = append(entries, info), b.lastUse(dir, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return used[b.Name()].Compare(used[a.Name()]) })
	count := 0
	for _, info := range entries {
		name := info.Name()
		path, idle := filepath.Join(dir, name), time.Since(used[name])
		size := sizeOf(path, info)
		expired := all || idle > b.Idle || kept+size > b.Bytes || b.Entries > 0 && count >= b.Entries
		if strings.HasPrefix(name, TempPrefix) || strings.HasSuffix(name, ".tmp") {
			expired = idle > TempLife || all && b.Exclusive
		}
		if expired && discard(path, info) == nil {
			freed += size
		} else {
			kept, count = kept+size, count+1
		}
	}
	return kept, freed
}

func (b Bounds) lastUse(dir string, entry fs.FileInfo) time.Time {
	if b.Marks != "" {
		if mark, err := os.Stat(filepath.Join(dir, "..", b.Marks, entry.Name())); err == nil && mark.ModTime().After(entry.ModTime()) {
			return mark.ModTime()
		}
	}
	return entry.ModTime()
}

// isEntry is true of the names that cg gives. The user chooses the cache folder,
// and may have files of their own in a folder such as "jobs".
func isEntry(dir, name string) bool {
	const leastHash = 12
	hashed := slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '.' }), func(word string) bool {
		return len(word) >= leastHash && strings.Trim(word, "0123456789abcdef") == ""
	})
	return hashed || strings.HasPrefix(name, TempPrefix) || filepath.Base(filepath.Dir(dir)) == "deps"
}

// discard renames a folder first: half of one, left by a kill, would pass for whole.
func discard(path string, info fs.FileInfo) error {
	if info.IsDir() && !strings.HasPrefix(info.Name(), TempPrefix) {
		renamed := filepath.Join(filepath.Dir(path), TempPrefix+info.Name())
		if err := Remove(renamed); err != nil {
			return err
		}
		if err := os.Rename(path, renamed); err != nil {
			return err
		}
		path = renamed
	}
	return Remove(path)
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
