package provision

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// pinnedDart is the release that toolchains/dart installs.
const pinnedDart = "dart3.12.1"

// probeDart takes the host's SDK if it has Dart 3.3 or later, in which the
// indexer is written, and else the pinned one.
func probeDart(ctx context.Context, h *Host) error {
	if program := hostDart(h); program != "" {
		var major, minor int
		out, _ := h.output(ctx, neutralDir(), nil, program, "--version") // one that fails is passed over
		if _, err := fmt.Sscanf(out, "Dart SDK version: %d.%d", &major, &minor); err == nil && (major > 3 || major == 3 && minor >= 3) {
			h.Version, h.Programs, h.installer = "dart"+strings.Fields(out)[3], []string{program}, program
			return nil
		}
	}
	_, noMamba := h.UserPath.Find("micromamba")
	if _, err := h.UserPath.Find("python3"); err != nil && noMamba != nil {
		return fmt.Errorf("dart is missing, and so are the means to download it: %w; install Dart 3.3 or later, or Flutter", err)
	}
	h.Version = pinnedDart
	return nil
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
