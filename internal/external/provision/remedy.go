package provision

import (
	"context"
	"os/exec"
)

// engineInstallers are the commands that install Podman, by the package manager that they need.
var engineInstallers = [][2]string{
	{"apt-get", "sudo apt-get install podman"},
	{"dnf", "sudo dnf install podman"},
	{"pacman", "sudo pacman -S podman"},
	{"apk", "sudo apk add podman"},
	{"brew", "brew install podman && podman machine init --now"},
	{"winget", "winget install RedHat.Podman && podman machine init --now"},
}

// EngineRemedy returns the command that lets this machine run a toolchain in a container.
// It runs no program of the repository at root.
func EngineRemedy(ctx context.Context, toolchain, root string) string {
	build := "cg toolchain build " + toolchain
	if _, err := FindEngine(ctx, root); err == nil {
		return build
	}
	for _, installer := range engineInstallers {
		if _, err := exec.LookPath(installer[0]); err == nil {
			return installer[1] + " && " + build
		}
	}
	return build + "  # after installing Podman or Docker"
}
