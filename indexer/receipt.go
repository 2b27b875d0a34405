package indexer

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/codegraph/indexer/internal/precise/cache"
	"example.com/codegraph/indexer/internal/precise/schedule"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/checkout/walk"
	"example.com/codegraph/internal/graph"
)

// A receipt holds all that a run without failures depended on. While that stays
// as it was, so would the artifact, and a run has only to repeat the report.
type receipt struct {
	Settings repo.Sum
	Tree     repo.Sum
	Disk     []cache.Sighting // the artifact among them
	Recipes  []unitRecipe
	Lacking  []string // the optional toolchains that were not at hand
	Report   Report   // without the warnings of the scan, which a survey gives afresh
}

func (r *run) receiptName() string { return "receipt " + r.root + "\x00" + r.output }

// settingsSum covers the program, the options, how tightly to pack, and the variables that choose an engine or a pub cache.
func (r *run) settingsSum() repo.Sum {
	opts := r.Options
	opts.Dir, opts.Output, opts.Force, opts.Cache, opts.CacheReadOnly, opts.OnEvent = "", "", false, "", false, nil
	opts.KeepPrecise, opts.Unremarked, opts.Warm, opts.Interim = false, nil, nil, 0
	env := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return !slices.ContainsFunc([]string{"PATH=", "CG_CONTAINER", "CONTAINER", "DOCKER_HOST=", "PUB_CACHE="},
			func(prefix string) bool { return strings.HasPrefix(setting, prefix) })
	})
	slices.Sort(env)
	return cache.Hash(r.seen.Stats.Scope(), opts, r.config.Sum, r.models, env, walk.WouldCommit(r.output))
}

// saveReceipt does nothing if a unit failed, so that the next run tries it again.
func (r *run) saveReceipt(c *unitIndexes) {
	if r.draft {
		return
	}
	rec := receipt{Settings: r.settingsSum(), Tree: c.tree.Sum(), Report: r.report}
	for i, result := range c.results {
		switch task := c.tasks[i]; {
		case task.Imported: // the ledger has seen its file
		case task.Declared != nil && !task.Declared.Pinned() && result.Index != nil:
			return // only a run finds out whether its program is still the same
		case result.Reads != nil: // a fallback took it
			return
		case c.recipes[i].Stored:
			rec.Recipes = append(rec.Recipes, c.recipes[i])
		case result.Cause != "" && task.Indexer != nil && result.Cause == task.Indexer.Optional:
			rec.Lacking = append(rec.Lacking, task.Indexer.Toolchain)
		case result.Index != nil, !result.Cause.Expected() && result.Cause != graph.RuntimeNone:
			return
		}
	}
	rec.Report.Warnings = slices.DeleteFunc(slices.Clone(r.report.Warnings[r.scanWarnings:]),
		func(w Warning) bool { return strings.HasPrefix(w.Cause, "cache-") })
	r.seen.Read(r.output)
	rec.Disk = r.seen.Sightings()
	r.home.Save(r.receiptName(), rec)
}

var errChanged = errors.New("something changed since the last run")

// repeat reports whether nothing has changed since the last run, and then tells
// its report again.
func (r *run) repeat(ctx context.Context) bool {
	var rec receipt
	if r.Force || !r.home.Load(r.receiptName(), &rec) || rec.Settings != r.settingsSum() {
		return false
	}
	skipped, err := r.verify(ctx, &rec)
	if err != nil {
		return false
	}
	r.warnOfSkipped(skipped)
	for i := range rec.Report.Units {
		u := &rec.Report.Units[i]
		u.Cached, u.Reindexed, u.Elapsed = u.Runtime != schedule.None, 0, 0
		r.emit(UnitChanged{i, PhaseWaiting, *u})
	}
	for i, u := range rec.Report.Units {
		r.emit(UnitChanged{i, PhaseDone, u})
	}
	for _, w := range rec.Report.Warnings {
		r.emit(w)
	}
	rec.Report.Units, rec.Report.Warnings = append(r.report.Units, rec.Report.Units...), r.report.Warnings
	r.report = rec.Report
	r.report.Unchanged = true
	return true
}

// verify returns what the walk left out, if the receipt holds.
func (r *run) verify(ctx context.Context, rec *receipt) (skipped []walk.Skip, err error) {
	checks, checking := errgroup.WithContext(ctx)
	check := func(holds func() bool) {
		checks.Go(func() error {
			if !holds() {
				return errChanged
			}
			return nil
		})
	}
	// An image is pinned. A host's toolchain has to be asked: a version manager
	// changes what a program runs without changing any file that cg knows of.
	asked := map[string]bool{}
	for _, recipe := range rec.Recipes {
		if recipe.Runtime == schedule.Host && !asked[recipe.Tool] {
			asked[recipe.Tool] = true
			check(func() bool {
				id, err := schedule.Identify(checking, r.root, recipe.Tool, schedule.Options{Runtime: r.Runtime, Warm: r.Warm.indexers()})
				return err == nil && id == recipe.Identity
			})
		}
	}
	for _, tool := range rec.Lacking {
		check(func() bool {
			id, err := schedule.Identify(checking, r.root, tool, schedule.Options{Runtime: r.Runtime, Warm: r.Warm.indexers()})
			return err != nil || id.Runtime == schedule.None // a lock that lacks it gives an error
		})
	}
	check(func() bool { return r.seen.Stats.Hold(rec.Disk) })
	check(func() bool {
		sum, skips, err := repo.Survey(ctx, r.root, r.scanOptions())
		skipped = skips
		return err == nil && sum == rec.Tree
	})
	if err := checks.Wait(); err != nil {
		return nil, err
	}
	for _, recipe := range rec.Recipes {
		check(func() bool { return r.units.Share(ctx, recipe.Key) })
	}
	return skipped, errors.Join(checks.Wait(), ctx.Err())
}
