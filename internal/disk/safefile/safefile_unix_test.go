//go:build unix

package safefile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/codegraph/internal/disk/safefile"
)

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	want := func(text string, mode fs.FileMode) {
		t.Helper()
		got, _ := os.ReadFile(path)
		stat, err := os.Stat(path)
		if entries, _ := os.ReadDir(dir); err != nil || string(got) != text || stat.Mode() != mode || len(entries) != 2 {
			t.Errorf("got %q, %v, %v beside %v; want %q with %v", got, stat, err, entries, text, mode)
		}
	}
	if err := errors.Join(safefile.Write(path, 0o600, []byte("old")), os.Symlink(path, link), safefile.Write(link, 0o600, nil)); err != nil {
		t.Fatal(err)
	}
	want("old", 0o600)

	fault := errors.New("halfway")
	if err := safefile.Replace(path, 0o666, func(f *os.File) error {
		_, err := f.WriteString("ne")
		return errors.Join(err, fault)
	}); !errors.Is(err, fault) {
		t.Errorf("got %v", err)
	}
	want("old", 0o600)

	if err := errors.Join(os.Chmod(path, 0o777), safefile.Rewrite(path, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	want("new", 0o777)

	nowhere := filepath.Join(dir, "absent", "file")
	if err := safefile.Write(nowhere, 0o666, nil); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), nowhere) {
		t.Errorf("got %v", err)
	}
}
