//go:build linux

package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/codegraph/internal/external/proc"
)

// A bench is one tool at work in one copy.
type bench struct {
	*tool
	workspace
	environ []string
	timeout time.Duration

	owner  *bench               // whose index it reads; often itself
	runs   map[string][]figures // by measure
	failed map[string]bool      // likewise
}

func newBench(ctx context.Context, t *tool, of *checkout, scratch string, timeout time.Duration) (b *bench, err error) {
	b = &bench{tool: t, timeout: timeout, runs: map[string][]figures{}, failed: map[string]bool{}}
	b.owner = b
	if b.workspace, err = of.copyInto(ctx, filepath.Join(scratch, t.name)); err != nil {
		return nil, err
	}
	b.environ = append(b.privateEnv(), t.env...)
	if t.isCG {
		b.environ, err = cgEnv(b.home)
	}
	return b, err
}

// lend returns the bench of a tool that reads this one's index.
func (b *bench) lend(reader *tool) *bench {
	lent := *b
	lent.tool, lent.runs, lent.failed = reader, map[string][]figures{}, map[string]bool{}
	return &lent
}

// command runs a whole command line within the timeout, and returns its output.
func (b *bench) command(ctx context.Context, words []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, b.timeout)
	defer cancel()
	return proc.Cmd{Args: words, Dir: b.dir, Env: b.environ}.Output(ctx)
}

// index runs the tool with arguments that leave an index, and tells what that cost.
func (b *bench) index(ctx context.Context, args []string) (figures, error) {
	stop := watch()
	out, err := b.command(ctx, append([]string{b.program}, args...))
	cost := stop()
	if err == nil && b.vet != nil {
		err = b.vet(out)
	}
	if err == nil {
		_, err = os.Stat(filepath.Join(b.dir, b.store))
	}
	return cost, err
}

// reset takes away all that earlier runs left to speed up the next.
func (b *bench) reset(ctx context.Context) error {
	if b.isCG {
		return resetCG(ctx, b)
	}
	return errors.Join(removeAll(filepath.Join(b.dir, filepath.Dir(b.store)), b.home), os.Mkdir(b.home, 0o755))
}

// query returns a reply, and whether the tool knew what was asked about.
func (b *bench) query(ctx context.Context, args []string) (reply string, known bool, err error) {
	reply, err = b.command(ctx, append([]string{b.program}, args...))
	if failed, ok := errors.AsType[*proc.Error](err); ok && slices.Contains(b.noAnswer, failed.Code) {
		return reply, false, nil
	}
	return reply, err == nil, err
}
