package cachedir

import (
	"errors"
	"os"
)

// Windows keeps both the cache and the temporary folder in the user's profile,
// where they are private and writable.

func checkWritable(string) error { return nil }

func checkPrivate(string) error { return nil }

func isRunning(pid int) bool {
	process, err := os.FindProcess(pid)
	if err == nil {
		_ = process.Release()
	}
	return err == nil || errors.Is(err, os.ErrPermission)
}
