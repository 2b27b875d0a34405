package walk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"sync"
	"syscall"
)

var direntBuffers = sync.Pool{New: func() any { return new([16 << 10]byte) }}

// readDir lists a folder in no order. A query pays for a whole walk, and
// os.ReadDir spends more on its file object and on sorting than on reading.
func readDir(dir string) ([]entry, error) {
	fd, err := retry(func() (int, error) {
		return syscall.Open(dir, syscall.O_RDONLY|syscall.O_DIRECTORY|syscall.O_CLOEXEC, 0)
	})
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: dir, Err: err}
	}
	defer syscall.Close(fd)
	buffer := direntBuffers.Get().(*[16 << 10]byte)
	defer direntBuffers.Put(buffer)

	entries := make([]entry, 0, 8)
	for {
		n, err := retry(func() (int, error) { return syscall.ReadDirent(fd, buffer[:]) })
		if err != nil {
			return nil, &fs.PathError{Op: "read", Path: dir, Err: err}
		}
		if n == 0 {
			return entries, nil
		}
		// A record is a linux_dirent64; see getdents(2).
		for b := buffer[:n]; len(b) > 0; b = b[binary.NativeEndian.Uint16(b[16:]):] {
			name := string(b[19 : 19+bytes.IndexByte(b[19:], 0)])
			if name != "." && name != ".." {
				entries = append(entries, entry{name, kindOf(b[18], dir, name)})
			}
		}
	}
}

func kindOf(direntType byte, dir, name string) fs.FileMode {
	switch direntType {
	case syscall.DT_REG:
		return 0
	case syscall.DT_DIR:
		return fs.ModeDir
	}
	stat, err := os.Lstat(dir + name) // some file systems give no type
	if err != nil {
		return fs.ModeIrregular
	}
	return stat.Mode().Type()
}

func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}
