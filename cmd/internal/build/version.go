package build

import (
	"fmt"

	"github.com/alecthomas/kong"

	"example.com/codegraph/cmd/internal/cli"
)

// Version is `cg version`.
type Version struct{}

// Run prints the versions of the program and of the artifact format.
func (Version) Run(k *kong.Context) error {
	_, err := fmt.Fprintln(k.Stdout, cli.VersionLine(k.Model.Name))
	return err
}
