package build

import (
	"context"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"
	"golang.org/x/sync/errgroup"

	"example.com/codegraph/artifact/remote"
	"example.com/codegraph/cmd/internal/cli"
	"example.com/codegraph/internal/checkout/others"
)

// A pulledOther says what became of another repository's artifact. A file has neither a result nor, if it is there, an error.
type pulledOther struct {
	Source string `json:"source"`
	*remote.Result
	Error string `json:"error,omitempty"` // with its remedy
}

// pullOthers refreshes the copies of the sources that are references.
func pullOthers(ctx context.Context, sources []others.Source) []pulledOther {
	const atOnce = 4
	all := make([]pulledOther, len(sources))
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i, s := range sources {
		all[i].Source = s.From
		if s.Fault == nil && s.Ref == "" && !exists(s.Path) {
			s.Fault = others.Missing
		}
		if s.Fault != nil {
			all[i].Error = s.Fault.Cause + "; " + s.Fault.Remedy
		} else if s.Ref != "" {
			group.Go(func() error {
				r, err := remote.PullOther(ctx, s.Ref, s.Path, s.Trusted)
				message, _ := cli.Explain(err)
				if err != nil && exists(s.Path) {
					message += "\nThe earlier copy stays in use."
				}
				all[i].Result, all[i].Error = r, strings.ReplaceAll(strings.Replace(message, "\n", ". ", 1), "\n", " ")
				return nil
			})
		}
	}
	_ = group.Wait() // each has its own error
	return all
}

// printOthers gives each reference and each failure a line, and counts the failures. If JSON is to follow, it prints only those.
func printOthers(k *kong.Context, all []pulledOther, asJSON bool) (failed int) {
	onDisk := 0
	for _, p := range all {
		switch {
		case p.Error != "":
			failed++
			fmt.Fprintf(k.Stderr, "Failed  %s: %s\n", cli.OneLine(p.Source), cli.OneLine(p.Error))
		case asJSON:
		case p.Result == nil:
			onDisk++
		case p.Unchanged:
			fmt.Fprintf(k.Stdout, "Kept    %s, which is up to date\n", cli.OneLine(origin(p.Result)))
		default:
			fmt.Fprintf(k.Stdout, "Pulled  %s (%s)\n", cli.OneLine(origin(p.Result)), size(p.Size))
		}
	}
	if onDisk > 0 {
		fmt.Fprintf(k.Stdout, "Found   %s on disk, with nothing to pull\n", count(onDisk, "artifact"))
	}
	return failed
}
