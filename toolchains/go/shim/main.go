// Command shim is the "go" that scip-go finds first on its PATH.
//
// It stops `go list` from compiling. Without export data, go/packages checks
// dependencies from source and skips their function bodies, which gives the
// same index many times faster. Without the cgo step no C compiler runs, and
// cgo files are indexed as written, with "C" an import that does not resolve.
//
// It also adds one command, `go fit FILE... -- COMMAND...`, which fits the named
// manifests to this toolchain and then runs the command.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

func main() {
	err := run(os.Args[1:])
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(exit.ExitCode())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if i := slices.Index(args, "--"); i > 0 && i+1 < len(args) && args[0] == "fit" {
		if err := fit(args[1:i]); err != nil {
			return err
		}
		return attached(exec.Command(args[i+1], args[i+2:]...))
	}
	for i, arg := range args {
		switch arg {
		case "-export=true":
			args[i] = "-export=false"
		case "-compiled=true":
			args[i] = "-compiled=false"
		}
	}
	return attached(realGo(args...))
}

func realGo(args ...string) *exec.Cmd {
	return exec.Command(filepath.Join(os.Getenv("GOROOT"), "bin", "go"), args...)
}

func attached(cmd *exec.Cmd) error {
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd.Run()
}
