package cache

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/disk/cachedir"
)

// A Look is a question to the disk, about something that the tree does not hold.
type Look struct {
	Aspect Aspect
	Path   string // absolute
}

// An Aspect is what a look takes in.
type Aspect uint8

// The aspects.
const (
	Presence Aspect = iota // whether there is a file, a folder or nothing
	Listing                // the names in a folder
	Content                // the bytes of a file
	Packages               // all that an indexer may read in a folder of installed dependencies
	Headers                // the names, sizes and times in a folder of the system's headers
)

// absent is the answer for what is not there, or cannot be read.
var absent repo.Sum

// See answers a look. The answer does not depend on the path nor, but for
// [Headers], on file times, so two machines that hold the same files agree.
func (s *Stats) See(look Look) repo.Sum {
	info, err := os.Stat(look.Path)
	switch {
	case err != nil:
	case look.Aspect == Presence:
		return Hash(info.Mode().Type())
	case look.Aspect == Content && info.Mode().IsRegular():
		return s.content(look.Path)
	case look.Aspect == Listing && info.IsDir():
		return listing(look.Path)
	case look.Aspect == Packages && info.IsDir():
		return s.packages(look.Path)
	case look.Aspect == Headers && info.IsDir():
		return headers(look.Path)
	}
	return absent
}

func (s *Stats) content(path string) repo.Sum {
	return s.sum("bytes ", path, func() (repo.Sum, bool) {
		file, err := os.Open(path)
		if err != nil {
			return absent, false
		}
		defer file.Close()
		h := sha256.New()
		if _, err := io.Copy(h, file); err != nil {
			return absent, false
		}
		return repo.Sum(h.Sum(nil)), true
	})
}

// listing leaves out cg's own output, which a run adds after it has looked.
func listing(dir string) repo.Sum {
	h := sha256.New()
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); name != ".cg" && !strings.HasSuffix(name, ".zst") && !strings.HasPrefix(name, cachedir.TempPrefix) {
			fmt.Fprintf(h, "%q %d\n", name, entry.Type())
		}
	}
	return repo.Sum(h.Sum(nil))
}

// readByIndexers lists the extensions of the installed files whose text matters.
// The others, such as compiled libraries, count by name alone.
const readByIndexers = " .ts .tsx .mts .cts .js .jsx .mjs .cjs .json .py .pyi .pth .typed "

func (s *Stats) packages(dir string) repo.Sum {
	h := sha256.New()
	dir += string(filepath.Separator) // it may be a link
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if entry == nil {
			return err
		}
		var about string
		switch name := entry.Name(); {
		case entry.IsDir() && (name == "__pycache__" || name == ".cache" || name == ".bin" || strings.HasPrefix(name, ".vite")):
			return fs.SkipDir // tools write there as they run
		case entry.Type() == fs.ModeSymlink:
			about, _ = os.Readlink(path)
		case entry.Type().IsRegular() && strings.Contains(readByIndexers, " "+filepath.Ext(name)+" "):
			sum := s.content(path)
			about = string(sum[:])
		}
		_, err = fmt.Fprintf(h, "%s\x00%d %d %s", filepath.ToSlash(path[len(dir):]), entry.Type(), len(about), about)
		return err
	})
	return repo.Sum(h.Sum(nil))
}

// headers reads no file, since a system has a hundred megabytes of them. A package
// manager gives a file the time that it has in its package, on every machine.
func headers(dir string) repo.Sum {
	h := sha256.New()
	dir += string(filepath.Separator) // it may be a link
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			fmt.Fprintf(h, "%q %d %d\n", filepath.ToSlash(path[len(dir):]), info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return repo.Sum(h.Sum(nil))
}
