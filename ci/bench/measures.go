//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"
)

// A step is one tool's turn in one round of a measure.
type step func(ctx context.Context, b *bench, round int) (_ figures, note string, _ error)

func (c *comparison) plan(measure string) (_ step, rounds int) {
	switch measure {
	case cold:
		return indexCold, c.runs
	case warm:
		return withIndex(indexWarm), c.runs
	case unchanged:
		return withIndex(indexUnchanged), c.runs
	case edit:
		return withIndex(c.indexEdited), c.runs
	case size:
		return withIndex(weigh), 1
	case accuracy:
		return withIndex(c.judge), len(c.targets)
	default:
		return withIndex(c.timeQuery), c.rounds
	}
}

func withIndex(next step) step {
	return func(ctx context.Context, b *bench, round int) (figures, string, error) {
		if err := b.ensureIndex(ctx); err != nil {
			return nil, "", err
		}
		return next(ctx, b, round)
	}
}

func indexCold(ctx context.Context, b *bench, _ int) (figures, string, error) {
	if err := b.reset(ctx); err != nil {
		return nil, "", err
	}
	return b.index(ctx, b.create)
}

func indexWarm(ctx context.Context, b *bench, _ int) (figures, string, error) {
	return b.index(ctx, b.rebuild)
}

func indexUnchanged(ctx context.Context, b *bench, _ int) (figures, string, error) {
	return b.index(ctx, b.update)
}

// indexEdited changes the middle one of the Go files that hold product code.
func (c *comparison) indexEdited(ctx context.Context, b *bench, round int) (figures, string, error) {
	files := slices.DeleteFunc(slices.Clone(c.checkout.files), func(name string) bool {
		return !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata/")
	})
	if len(files) == 0 {
		return nil, "", errors.New("there is no Go file to edit")
	}
	if err := b.addFunction(ctx, files[len(files)/2], fmt.Sprint("addedByBench", round)); err != nil {
		return nil, "", err
	}
	return b.index(ctx, b.update)
}

// weigh gives the size of the database, and that under zstd at its default level.
// An index that comes packed counts as it is.
func weigh(_ context.Context, b *bench, _ int) (figures, string, error) {
	stored, err := os.ReadFile(filepath.Join(b.dir, b.store))
	if err != nil {
		return nil, "", err
	}
	if filepath.Ext(b.store) != ".zst" {
		packed := zstd.EncodeTo(nil, stored)
		return figures{diskBytes: float64(len(stored)), packedBytes: float64(len(packed))}, "", nil
	}
	plain, err := zstd.DecodeTo(nil, stored)
	return figures{diskBytes: float64(len(plain)), packedBytes: float64(len(stored))}, "", err
}

// judge asks about one target. A target that the tool does not know has no callers.
func (c *comparison) judge(ctx context.Context, b *bench, round int) (figures, string, error) {
	of := c.targets[round]
	reply, known, err := b.query(ctx, b.ask(of))
	data := reply
	if known && b.askData != nil {
		data, known, err = b.query(ctx, b.askData(of))
	}
	var given []place
	if known {
		given, err = b.callers(data, of)
	}
	if err != nil {
		return nil, "", fmt.Errorf("callers of %s: %w", of.qualified(), err)
	}
	right, wrong, missed := c.truth.score(of, given)
	if c.verbose && wrong+missed > 0 {
		log.Printf("%s %q: %d right, %d wrong, %d missed; it gave %v", b.name, b.ask(of), right, wrong, missed, given)
	}
	return figures{
		rightCallers: float64(right), wrongCallers: float64(wrong), missedCallers: float64(missed),
		tokens: float64((len(reply) + 3) / 4),
	}, "", nil
}

// timeQuery asks each round about the next target. An untimed query comes first,
// for what a tool does only once.
func (c *comparison) timeQuery(ctx context.Context, b *bench, round int) (figures, string, error) {
	args := b.ask(c.targets[round%len(c.targets)])
	if round == 0 {
		if _, _, err := b.query(ctx, args); err != nil {
			return nil, "", err
		}
	}
	start := time.Now()
	_, _, err := b.query(ctx, args)
	return figures{seconds: time.Since(start).Seconds()}, "", err
}
