package fswatch

import (
	"encoding/binary"
	"errors"

	"golang.org/x/sys/unix"
)

// A Watcher knows whether anything happened in some folders. A nil one never does.
//
// It reads inotify's queue when asked. The kernel queues an event before the
// write returns, so no edit made before a call is missed.
type Watcher struct {
	fd     int
	gone   bool
	buffer [4096]byte
}

// Watch returns nil where events cannot be relied on, or the user's limit of watches is reached.
func Watch(root string, folders []string) *Watcher {
	fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return nil
	}
	w := &Watcher{fd: fd}
	const events = unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_ATTRIB | unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE |
		unix.IN_DELETE_SELF | unix.IN_MOVE_SELF | unix.IN_ONLYDIR
	for _, path := range folders {
		if _, err := unix.InotifyAddWatch(fd, root+"/"+path, events); err != nil || !isLocal(root+"/"+path) {
			w.Close()
			return nil
		}
	}
	return w
}

// isLocal is false for a network or shared folder, which can change without this kernel's knowledge.
func isLocal(path string) bool {
	const zfs = 0x2fc12fc1
	var s unix.Statfs_t
	if unix.Statfs(path, &s) != nil {
		return false
	}
	switch uint32(s.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC,
		unix.BCACHEFS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC, zfs:
		return true
	}
	return false
}

// Quiet empties the queue, and reports whether it was empty.
func (w *Watcher) Quiet() bool {
	for quiet := true; w != nil; quiet = false {
		n, err := unix.Read(w.fd, w.buffer[:])
		if err != nil {
			return quiet && errors.Is(err, unix.EAGAIN)
		}
		// A record is an inotify_event; see inotify(7).
		for b := w.buffer[:n]; len(b) > 0; b = b[unix.SizeofInotifyEvent+binary.NativeEndian.Uint32(b[12:]):] {
			w.gone = w.gone || binary.NativeEndian.Uint32(b[4:])&(unix.IN_IGNORED|unix.IN_MOVE_SELF|unix.IN_Q_OVERFLOW) != 0
		}
	}
	return false
}

// Lost reports whether a watched folder may have been removed or moved.
func (w *Watcher) Lost() bool { return w != nil && w.gone }

// Close stops watching.
func (w *Watcher) Close() {
	if w != nil && w.fd >= 0 {
		_ = unix.Close(w.fd)
		w.fd = -1
	}
}
