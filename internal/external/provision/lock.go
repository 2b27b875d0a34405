package provision

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/codegraph/internal/disk/safefile"
	"example.com/codegraph/internal/text"
)

// LockName is the file, at a repository's root, that pins images by digest.
const LockName = "cg.lock"

// A Lock names the one image that each toolchain may run.
type Lock struct {
	Toolchains map[string]LockedImage `json:"toolchains"`
}

// A LockedImage is an image in a registry.
type LockedImage struct {
	Image string `json:"image"` // host/repository@sha256:…
	Pins  string `json:"pins"`  // what it was built from, as [Pins] gives it
}

// ReadLock returns the lock of the repository at root, or nil if it has none.
func ReadLock(root string) (*Lock, error) {
	file := filepath.Join(root, LockName)
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", file)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	lock, err := parseLock(data)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w; restore it, or remove it and run `cg toolchain lock`", file, err)
	}
	return lock, nil
}

func parseLock(data []byte) (*Lock, error) {
	data, _ = text.Decode(data)
	lock := &Lock{}
	if err := json.Unmarshal(data, lock); err != nil {
		return nil, err
	}
	if len(lock.Toolchains) == 0 {
		return nil, errors.New("it names no toolchain")
	}
	for name, entry := range lock.Toolchains {
		repository, digest, _ := strings.Cut(entry.Image, "@sha256:")
		if CheckRepository(repository) != nil || len(digest) != 64 || strings.Trim(digest, "0123456789abcdef") != "" {
			return nil, fmt.Errorf("the image of %q is not of the form host/repository@sha256:digest", name)
		}
	}
	return lock, nil
}

// CheckRepository accepts only host/path. Podman would take a first word with no
// dot for a transport, such as "dir:", and read a local path.
func CheckRepository(repository string) error {
	const host = `(localhost|\[[0-9a-f:]+\]|[a-z0-9][a-z0-9-]*(\.[a-z0-9-]+)+)(:[0-9]+)?`
	if ok, _ := regexp.MatchString(`^`+host+`(/[a-z0-9][a-z0-9._-]*)+$`, repository); !ok {
		return errors.New("a repository is a registry's host and a path in lower case, with no tag: registry.example.com/team/cg-toolchains")
	}
	return nil
}

// Write replaces the lock of the repository at root, whole or not at all.
func (l *Lock) Write(root string) error {
	data, err := json.MarshalIndent(l, "", "  ")
	if err != nil {
		return err
	}
	return safefile.Rewrite(filepath.Join(root, LockName), append(data, '\n'))
}

// Image describes a toolchain's locked image. It refuses one made from other
// pins, whose launcher need not understand this version's jobs.
func (l *Lock) Image(e *Engine, name string) (*Image, error) {
	image, err := NewImage(e, name)
	if err != nil {
		return nil, err
	}
	const remedy = "run `cg toolchain push` and `cg toolchain lock`"
	switch entry, ok := l.Toolchains[name]; {
	case !ok:
		return nil, fmt.Errorf("%s has no %s image; %s", LockName, name, remedy)
	case entry.Pins != image.Pins:
		return nil, fmt.Errorf("the %s image in %s is for another version of cg; use that version, or %s", name, LockName, remedy)
	default:
		image.Tag = entry.Image
		_, image.Digest, _ = strings.Cut(entry.Image, "@")
		return image, nil
	}
}
