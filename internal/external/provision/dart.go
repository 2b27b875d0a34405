package provision

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// pinnedDart is the release that toolchains/dart installs.
const pinnedDart = "dart3.12.1"

// probeDart takes the host's SDK if it has Dart 3.3 or later, in which the
// indexer is written, and else the pinned one.
func probeDart(ctx context.Context, h *Host) error {
	h.Env = []string{"PUB_CACHE=" + pubCache()}
	if program := hostDart(h); program != "" {
		var major, minor int
		out, _ := h.output(ctx, neutralDir(), nil, program, "--version") // one that fails is passed over
		if _, err := fmt.Sscanf(out, "Dart SDK version: %d.%d", &major, &minor); err == nil && (major > 3 || major == 3 && minor >= 3) {
			h.Version, h.Programs, h.installer = "dart"+strings.Fields(out)[3], []string{program}, program
			addFlutter(h, program)
			return nil
		}
	}
	if err := canUseConda(h); err != nil {
		return fmt.Errorf("dart is missing, and so are the means to download it: %w; install Dart 3.3 or later, or Flutter", err)
	}
	h.Version = pinnedDart
	return nil
}

// pubCache returns the folder in which pub keeps the user's packages.
func pubCache() string {
	home, _ := os.UserHomeDir()
	usual := filepath.Join(home, ".pub-cache")
	if runtime.GOOS == "windows" {
		usual = filepath.Join(os.Getenv("LOCALAPPDATA"), "Pub", "Cache")
	}
	dir, _ := filepath.Abs(cmp.Or(os.Getenv("PUB_CACHE"), usual))
	return dir
}

// addFlutter names the Flutter SDK that a Dart program is part of, if any. Its packages count in the version.
func addFlutter(h *Host, program string) {
	root, ok := strings.CutSuffix(filepath.Dir(program), filepath.FromSlash("/bin/cache/dart-sdk/bin"))
	if !ok {
		return
	}
	var release struct{ FrameworkVersion string }
	data, _ := os.ReadFile(filepath.Join(root, "bin", "cache", "flutter.version.json"))
	_ = json.Unmarshal(data, &release) // an old SDK has no such file
	h.Version += "-flutter" + release.FrameworkVersion
	h.Env = append(h.Env, "FLUTTER_ROOT="+root)
}

// hostDart finds the SDK's own program, also behind Flutter's launcher, or returns "".
func hostDart(h *Host) string {
	program, err := h.UserPath.Find("dart")
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return ""
	}
	for _, bin := range []string{filepath.Dir(program), filepath.Join(filepath.Dir(program), "cache", "dart-sdk", "bin")} {
		if _, err := os.Stat(filepath.Join(bin, "snapshots")); err == nil {
			program, _ = Path{bin}.Find("dart")
			return program
		}
	}
	return ""
}

func installDart(ctx context.Context, h *Host, dir string) error {
	program := h.installer
	if program == "" {
		if _, err := h.output(ctx, dir, nil, "sh", "install.sh"); err != nil {
			return err
		}
		program = filepath.Join(dir, "bin", "dart")
	}
	_, err := h.output(ctx, dir, nil, program, "--suppress-analytics", "compile", "kernel", "index.dart")
	return err
}
