// Command cg indexes a repository into one file, and answers from that file.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"example.com/codegraph/cmd/internal/build"
)

type commands struct {
	Index     build.Index     `cmd:"" help:"Index a repository into an artifact."`
	Toolchain build.Toolchain `cmd:"" help:"List or build the pinned toolchains."`
	Version   build.Version   `cmd:"" help:"Print the version."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	k := kong.Parse(&commands{}, kong.BindTo(ctx, (*context.Context)(nil)))
	k.FatalIfErrorf(k.Run())
}
