// Package fswatch notices that files have changed: by their metadata, which is
// the truth, and by the kernel's events, which only spare a look at it.
//
// It reads inotify itself, because fsnotify delivers events from a goroutine, and
// so cannot say that all which happened before a call have arrived.
package fswatch

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// A Stamp differs once a file was written or replaced, if it had [Stamp.Settled].
type Stamp struct {
	Size     int64
	Modified int64 // in nanoseconds since 1970
	Changed  int64 // likewise; 0 where the system does not tell
	Inode    uint64
}

// The stamps of no file.
var (
	Untrusted = Stamp{}
	Absent    = Stamp{Size: -1}
)

// StampOf returns the stamp of a file.
func StampOf(info fs.FileInfo) Stamp {
	inode, changed := identity(info)
	return Stamp{info.Size(), info.ModTime().UnixNano(), changed, inode}
}

// StampAt returns the stamp of a path, which is absolute or starts at root. It follows no link.
func StampAt(root, path string) Stamp {
	if !filepath.IsAbs(path) {
		path = root + "/" + path
	}
	info, err := os.Lstat(path)
	if err != nil {
		return Absent
	}
	return StampOf(info)
}

// Time returns when the file last changed.
func (s Stamp) Time() time.Time { return time.Unix(0, max(s.Modified, s.Changed)) }

// Settled reports whether a write after now is sure to move the stamp. File
// times advance in ticks, and two writes within one tick look like one.
func (s Stamp) Settled(now time.Time) bool {
	tick := 50 * time.Millisecond
	if s.Time().Nanosecond() == 0 { // a file system that counts whole seconds, or pairs of them
		tick += 2 * time.Second
	}
	return now.Sub(s.Time()) > tick
}

// Trusted returns the stamp to keep for a file that is read after the time since:
// [Untrusted] if it could change again and keep this one.
func (s Stamp) Trusted(since time.Time) Stamp {
	if !s.Settled(since) {
		return Untrusted
	}
	return s
}
