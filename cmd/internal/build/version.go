package build

import (
	"fmt"
	"runtime"

	"github.com/alecthomas/kong"

	"example.com/codegraph/cmd/internal/cli"
	"example.com/codegraph/internal/graphdb"
)

// Version is `cg version`.
type Version struct{}

// Run prints the versions of the program and of the artifact format.
func (Version) Run(k *kong.Context) error {
	_, err := fmt.Fprintf(k.Stdout, "cg %s (artifact format %d, %s, %s/%s)\n",
		cli.Version(), graphdb.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
