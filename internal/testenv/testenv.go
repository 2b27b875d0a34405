// Package testenv lets a test state what it needs of the machine. A test whose
// needs are not met skips with the reason, but fails when CI=true, so that CI
// never passes by testing nothing.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Need ends the test unless each program is on PATH.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			Missing(t, program+" is not installed")
		}
	}
}

// NeedContainers ends the test unless Podman or Docker answers, and returns
// the command of the one that does.
func NeedContainers(t testing.TB) string {
	t.Helper()
	engines := []string{"podman", "docker"}
	if name := os.Getenv("CG_CONTAINER_ENGINE"); name != "" {
		engines = []string{name}
	}
	for _, engine := range engines {
		if exec.CommandContext(t.Context(), engine, "version").Run() == nil {
			return engine
		}
	}
	Missing(t, "neither Podman nor Docker answers; see ci/containers")
	return ""
}

// Missing ends a test that cannot run on this machine.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s, and CI=true allows no skipped test", reason)
	}
	t.Skip(reason)
}
