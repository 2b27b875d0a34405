package build

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"example.com/codegraph/internal/graphdb"
)

// Version is `cg version`.
type Version struct{}

// Run prints the versions of the program and of the artifact format.
func (Version) Run(k *kong.Context) error {
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	_, err := fmt.Fprintf(k.Stdout, "cg %s (artifact format %d, %s, %s/%s)\n",
		version, graphdb.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
