package artifact

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/codegraph/internal/cachedir"
)

// writeTemp returns the name of a new, synced file in dir, or leaves none.
// Unlike os.CreateTemp it lets the umask choose the mode, as for any output.
func writeTemp(dir string, write func(*os.File) error) (string, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	name := filepath.Join(dir, cachedir.TempPrefix+rand.Text())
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

// removeStaleTemps removes what killed processes left in dir.
func removeStaleTemps(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), cachedir.TempPrefix) {
			continue
		}
		if stat, err := entry.Info(); err == nil && time.Since(stat.ModTime()) > time.Hour {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
