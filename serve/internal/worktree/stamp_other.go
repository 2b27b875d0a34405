//go:build !unix

package worktree

import (
	"os"
	"path/filepath"
)

type folder string

func openFolder(root string) folder { return folder(root) }

func (folder) close() {}

// stamp also returns the time of the last change.
func (f folder) stamp(path string) (_ stamp, changed int64) {
	s, err := os.Lstat(filepath.Join(string(f), path))
	if err != nil {
		return absent, 0
	}
	changed = s.ModTime().UnixNano()
	return stampFrom(uint64(s.Mode()), uint64(s.Size()), uint64(changed)), changed
}
