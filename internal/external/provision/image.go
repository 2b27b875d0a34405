package provision

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// retryAfter is how long a failed build is remembered.
const retryAfter = 24 * time.Hour

// An Image is a toolchain's container image, built or not.
type Image struct {
	Name    string // of the toolchain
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
	version, err := pinnedVersion(name)
	return &Image{Name: name, Pins: pins, Tag: "localhost/cg-" + name + ":" + pins, Version: version, Engine: e}, err
}

// pinnedVersion reads the TOOLCHAIN argument that every Containerfile declares.
func pinnedVersion(name string) (version string, err error) {
	err = eachFile(name, func(path string, data []byte) error {
		if _, rest, ok := strings.Cut(string(data), "\nARG TOOLCHAIN="); ok && path == "Containerfile" {
			version = strings.Fields(rest)[0]
		}
		return nil
	})
	return version, err
}

// Built reports whether the engine has the image.
func (m *Image) Built(ctx context.Context) bool { return m.ID(ctx) != "" }

// ID returns what the image's tag stands for today, or "" if the engine lacks it.
func (m *Image) ID(ctx context.Context) string {
	id, err := m.Engine.Command("image", "inspect", "--format", "{{.Id}}", m.Tag).Output(ctx)
	if err != nil {
		return ""
	}
	return id
}

// Build builds the image unless the engine has it, or pulls a locked one.
func (m *Image) Build(ctx context.Context) error {
	if m.Digest != "" {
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
		build := m.Engine.Command(slices.Concat([]string{"build", "--force-rm", "--tag", m.Tag,
			"--file", filepath.Join(dir, "Containerfile")}, buildSettings(), []string{dir})...)
		build.Env = append(build.Env, "DOCKER_BUILDKIT=1") // for --secret
		if err := build.Run(ctx); err != nil {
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
	settings := slices.Concat([]string{m.Tag, m.Engine.program}, buildSettings(), NetworkEnv(), Inherit("CONTAINERS_CONF", "DOCKER_HOST"))
	return cachePath(m.Name + "-image-" + shortHash(settings...))
}

// buildSettings turns the user's settings into flags. Proxies and mirrors go by
// name alone, because their values may hold passwords.
func buildSettings() []string {
	flags := []string{"--network", Network()}
	if base := os.Getenv("CG_BASE_IMAGE"); base != "" {
		flags = append(flags, "--build-arg", "BASE="+base)
	}
	if ca := ExtraCA(); ca != "" {
		flags = append(flags, "--secret", "id=ca,src="+ca)
	}
	for _, setting := range append(NetworkEnv(), Inherit("CG_CONDA_CHANNEL", "PIP_INDEX_URL")...) {
		name, _, _ := strings.Cut(setting, "=")
		flags = append(flags, "--build-arg", name)
	}
	return append(flags, strings.Fields(os.Getenv("CG_BUILD_FLAGS"))...)
}
