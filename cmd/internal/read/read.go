// Package read holds the commands that only read an artifact, and that cg and
// cg-serve both have. It never imports the indexer.
package read

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"example.com/codegraph/artifact"
	"example.com/codegraph/cmd/internal/cli"
	"example.com/codegraph/serve"
)

// Commands is the grammar of a program that only reads.
type Commands = CommandsWith[Serve]

// CommandsWith is for a program that has its own command "serve" to embed.
type CommandsWith[S any] struct {
	Query  Query  `cmd:"" passthrough:"" help:"Ask the graph a question."`
	Serve  S      `cmd:"" help:"Offer the same tools to an agent, over MCP."`
	UI     UI     `cmd:"" name:"ui" help:"Show a map of the repository in the browser."`
	Verify Verify `cmd:"" help:"Check that an artifact is whole and can be read."`
}

// Location is the flags that say what to serve.
type Location struct {
	Local
	Others
}

// Local is the flags that name the repository at hand.
type Local struct {
	Artifact string `placeholder:"FILE" help:"The artifact (default: CG_ARTIFACT, else the nearest .cg/graph.db.zst or graph.db.zst)."`
	Root     string `placeholder:"DIR" help:"The checkout that it describes (default: found from the working folder)."`
}

// Others is the flags that join other repositories.
type Others struct {
	With  []string `placeholder:"ARTIFACT" sep:"none" help:"Answer across another repository too: a file, a folder or a pulled oci:// reference, with NAME= in front to name it. Repeatable; adds to the list in cg.yaml."`
	Trust bool     `help:"Let the list in cg.yaml name paths outside the repository."`
}

func (l Location) options() serve.Options {
	return serve.Options{Artifact: l.Artifact, Root: l.Root, With: l.With, Trust: l.Trust}
}

func (l Location) open() *serve.Server { return serve.Open(l.options()) }

// Serve is the command "serve".
type Serve struct {
	Location
	Tools string `enum:"core,all" default:"core" help:"The tools to list: core or all."`
	HTTP  string `placeholder:"ADDR" help:"Listen at PORT (on loopback) or HOST:PORT, not on standard input. Off loopback, set CG_TOKEN to the token that clients must send."`
}

// Run serves until standard input ends or a signal arrives.
func (c *Serve) Run(ctx context.Context, k *kong.Context) error { return c.RunWith(ctx, k, nil) }

// RunWith is Run, with [serve.MCPOptions.Before].
func (c *Serve) RunWith(ctx context.Context, k *kong.Context, before func(context.Context, string) error) error {
	debug.SetGCPercent(50) // it runs all day beside other programs, and its heap is small enough to collect often
	server := c.open()
	defer server.Close()
	options := serve.MCPOptions{
		AllTools: c.Tools == "all",
		Version:  cli.Version(),
		Before:   before,
		Explain: func(err error) string {
			message, _ := cli.Explain(err)
			return message
		},
	}
	if c.HTTP != "" {
		ready := func(url string) { fmt.Fprintln(k.Stderr, "serving MCP at", url) }
		return server.ListenMCP(ctx, serve.HTTPOptions{Address: c.HTTP, Token: os.Getenv("CG_TOKEN"), Ready: ready}, options)
	}
	err := server.ServeMCP(ctx, os.Stdin, k.Stdout, options)
	if ctx.Err() != nil {
		err = nil // a signal is how a client stops its server
	}
	return err
}

// Verify is the command "verify".
type Verify struct {
	File string `arg:"" optional:"" help:"The artifact (default: the one that a query would use)."`
	JSON bool   `help:"Print one JSON object."`
}

// Run checks the artifact.
func (c *Verify) Run(ctx context.Context, k *kong.Context) (err error) {
	if c.File == "" {
		if c.File, err = artifact.Find("."); err != nil {
			return err
		}
	}
	info, err := artifact.Verify(ctx, c.File)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(k.Stdout).Encode(map[string]any{
			"path": c.File, "digest": info.Digest, "version": info.Version, "size": info.Size, "packed_size": info.PackedSize,
		})
	}
	_, err = fmt.Fprintf(k.Stdout, "%s is sound: format %d, %d bytes, %d unpacked\n%s\n",
		c.File, info.Version, info.PackedSize, info.Size, info.Digest)
	return err
}
