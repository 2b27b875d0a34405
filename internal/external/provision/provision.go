// Package provision makes a pinned toolchain ready to run: installed on the host under the
// cache folder, or as an image, built or pulled, in an engine that can run it. Of the repository
// that is being indexed it reads only cg.lock, and runs no program inside it.
package provision

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/toolchains"
)

// A kit is how the host provides one language toolchain.
type kit struct {
	// shared names a folder whose files join the toolchain's own, or is "".
	shared string
	// probe finds the language toolchain and fills in what is known of it.
	probe func(context.Context, *Host) error
	// install builds the indexer in dir, which holds the toolchain's files.
	install func(ctx context.Context, h *Host, dir string) error
}

// kits has an entry for each indexer's folder in toolchains/.
var kits = map[string]kit{
	"dart":        {"conda", probeDart, installDart},
	"clang":       {"protobuf", probeClang, installClang},
	"dotnet":      {"conda", probeDotnet, installDotnet},
	"go":          {"", probeGo, installGo},
	"java":        {"", probeJava, installJava},
	"kotlin":      {"java", probeKotlin, installJava},
	"python":      {"", probePython, installPython},
	"rust":        {"", probeRust, installRust},
	"scip-python": {"node", probeNode, installNode},
	"swift":       {"protobuf", probeSwift, installSwift},
	"typescript":  {"node", probeNode, installNode},
}

// Names lists the toolchains.
func Names() []string { return slices.Sorted(maps.Keys(kits)) }

// OnRequest reports whether a toolchain's image is too large to be built unless a user names it.
func OnRequest(name string) bool { return name == "swift" }

// Defaults lists the toolchains that are built when none is named. cg.yaml has to choose an official command.
func Defaults() []string {
	return slices.DeleteFunc(Names(), func(name string) bool { return name == "scip-python" || OnRequest(name) })
}

// Pins returns a hash of everything that pins a toolchain.
func Pins(name string) (string, error) {
	h := sha256.New()
	err := eachFile(name, func(path string, data []byte) error {
		_, err := fmt.Fprintf(h, "%q %x\n", path, sha256.Sum256(data))
		return err
	})
	return fmt.Sprintf("%x", h.Sum(nil)[:8]), err
}

func eachFile(name string, visit func(path string, data []byte) error) error {
	kit, ok := kits[name]
	if !ok {
		return fmt.Errorf("unknown toolchain %q; there are %s", name, strings.Join(Names(), ", "))
	}
	if kit.shared != "" {
		if err := eachFileIn(kit.shared, visit); err != nil {
			return err
		}
	}
	return eachFileIn(name, visit)
}

func eachFileIn(folder string, visit func(path string, data []byte) error) error {
	return fs.WalkDir(toolchains.FS, folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") {
			return err
		}
		data, err := toolchains.FS.ReadFile(path)
		if err != nil {
			return err
		}
		return visit(strings.TrimSuffix(path[len(folder)+1:], ".txt"), data)
	})
}

// unpack replaces dir with a toolchain's files.
func unpack(name, dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return eachFile(name, func(path string, data []byte) error {
		file := filepath.Join(dir, filepath.FromSlash(path))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		return os.WriteFile(file, data, 0o644)
	})
}

// cachePath returns the place of an entry among the provisioned toolchains.
// An image that comes with them names their folder, so that the cache can move.
func cachePath(entry string) (string, error) {
	if dir := os.Getenv("CG_TOOLCHAIN_DIR"); dir != "" {
		return filepath.Abs(filepath.Join(dir, entry))
	}
	cache, err := cachedir.Dir()
	if err != nil {
		return "", err
	}
	return filepath.Abs(filepath.Join(cache, "toolchains", entry))
}

// locked runs work while no other process works on path.
func locked(ctx context.Context, path string, work func() error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return fmt.Errorf("lock %s: %w", lock.Path(), err)
	}
	defer lock.Close()
	return work()
}

func shortHash(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return fmt.Sprintf("%x", sum[:8])
}
