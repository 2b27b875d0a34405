// Package stamp tells, without reading a file, whether it may have changed.
package stamp

import (
	"io/fs"
	"time"
)

// A Stamp differs once a file was written or replaced, if it had [Stamp.Settled].
type Stamp struct {
	Size     int64
	Modified int64 // in nanoseconds since 1970
	Changed  int64 // likewise; 0 where the system does not tell
	Inode    uint64
}

// Of returns the stamp of a file.
func Of(info fs.FileInfo) Stamp {
	inode, changed := identity(info)
	return Stamp{info.Size(), info.ModTime().UnixNano(), changed, inode}
}

// Settled reports whether a write after now is sure to move the stamp. File
// times advance in ticks, and two writes within one tick look like one.
func (s Stamp) Settled(now time.Time) bool {
	last, tick := max(s.Modified, s.Changed), 50*time.Millisecond
	if last%int64(time.Second) == 0 { // a file system that counts whole seconds, or pairs of them
		tick += 2 * time.Second
	}
	return now.Sub(time.Unix(0, last)) > tick
}
