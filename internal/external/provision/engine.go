package provision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/codegraph/internal/external/proc"
)

// An Engine is a Podman or Docker that answers.
type Engine struct {
	Podman   bool
	Rootless bool

	bounds  bool  // it can limit a container's memory
	memory  int64 // available before any container ran
	program string
	path    Path
}

// FindEngine returns $CG_CONTAINER_ENGINE, else Podman, else Docker, from
// anywhere but the repository at root.
func FindEngine(ctx context.Context, root string) (*Engine, error) {
	names := []string{"podman", "docker"}
	if name := os.Getenv("CG_CONTAINER_ENGINE"); name != "" {
		names = []string{name}
	}
	var reasons []string
	for _, name := range names {
		e, err := probeEngine(ctx, name, UserPath(root))
		if err == nil {
			return e, nil
		}
		reasons = append(reasons, err.Error())
	}
	return nil, errors.New(strings.Join(reasons, ", and "))
}

func probeEngine(ctx context.Context, name string, path Path) (*Engine, error) {
	program, err := path.Find(name)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	e := &Engine{program: program, path: path, memory: AvailableMemory()}
	// The name does not tell: "docker" is often a wrapper around Podman.
	banner, err := e.Command("--version").Output(ctx)
	if err != nil {
		return nil, err
	}
	e.Podman = strings.Contains(strings.ToLower(banner), "podman")
	format := "{{.SecurityOptions}} {{if .MemoryLimit}}memory{{end}}"
	if e.Podman {
		format = "{{if .Host.Security.Rootless}}rootless{{end}} {{.Host.CgroupControllers}}"
	}
	info, err := e.Command("info", "--format", format).Output(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s does not answer: %w", name, err)
	}
	e.Rootless, e.bounds = strings.Contains(info, "rootless"), strings.Contains(info, "memory")
	return e, nil
}

// Name returns the engine's command.
func (e *Engine) Name() string { return filepath.Base(e.program) }

// Command returns a call of the engine.
func (e *Engine) Command(args ...string) proc.Cmd {
	return proc.Cmd{Args: append([]string{e.program}, args...), Env: append(os.Environ(), e.path.Env())}
}

// MemoryLimit returns the bound of one container, as the engine writes it, or "" if it has none.
func (e *Engine) MemoryLimit() string {
	if chosen := os.Getenv("CG_CONTAINER_MEMORY"); chosen != "" || !e.bounds {
		return chosen
	}
	return fmt.Sprintf("%dm", max(e.memory>>20, leastContainerMB))
}

// leastContainerMB lets an indexer start on a machine that is briefly short of memory.
const leastContainerMB = 2048

// Network returns the network for builds and fetch steps. The default is the
// host's, where the user's proxies and mirrors are known to be reachable.
func Network() string {
	if name := os.Getenv("CG_CONTAINER_NETWORK"); name != "" {
		return name
	}
	return "host"
}
