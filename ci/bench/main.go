//go:build linux

// Bench runs cg beside other code graphs and git grep, on copies of Go
// checkouts, and prints the figures of docs/measurements.md.
//
//	go run ./ci/bench -cg PATH [-codegraph PATH] [-gitnexus PATH] [-network PATH] CHECKOUT…
//
// It needs Linux, since it watches processes through /proc. Each tool has a file
// here, which says how to install it and how it is asked.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// The measures, in the order in which they are taken.
const (
	cold      = "cold"      // no index and no cache, but toolchain and dependencies are there
	warm      = "warm"      // everything is indexed again, and the tool's caches are kept
	unchanged = "unchanged" // the index is brought up to date, and it is already
	size      = "size"
	accuracy  = "accuracy" // and the tokens of the replies
	latency   = "latency"
	edit      = "edit" // the index is brought up to date after a function was added to one file
)

var allMeasures = []string{cold, warm, unchanged, size, accuracy, latency, edit}

type options struct {
	tools        []*tool
	measures     []string
	runs, rounds int
	timeout      time.Duration
	sample       sample
	results      string
	verbose      bool
	checkouts    []string
}

func main() {
	log.SetFlags(log.Ltime)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	opts, err := parse(args)
	if err != nil {
		return err
	}
	book, err := openBook(opts.results)
	if err != nil {
		return err
	}
	for _, checkout := range opts.checkouts {
		if err := book.continueWith(thisMachine(), opts.sample); err != nil {
			return err
		}
		if err := compare(ctx, opts, checkout, book); err != nil {
			return fmt.Errorf("%s: %w", checkout, err)
		}
	}
	if len(book.Results) == 0 {
		return errors.New("nothing to show; name a checkout, or a -results file of an earlier run")
	}
	_, err = io.WriteString(out, book.markdown())
	return err
}

func parse(args []string) (*options, error) {
	var o options
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	cg := flags.String(cgName, "", "`path` of cg, with cg-serve beside it")
	codegraph := flags.String(codegraphName, "", "`path` of the program of @colbymchenry/codegraph")
	gitnexus := flags.String(gitnexusName, "", "`path` of gitnexus")
	network := flags.String("network", "", "`path` of the program of codegraph-network")
	only := flags.String("tools", "", "`names` of the tools to run, with commas (default: all that have a path, and "+grepName+")")
	measures := flags.String("measures", strings.Join(allMeasures, ","), "`names` of the measures to take")
	flags.IntVar(&o.runs, "runs", 3, "runs of each kind of indexing")
	flags.IntVar(&o.rounds, "rounds", 50, "timed queries for each tool")
	flags.IntVar(&o.sample.Targets, "targets", 100, "functions to ask about")
	flags.Uint64Var(&o.sample.Seed, "seed", 1, "chooses those functions")
	flags.DurationVar(&o.timeout, "timeout", 20*time.Minute, "limit of each process")
	flags.StringVar(&o.results, "results", "", "JSON `file` that keeps the results; a run replaces only what it measures")
	flags.BoolVar(&o.verbose, "v", false, "log each query whose answer was not wholly right")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	o.checkouts, o.measures = flags.Args(), strings.Split(*measures, ",")
	if min(o.runs, o.rounds, o.sample.Targets) < 1 {
		return nil, errors.New("-runs, -rounds and -targets must be at least 1")
	}
	if err := allAmong(o.measures, allMeasures); err != nil {
		return nil, fmt.Errorf("-measures: %w", err)
	}

	git := "git"
	for _, path := range []*string{cg, codegraph, gitnexus, network, &git} {
		if err := locate(path); err != nil {
			return nil, err
		}
	}
	o.tools = slices.DeleteFunc(
		append(cgTools(*cg), codegraphTool(*codegraph), gitnexusTool(*gitnexus), networkTool(*network), grepTool(git)),
		func(t *tool) bool { return t.program == "" })
	if *only == "" {
		return &o, nil
	}
	var available []string
	for _, t := range o.tools {
		available = append(available, t.name)
	}
	chosen := strings.Split(*only, ",")
	if err := allAmong(chosen, available); err != nil {
		return nil, fmt.Errorf("-tools: %w; the others need their path", err)
	}
	o.tools = slices.DeleteFunc(o.tools, func(t *tool) bool { return !slices.Contains(chosen, t.name) })
	return &o, nil
}

func allAmong(names, known []string) error {
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%q is not one of %s", name, strings.Join(known, ", "))
		}
	}
	return nil
}

// locate makes a program's path absolute, if there is one.
func locate(path *string) (err error) {
	if *path == "" {
		return nil
	}
	if *path, err = exec.LookPath(*path); err != nil {
		return err
	}
	*path, err = filepath.Abs(*path)
	return err
}
