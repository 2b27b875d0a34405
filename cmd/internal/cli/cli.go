// Package cli is what the programs share: parsing a command line, signals, and
// turning an error into a message and an exit code.
//
// A command is a kong struct whose Run method may take a [context.Context],
// which a signal ends, and the *kong.Context, which has the output streams.
package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"example.com/codegraph/internal/graph/graphdb"
)

// Main runs the command that the process's arguments choose from grammar, and exits.
func Main(name, description string, grammar any) {
	os.Exit(Run(untilSignal(), name, description, grammar, os.Args[1:], os.Stdout, os.Stderr))
}

// MainBrief is [Main] for a command that needs no grammar, and that mostly ends
// within milliseconds. Listening for signals takes two threads and a twentieth of
// that time, so it starts only once the command has run for a while. Until then a
// signal ends the process at once.
func MainBrief(name string, run func(context.Context) error) {
	ctx, cancel := context.WithCancel(context.Background())
	time.AfterFunc(25*time.Millisecond, func() { context.AfterFunc(untilSignal(), cancel) })
	os.Exit(finish(ctx, name, run(ctx), os.Stderr))
}

// untilSignal returns a context that a signal ends. That lets a command clean up,
// and a second signal ends the process at once.
func untilSignal() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	return ctx
}

// Run runs the command that args choose from grammar, and returns the exit code.
func Run(ctx context.Context, name, description string, grammar any, args []string, stdout, stderr io.Writer) int {
	if slices.Equal(args, []string{"--version"}) {
		fmt.Fprintln(stdout, VersionLine(name))
		return exitOK
	}
	parsed, err := Parse(grammar, args, kong.Name(name), kong.Description(description), kong.Writers(stdout, stderr))
	if err == nil {
		parsed.BindTo(ctx, (*context.Context)(nil))
		err = parsed.Run()
	}
	return finish(ctx, name, err, stderr)
}

// finish reports how a command ended, and returns the exit code.
func finish(ctx context.Context, name string, err error, stderr io.Writer) int {
	if err != nil && ctx.Err() != nil {
		err = context.Canceled // whatever failed, failed because of that
	}
	message, code := Explain(err)
	if message != "" {
		fmt.Fprint(stderr, Paint(stderr, Printable(name+": "+message+"\n")))
	}
	return code
}

// Parse reads args into grammar. After it has printed help, it returns an error
// that [Explain] takes for success.
func Parse(grammar any, args []string, options ...kong.Option) (*kong.Context, error) {
	helped := false
	parser, err := kong.New(grammar, append(options,
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.Help(printHelp),
		kong.KindMapper(reflect.String, kong.MapperFunc(decodeString)),
		kong.Exit(func(int) { helped = true }),
	)...)
	if err != nil {
		return nil, err
	}
	bare := len(args) == 0
	if bare {
		args, parser.Stdout = []string{"--help"}, parser.Stderr
	} else if args[0] == "help" {
		args = slices.Concat(args[1:], []string{"--help"})
	}
	parsed, err := parser.Parse(args)
	switch {
	case bare:
		return nil, exit(exitUsage)
	case helped:
		return nil, exit(exitOK)
	case err != nil:
		return nil, &usageError{err, parser.Model.Name, args[0]}
	}
	return parsed, nil
}

// decodeString takes one of a fixed set of words in any letter case.
func decodeString(ctx *kong.DecodeContext, target reflect.Value) error {
	err := ctx.Scan.PopValueInto("string", target.Addr().Interface())
	if ctx.Value.Enum != "" {
		target.SetString(strings.ToLower(target.String()))
	}
	return err
}

// version is set by the linker in a release.
var version string

// Version returns the release's version, else the one that the Go toolchain stamped into the program.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// VersionLine gives the versions of the named program and of the artifact format.
func VersionLine(name string) string {
	return fmt.Sprintf("%s %s (artifact format %d, %s, %s/%s)", name, Version(), graphdb.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
