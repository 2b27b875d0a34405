package fswatch

import (
	"io/fs"
	"syscall"
)

// identity returns a file's inode and its change time, which no program can set back.
func identity(info fs.FileInfo) (inode uint64, changed int64) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Ino, stat.Ctim.Nano()
}
