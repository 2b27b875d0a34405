// Command cg-serve is the half of cg that only reads an artifact. It needs no
// toolchain, no checkout and no network.
package main

import (
	"example.com/codegraph/cmd/internal/cli"
	"example.com/codegraph/cmd/internal/read"
)

func main() {
	cli.Main("cg-serve", "Answer questions about code from a graph that cg built.", new(read.Commands))
}
