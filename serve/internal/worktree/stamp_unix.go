//go:build unix

package worktree

import "golang.org/x/sys/unix"

// A folder is held open, so that each look-up starts there and not at the top of the disk.
type folder int

func openFolder(root string) folder {
	fd, err := unix.Open(root, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return -1
	}
	return folder(fd)
}

func (f folder) close() { _ = unix.Close(int(f)) }

// stamp also returns the time of the last change, which no program can set back.
func (f folder) stamp(path string) (_ stamp, changed int64) {
	var s unix.Stat_t
	if unix.Fstatat(int(f), path, &s, unix.AT_SYMLINK_NOFOLLOW) != nil {
		return absent, 0
	}
	return stampFrom(s.Ino, uint64(s.Size), uint64(s.Mtim.Nano()), uint64(s.Ctim.Nano())), s.Ctim.Nano()
}
