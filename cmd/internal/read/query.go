package read

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/codegraph/cmd/internal/cli"
	"example.com/codegraph/internal/text/shell"
	"example.com/codegraph/serve"
)

// Query is the command "query". Its subcommands come from the registry of tools.
type Query struct {
	Args []string `arg:"" optional:"" help:"A tool and its arguments."`
}

// Run asks the question and prints the reply.
func (c *Query) Run(ctx context.Context, k *kong.Context) error {
	program := k.Model.Name + " query"
	options := []kong.Option{kong.Name(program), kong.Writers(k.Stdout, k.Stderr)}
	if wantsHelp(c.Args) {
		return showHelp(c.Args, options)
	}
	var at Location
	place, words := cutLocation(c.Args)
	if place != nil {
		if _, err := cli.Parse(&at, place, options...); err != nil {
			return err
		}
	}
	err := ask(ctx, k.Stdout, k.Stderr, at, words)
	if better := serve.Corrected(err); better != nil {
		return fmt.Errorf("%w\nTry: %s %s", err, program, shell.Line(append(better, place...)...))
	}
	return err
}

// cutLocation takes the flags of a [Location], with their values, out of a command line.
func cutLocation(all []string) (place, words []string) {
	for i := 0; i < len(all); i++ {
		flag, _, hasValue := strings.Cut(all[i], "=")
		switch {
		case all[i] == "--":
			return place, append(words, all[i:]...)
		case flag == "--trust":
			place = append(place, all[i])
		case flag != "--artifact" && flag != "--root" && flag != "--with":
			words = append(words, all[i])
		case hasValue || i == len(all)-1:
			place = append(place, all[i])
		default:
			place, i = append(place, all[i], all[i+1]), i+1
		}
		for flag == "--with" && i+1 < len(all) && strings.HasSuffix(all[i+1], ".db.zst") && all[i+1][0] != '-' { // a shell has expanded a glob
			place, i = append(place, flag, all[i+1]), i+1
		}
	}
	return place, words
}

func ask(ctx context.Context, stdout, stderr io.Writer, at Location, words []string) error {
	tool, args, err := serve.ParseCommand(words)
	if err != nil {
		return err
	}
	options := at.options()
	options.AnyPath, options.Stdin, options.Stderr = true, os.Stdin, stderr
	server := serve.Open(options)
	defer server.Close()
	debug.SetGCPercent(400) // most queries then end before a collection would start
	reply, err := server.Call(ctx, tool, args)
	if args["format"] == nil && !strings.HasPrefix(reply, `{"`) {
		reply = cli.Paint(stdout, reply)
	}
	written := make(chan error, 1)
	go func() { // a reader that has stopped reading must not keep a signal from ending the process
		_, err := io.WriteString(stdout, reply)
		written <- err
	}()
	select {
	case writeErr := <-written:
		return cmp.Or(err, writeErr)
	case <-ctx.Done():
		return ctx.Err()
	}
}
