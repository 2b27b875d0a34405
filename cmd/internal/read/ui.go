package read

import (
	"context"
	"fmt"

	"github.com/alecthomas/kong"

	"example.com/codegraph/serve"
)

// UI is the command "ui".
type UI struct {
	Location
	Port int    `default:"7428" help:"The port, on loopback. 0 picks a free one."`
	Base string `placeholder:"FILE" help:"An earlier artifact to compare with."`
}

// Run serves the viewer until a signal arrives.
func (c *UI) Run(ctx context.Context, k *kong.Context) error {
	server := c.open()
	defer server.Close()
	return server.ListenUI(ctx, serve.UIOptions{Port: c.Port, Base: c.Base, Ready: func(url string) {
		fmt.Fprintf(k.Stdout, "The map is at %s (Ctrl-C stops it)\n", url)
	}})
}
