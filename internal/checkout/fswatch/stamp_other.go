//go:build !unix

package fswatch

import (
	"os"
	"path/filepath"
)

// A Folder is where paths start.
type Folder string

// Open never fails: in a folder that is not there, every path is [Absent].
func Open(root string) Folder { return Folder(root) }

// Close does nothing.
func (Folder) Close() {}

// Stamp also returns the time of the last change.
func (f Folder) Stamp(path string) (_ Stamp, changed int64) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(string(f), path)
	}
	s, err := os.Lstat(path)
	if err != nil {
		return Absent, 0
	}
	changed = s.ModTime().UnixNano()
	return stampFrom(uint64(s.Mode()), uint64(s.Size()), uint64(changed)), changed
}
