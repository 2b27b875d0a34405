package cache

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/disk/safefile"
)

// A folder is a store with a file for each entry.
type folder string

func (f folder) String() string      { return string(f) }
func (f folder) path(key Key) string { return filepath.Join(string(f), key.String()) }

func (f folder) get(_ context.Context, key Key) ([]byte, error) { return readEntry(f.path(key)) }

func (f folder) has(_ context.Context, key Key) (bool, error) {
	_, err := os.Stat(f.path(key))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	cachedir.Touch(f.path(key))
	return err == nil, err
}

func (f folder) put(_ context.Context, key Key, entry []byte) error {
	// CI often keeps its caches inside the checkout. With these, neither cg nor git looks in.
	for name, text := range map[string]string{"CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n", ".gitignore": "*\n"} {
		path := filepath.Join(string(f), name)
		if _, err := os.Stat(path); err != nil {
			if err := writeEntry(path, []byte(text)); err != nil {
				return err
			}
		}
	}
	return writeEntry(f.path(key), entry)
}

// readEntry returns nil if there is no file.
func readEntry(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err == nil && (!info.Mode().IsRegular() || info.Size() == 0 || info.Size() > maxEntrySize) {
		return nil, fmt.Errorf("%w: it is empty, huge or no file", ErrDamaged)
	}
	entry, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	cachedir.Touch(path)
	return entry, err
}

// writeEntry replaces a file whole. It does not sync: a checksum catches what a power cut tears.
func writeEntry(path string, entry []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return safefile.Write(path, 0o666, entry)
}
