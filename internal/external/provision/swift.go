package provision

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
)

// probeSwift finds the compiler's front end, behind Xcode's or a version manager's launcher,
// and the Python that runs the bridge. In every layout, lib/swift lies beside bin.
func probeSwift(ctx context.Context, h *Host) error {
	out, err := h.output(ctx, neutralDir(), nil, "swiftc", "-print-target-info")
	if err != nil {
		return err
	}
	var info struct {
		CompilerVersion string
		Paths           struct{ RuntimeResourcePath string }
	}
	if err := json.Unmarshal([]byte(out), &info); err != nil {
		return fmt.Errorf("read what swiftc says of itself: %w", err)
	}
	var major, minor int
	_, version, _ := strings.Cut(info.CompilerVersion, "Swift version ")
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil || major < 6 {
		return fmt.Errorf("swiftc is %q, and 6.0 or later is needed", info.CompilerVersion)
	}
	lib := filepath.Dir(info.Paths.RuntimeResourcePath)
	frontend, err := Path{filepath.Join(filepath.Dir(lib), "bin")}.Find("swift-frontend")
	if err != nil {
		return fmt.Errorf("the toolchain in %s has no swift-frontend", filepath.Dir(lib))
	}
	const script = `import ctypes, sys
if sys.version_info < (3, 9): sys.exit("Python 3.9 or later is needed")
ctypes.CDLL(sys.argv[1] + (".dylib" if sys.platform == "darwin" else ".so"))
print(sys.executable)`
	python, err := h.output(ctx, neutralDir(), nil, "python3", "-I", "-c", script, filepath.Join(lib, "libIndexStore"))
	if err != nil {
		return fmt.Errorf("the Swift indexer needs a Python that can load libIndexStore: %w", err)
	}
	h.Version, h.Programs, h.Env = "swift"+strings.Fields(version)[0], []string{frontend, python}, Inherit("DEVELOPER_DIR")
	return nil
}

// installSwift has nothing to add to the bridge's files.
func installSwift(context.Context, *Host, string) error { return nil }
