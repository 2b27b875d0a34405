package provision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"
)

// retryAfter is how long a failed build is remembered.
const retryAfter = 24 * time.Hour

// An Image is a toolchain's container image, built or not.
type Image struct {
	Name    string // of the toolchain; "" for an image that a repository declares
	Pins    string
	Tag     string // what the engine knows it by
	Digest  string // if a [Lock] chose it; such an image is pulled and never built
	Version string // of the language toolchain inside, in the words of [Host.Version]
	Engine  *Engine
}

// NewImage describes a toolchain's image in an engine, which may be nil. Its tag is the hash of the pins.
func NewImage(e *Engine, name string) (*Image, error) {
	pins, err := Pins(name)
	if err != nil {
		return nil, err
	}
	version, err := argument(name, "TOOLCHAIN")
	return &Image{Name: name, Pins: pins, Tag: "localhost/cg-" + name + ":" + pins, Version: version, Engine: e}, err
}

// argument reads the default of BASE or TOOLCHAIN, which every Containerfile declares.
func argument(toolchain, name string) (value string, err error) {
	err = eachFile(toolchain, func(path string, data []byte) error {
		if _, rest, ok := strings.Cut("\n"+string(data), "\nARG "+name+"="); ok && path == "Containerfile" {
			value = strings.Fields(rest)[0]
		}
		return nil
	})
	return value, err
}

func (m *Image) pulled() bool { return m.Name == "" || m.Digest != "" }

// base returns the image that this one is built on, or nil if it is pulled.
func (m *Image) base() *Image {
	if m.pulled() {
		return nil
	}
	pinned, _ := argument(m.Name, "BASE") // NewImage has read the same files
	return &Image{Tag: cmp.Or(chosenBase(m.Name), pinned), Engine: m.Engine}
}

// chosenBase returns the image that the user wants a toolchain built on, or "". Swift needs a newer Debian than the others.
func chosenBase(toolchain string) string {
	if toolchain == "swift" {
		return os.Getenv("CG_SWIFT_BASE_IMAGE")
	}
	return os.Getenv("CG_BASE_IMAGE")
}

// Built asks the engine whether it has the image.
func (m *Image) Built(ctx context.Context) bool { return m.ID(ctx) != "" }

// ID returns what the image's tag stands for today, or "" if the engine lacks it.
func (m *Image) ID(ctx context.Context) string {
	id, err := m.Engine.Command("image", "inspect", "--format", "{{.Id}}", m.Tag).Output(ctx)
	if err != nil {
		return ""
	}
	return id
}

// Build builds the image unless the engine has it, or pulls a locked or declared one.
func (m *Image) Build(ctx context.Context) error {
	if m.pulled() {
		return m.Pull(ctx)
	}
	dir, err := m.workDir()
	if err != nil {
		return err
	}
	return locked(ctx, dir, func() error {
		if m.Built(ctx) {
			return nil
		}
		defer os.RemoveAll(dir)
		if err := unpack(m.Name, dir); err != nil {
			return err
		}
		if err := m.Engine.build(ctx, dir, m.Tag, chosenBase(m.Name)); err != nil {
			if ctx.Err() == nil {
				_ = os.WriteFile(dir+".failed", []byte(err.Error()), 0o600) // without it, the next run only tries again
			}
			return fmt.Errorf("build the %s image: %w", m.Name, err)
		}
		return os.RemoveAll(dir + ".failed")
	})
}

// RecentFailure returns the error of a build that failed in the last day with
// the same settings, so that a run with another choice need not repeat it.
func (m *Image) RecentFailure() error {
	dir, err := m.workDir()
	if err != nil {
		return err
	}
	info, err := os.Stat(dir + ".failed")
	if errors.Is(err, fs.ErrNotExist) || err == nil && time.Since(info.ModTime()) > retryAfter {
		return nil
	}
	log, err := os.ReadFile(dir + ".failed")
	if err != nil {
		return err
	}
	return fmt.Errorf("the %s image recently failed to build, and `cg toolchain build %[1]s` tries again\n%s", m.Name, log)
}

func (m *Image) workDir() (string, error) {
	settings := slices.Concat([]string{m.Tag, m.Engine.Program}, buildSettings(Network(), chosenBase(m.Name)), NetworkEnv(), engineSettings(), []string{ExtraCA()})
	return cachePath(m.Name + "-image-" + shortHash(settings...))
}
