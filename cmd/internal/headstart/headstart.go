// Package headstart does what a reading command needs done before main runs.
//
// Much of a look-up's time goes to initialising other packages and to checking the
// checkout for edits. Neither needs the other, so this starts the check on a second
// core. Go initialises a package as soon as those that it imports are, so this one
// must import nothing that is slow. It changes no answer.
package headstart

import (
	"os"
	"slices"

	"example.com/codegraph/internal/checkout/statcache"
)

// Query reports whether the process was started for the command "query".
func Query() bool { return len(os.Args) > 1 && os.Args[1] == "query" }

func init() {
	if !Query() {
		return
	}
	dir := "."
	if i := slices.Index(os.Args, "--root"); i > 0 && i+1 < len(os.Args) {
		dir = os.Args[i+1]
	}
	statcache.Anticipate(dir)
}
