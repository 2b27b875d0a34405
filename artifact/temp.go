package artifact

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"example.com/codegraph/internal/disk/cachedir"
)

// writeTemp returns the name of a new, synced file in dir, or leaves none.
// Unlike os.CreateTemp it lets the umask choose the mode, as for any output.
func writeTemp(dir string, write func(*os.File) error) (string, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	name := filepath.Join(dir, cachedir.OwnTempPrefix()+rand.Text())
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	if err = write(f); err == nil {
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close()); err != nil {
		return "", errors.Join(err, os.Remove(name))
	}
	return name, nil
}
