//go:build !linux && !darwin

package fswatch

import "io/fs"

// identity has nothing to add here to a file's size and modification time.
func identity(fs.FileInfo) (inode uint64, changed int64) { return 0, 0 }
