package provision

import (
	"context"
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"example.com/codegraph/internal/external/proc"
)

// RemoteTag returns the image's tag in a repository that holds all toolchains.
func (m *Image) RemoteTag() string { return m.Name + "-" + m.Pins }

// Push builds the image if need be, and uploads it with the engine's logins.
func (m *Image) Push(ctx context.Context, repository string) error {
	if err := m.Build(ctx); err != nil {
		return err
	}
	remote := repository + ":" + m.RemoteTag()
	if err := m.Engine.Command("tag", m.Tag, remote).Run(ctx); err != nil {
		return err
	}
	// Only the second name goes. Should it stay, it does no harm.
	defer func() { _ = m.Engine.Command("rmi", remote).Run(context.WithoutCancel(ctx)) }()
	if err := m.Engine.transfer("push", remote).Run(ctx); err != nil {
		return fmt.Errorf("push %s: %w", remote, err)
	}
	return nil
}

// Pull downloads the image. The engine checks a pinned one against its digest.
func (m *Image) Pull(ctx context.Context) error {
	if err := m.Engine.transfer("pull", m.Tag).Run(ctx); err != nil {
		return fmt.Errorf("pull %s: %w", m.Tag, err)
	}
	return nil
}

// transfer lets Podman, like Docker, reach a registry on this machine without TLS.
func (e *Engine) transfer(verb, reference string) proc.Cmd {
	if host, _, _ := strings.Cut(reference, "/"); e.Podman && IsLoopback(host) {
		return e.Command(verb, "--quiet", "--tls-verify=false", reference)
	}
	return e.Command(verb, "--quiet", reference)
}

// IsLoopback reports whether a host, which may have a port, is this machine.
func IsLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, _ := netip.ParseAddr(name) // the zero address is no loopback
	return address.IsLoopback() || strings.EqualFold(name, "localhost")
}
