//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"log"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strings"
)

// A comparison is the work on one checkout.
type comparison struct {
	*options
	checkout *checkout
	benches  []*bench
	versions map[*bench]string

	truth   *truth
	targets []target
}

// compare takes the chosen measures, and saves the results after each.
func compare(ctx context.Context, opts *options, dir string, book *book) (err error) {
	scratch, err := os.MkdirTemp("", "cg-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	c := &comparison{options: opts, versions: map[*bench]string{}}
	if c.checkout, err = openCheckout(ctx, dir); err != nil {
		return err
	}
	if err := c.setUp(ctx, scratch); err != nil {
		return err
	}
	for _, measure := range allMeasures {
		if !slices.Contains(c.measures, measure) {
			continue
		}
		results := c.take(ctx, measure)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := book.record(results); err != nil {
			return err
		}
	}
	return nil
}

func (c *comparison) setUp(ctx context.Context, scratch string) error {
	owners := map[*tool]*bench{}
	for _, t := range c.tools {
		owner := cmp.Or(t.reads, t)
		if owners[owner] == nil {
			b, err := newBench(ctx, owner, c.checkout, scratch, c.timeout)
			if err != nil {
				return err
			}
			owners[owner] = b
		}
		b := owners[owner]
		if t != owner {
			b = b.lend(t)
		}
		c.benches = append(c.benches, b)
		version, _ := b.command(ctx, t.version) // a broken tool shows in its measures
		c.versions[b] = cmp.Or(strings.TrimPrefix(strings.TrimPrefix(version, "git version "), "cg "), "unknown")
	}
	if slices.Contains(c.measures, accuracy) || slices.Contains(c.measures, latency) {
		log.Printf("%s: type-checking", c.checkout.title)
		w, err := c.checkout.copyInto(ctx, scratch+"/truth")
		if err != nil {
			return err
		}
		if c.truth, err = loadTruth(ctx, w.dir); err != nil {
			return err
		}
		if c.targets, err = c.truth.draw(c.sample); err != nil {
			return err
		}
		debug.FreeOSMemory() // now, and not while a tool is timed
	}
	return nil
}

// take runs the rounds of a measure. The tools take turns within each, in a
// seeded order, so that a slow spell of the machine falls on all of them.
func (c *comparison) take(ctx context.Context, measure string) []*result {
	step, rounds := c.plan(measure)
	var benches []*bench
	var results []*result
	for _, b := range c.benches {
		if b.create != nil || measure == accuracy || measure == latency {
			benches = append(benches, b)
			results = append(results, &result{Checkout: c.checkout.title, Tool: b.name, Version: c.versions[b], Measure: measure})
		}
	}
	log.Printf("%s: %s", c.checkout.title, measure)
	turns := rand.New(rand.NewPCG(c.sample.Seed, 1))
	for round := range rounds {
		for _, i := range turns.Perm(len(benches)) {
			r := results[i]
			if r.Failure != "" || ctx.Err() != nil {
				continue
			}
			got, note, err := step(ctx, benches[i], round)
			if err != nil {
				log.Printf("%s: %v", r.Tool, err)
				r.Failure, r.Runs, r.Note = err.Error(), nil, ""
				continue
			}
			r.Runs, r.Note = append(r.Runs, got), cmp.Or(r.Note, note)
		}
	}
	return results
}
