package build

import (
	"context"
	"errors"
	"fmt"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"example.com/codegraph/internal/external/provision"
)

// Toolchain is `cg toolchain`.
type Toolchain struct {
	List  toolchainList  `cmd:"" help:"Show what this machine has of each toolchain."`
	Build toolchainBuild `cmd:"" help:"Build the toolchains' images now, and not on first use."`
	Push  toolchainPush  `cmd:"" help:"Build the toolchains' images and upload them to a registry."`
	Lock  toolchainLock  `cmd:"" help:"Pin the images in a registry by digest, in cg.lock."`
}

type toolchainList struct {
	JSON bool `help:"Print the list as JSON."`
}

func (c *toolchainList) Run(ctx context.Context, k *kong.Context) error {
	list, err := provision.List(ctx)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(k.Stdout, map[string]any{"toolchains": list})
	}
	table := tabwriter.NewWriter(k.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "TOOLCHAIN\tHOST\tCONTAINER\tIMAGE")
	for _, s := range list {
		host, container := "no language toolchain", "no Podman or Docker"
		if s.HostVersion != "" {
			host = readiness(s.HostVersion, s.Installed)
		}
		if s.Image != "" {
			container = readiness(s.ImageVersion, s.Built)
		}
		if s.Image != "" && !s.Built && provision.OnRequest(s.Name) {
			container = s.ImageVersion + ", built only by name"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", s.Name, host, container, s.Image)
	}
	return table.Flush()
}

func readiness(version string, ready bool) string {
	if ready {
		return version + ", ready"
	}
	return version + ", set up on first use"
}

// toolchainNames are a command's last arguments.
type toolchainNames []string

// Validate makes an unknown name a usage error, before any slow build.
func (n toolchainNames) Validate() error {
	for _, name := range n {
		if _, err := provision.Pins(name); err != nil {
			return err
		}
	}
	return nil
}

func (n toolchainNames) or(others []string) []string {
	if len(n) == 0 {
		return others
	}
	return n
}

type toolchainBuild struct {
	Names   toolchainNames `arg:"" optional:"" name:"toolchain" help:"The toolchains to build (default: all but scip-python and swift)."`
	Runtime string         `enum:"container,host" default:"container" help:"Build images, or install the indexers on the host: ${enum}."`
}

func (c *toolchainBuild) Run(ctx context.Context, k *kong.Context) error {
	doing, do := "building the image", provision.Build
	if c.Runtime == "host" {
		doing, do = "installing the indexer", provision.Install
	}
	for _, name := range c.Names.or(provision.Defaults()) {
		fmt.Fprintf(k.Stderr, "%s: %s\n", name, doing)
		made, err := do(ctx, name)
		if errors.Is(err, provision.ErrFellBack) {
			fmt.Fprintf(k.Stderr, "%s: %v\n", name, err)
		} else if err != nil {
			return err
		}
		fmt.Fprintln(k.Stdout, made)
	}
	return nil
}
