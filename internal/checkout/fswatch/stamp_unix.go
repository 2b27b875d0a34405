//go:build unix

package fswatch

import "golang.org/x/sys/unix"

// A Folder is held open, so that each look-up starts there and not at the top of the disk.
type Folder int

// Open never fails: in a folder that is not there, every path is [Absent].
func Open(root string) Folder {
	fd, err := unix.Open(root, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return -1
	}
	return Folder(fd)
}

// Close releases the folder.
func (f Folder) Close() { _ = unix.Close(int(f)) }

// Stamp also returns the time of the last change, which no program can set back.
func (f Folder) Stamp(path string) (_ Stamp, changed int64) {
	var s unix.Stat_t
	if unix.Fstatat(int(f), path, &s, unix.AT_SYMLINK_NOFOLLOW) != nil {
		return Absent, 0
	}
	return stampFrom(s.Ino, uint64(s.Size), uint64(s.Mtim.Nano()), uint64(s.Ctim.Nano())), s.Ctim.Nano()
}
