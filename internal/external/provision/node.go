package provision

import (
	"context"
	"fmt"
	"strings"
)

func probeNode(ctx context.Context, h *Host) error {
	// execPath sees through a version manager's launcher.
	out, err := h.output(ctx, neutralDir(), nil, "node", "-p", "process.version + ' ' + process.execPath")
	if err != nil {
		return err
	}
	version, node, ok := strings.Cut(out, " ")
	if !ok {
		return fmt.Errorf("node gave %q for its version and path", out)
	}
	h.Version, h.Programs, h.installer = "node"+strings.TrimPrefix(version, "v"), []string{node}, "npm"
	return nil
}

func installNode(ctx context.Context, h *Host, dir string) error {
	_, err := h.output(ctx, dir, nil, h.installer, "ci", "--prefix", dir, "--omit=dev",
		"--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--prefer-offline")
	return err
}
