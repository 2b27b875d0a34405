// Traced scores the replies of `callers` against the calls that a test suite executed:
//
//	go run ./ci/traced [-show] REPOSITORY TRACE
//
// The repository must be indexed. trace.php and trace.rb write the trace. Each of its
// lines holds, apart by tabs, the file and line of a call, the name of what ran, and the
// file and line of that. A file outside the index is a library's.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"

	"example.com/codegraph/serve"
)

func main() {
	show := flag.Bool("show", false, "list each call that is not a right row")
	flag.Parse()
	if flag.NArg() != 2 {
		fmt.Fprintln(os.Stderr, "usage: traced [-show] REPOSITORY TRACE")
		os.Exit(2)
	}
	if err := run(context.Background(), os.Stdout, flag.Arg(0), flag.Arg(1), *show); err != nil {
		fmt.Fprintln(os.Stderr, "traced:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, root, trace string, show bool) error {
	server := serve.Open(serve.Options{Root: root})
	defer server.Close()
	g, err := readGraph(ctx, server)
	if err != nil {
		return err
	}
	calls, err := readTrace(trace, os.DirFS(root), g.files)
	if err != nil {
		return err
	}
	s, err := g.score(ctx, calls)
	if err != nil {
		return err
	}
	if s.calls == 0 {
		return fmt.Errorf("%s has no call within %s: trace the tests from the top folder of its copy", trace, root)
	}
	if show {
		for _, fault := range s.faults {
			fmt.Fprintln(out, fault)
		}
	}
	_, err = fmt.Fprintf(out, "calls %d: rows %.3f, possible %.3f, no symbol %d, neither %d; precision %.3f of %d\n",
		s.calls, float64(s.rows)/float64(s.calls), float64(s.possible)/float64(s.calls), s.unnamed, s.calls-s.rows-s.possible-s.unnamed,
		float64(s.right)/float64(s.judged), s.judged)
	return err
}
