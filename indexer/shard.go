package indexer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/indexer/internal/precise/schedule"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// A Shard is part Index of Count parts of a repository's units. Index counts from 1.
type Shard struct{ Index, Count int }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// MarshalText gives the form I/N.
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads the form I/N.
func (s *Shard) UnmarshalText(text []byte) error {
	index, count, _ := strings.Cut(string(text), "/")
	s.Index, _ = strconv.Atoi(index) // what is no number gives 0, which check refuses
	s.Count, _ = strconv.Atoi(count)
	return s.check()
}

func (s Shard) check() error {
	if s.Index < 1 || s.Index > s.Count {
		return errors.New("a shard is I/N with I from 1 to N, such as 2/4")
	}
	return nil
}

// A PlannedShard is a shard and its work.
type PlannedShard struct {
	Shard Shard         `json:"shard"`
	Units []PlannedUnit `json:"units"`
}

// A PlannedUnit is a unit that has an indexer to run.
type PlannedUnit struct {
	Root     string `json:"root"`
	Language string `json:"language"`
	Files    int    `json:"files"`
	Slice    Shard  `json:"slice,omitzero"` // which of its slices, if shards share it
}

// Plan divides the units among at most count shards of about equal work, and at
// least one. It depends on the files alone, so every machine comes to the same.
func Plan(ctx context.Context, opts Options, count int) ([]PlannedShard, error) {
	r, tree, err := inspect(ctx, opts)
	if err != nil {
		return nil, err
	}
	parts := divide(tree, r.plan(tree), count)
	shards := make([]PlannedShard, len(parts))
	for i, works := range parts {
		shards[i] = PlannedShard{Shard{i + 1, len(parts)}, []PlannedUnit{}}
		for _, w := range works {
			shards[i].Units = append(shards[i].Units, PlannedUnit{w.Unit.Root, w.Unit.Language, len(w.Unit.Sources), w.slice})
		}
	}
	return shards, nil
}

// A work is a task, or a slice of one.
type work struct {
	schedule.Task
	slice  Shard
	weight int // an estimate of its time, in bytes of source
}

// divide gives each work, the heaviest first, to the part with the least so far.
// Slices of one unit go to different parts.
func divide(tree *repo.Tree, tasks []schedule.Task, count int) [][]work {
	works := listWork(tree, tasks, max(1, count))
	order := make([]int, len(works))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(works[b].weight, works[a].weight) })
	loads, owners := make([]int, max(1, min(count, len(works)))), make([]int, len(works))
	for _, i := range order {
		open := slices.Clone(loads)
		for before := 1; before < works[i].slice.Index; before++ {
			open[owners[i-before]] = math.MaxInt
		}
		owners[i] = slices.Index(open, slices.Min(open))
		loads[owners[i]] += works[i].weight
	}
	parts := make([][]work, len(loads))
	for i, w := range works {
		parts[owners[i]] = append(parts[owners[i]], w)
	}
	return parts
}

// listWork slices each divided unit that is more than one shard's share.
// Other units' files are read but not indexed, so they weigh less.
func listWork(tree *repo.Tree, tasks []schedule.Task, count int) (works []work) {
	const startUp, inputShare, leastSlice = 200 << 10, 4, 1 << 20
	tasks = slices.DeleteFunc(tasks, func(t schedule.Task) bool { return t.Unit.Skip != "" || t.Imported })
	total := 0
	for _, t := range tasks {
		total += sourceSize(tree, t.Unit.Sources)
	}
	for _, t := range tasks {
		size, overhead := sourceSize(tree, t.Unit.Sources), startUp+sourceSize(tree, t.Unit.Inputs)/inputShare
		n := min(size/leastSlice, int(math.Round(float64(size)*float64(count)/float64(max(1, total)))))
		if n < 2 || t.Indexer == nil || t.Indexer.Divider == nil {
			works = append(works, work{Task: t, weight: overhead + size})
			continue
		}
		for i := range n {
			works = append(works, work{t, Shard{i + 1, n}, overhead + size/n})
		}
	}
	return works
}

func sourceSize(tree *repo.Tree, paths []string) (size int) {
	for _, path := range paths {
		if f := tree.File(path); f != nil && f.Language != "" {
			size += len(f.Text)
		}
	}
	return size
}

// fillShard indexes the shard's units into the caches.
func (r *run) fillShard(ctx context.Context) error {
	if err := r.Shard.check(); err != nil {
		return err
	}
	r.emit(StepStarted{StepScan})
	tree, err := r.scan(ctx)
	if err != nil {
		return err
	}
	if err := r.importSCIP(ctx, tree); err != nil {
		return err
	}
	var tasks []schedule.Task
	var sliced []Shard
	if parts := divide(tree, r.plan(tree), r.Shard.Count); r.Shard.Index <= len(parts) {
		for _, w := range parts[r.Shard.Index-1] {
			tasks, sliced = append(tasks, w.Task), append(sliced, w.slice)
		}
		tasks = r.announce(tasks)
	}
	r.emit(StepStarted{StepIndex})
	units := r.newUnitIndexes(ctx, tree, tasks)
	units.slices = sliced
	if err := units.runIndexers(ctx, func() {}); err != nil {
		return err
	}
	failed, due := false, false
	for i, task := range tasks {
		u := &r.report.Units[i]
		r.warnOfUnit(unitName(u.Language, u.Root), u, task, "", "")
		if u.Cause != "" && !r.isRequired(tasks, i+1) {
			continue
		}
		failed = failed || !graph.Cause(u.Cause).Expected()
		due = due || task.Unit.Skip == "" && graph.Cause(u.Cause) != graph.RuntimeNone
	}
	switch {
	case failed && r.Strict:
		return remedied{fmt.Errorf("%w in shard %s", ErrStrict, r.Shard), strictRemedy}
	case due:
		return r.checkStored(units.recipes)
	}
	return nil
}

// checkStored fails a shard whose work will not reach the merge, since it has no other output.
func (r *run) checkStored(recipes []unitRecipe) error {
	const meanwhile = " The merge indexes whatever the cache lacks."
	if err := r.units.Unstored(); err != nil {
		return remedied{fmt.Errorf("shard %s could not store its results: %w", r.Shard, err), "Give it a cache that it may write." + meanwhile}
	}
	if !slices.ContainsFunc(recipes, func(u unitRecipe) bool { return u.Stored }) {
		return remedied{fmt.Errorf("shard %s stored nothing: each of its units failed, or lacks its dependencies", r.Shard), "Mend what the warnings name." + meanwhile}
	}
	return nil
}
