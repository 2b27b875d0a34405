package indexer

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"sync"

	"example.com/codegraph/indexer/internal/link"
	"example.com/codegraph/indexer/internal/precise/cache"
	"example.com/codegraph/indexer/internal/precise/schedule"
	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/repo"
)

// unitIndexes gathers the index of each unit, and is the [schedule.Cache] of one run.
// Each task has its own place in the slices.
type unitIndexes struct {
	*run
	tree    *repo.Tree
	tasks   []schedule.Task
	program func() string
	syntax  func() (*link.Syntax, error) // runs the pass once
	slices  []Shard                      // of each unit, where a shard has only that

	reuses  []*reuse // nil for a unit that is not divided
	results []link.Result
	recipes []unitRecipe
}

// A unitRecipe is how a unit's index was, or would be, made.
type unitRecipe struct {
	schedule.Identity
	Tool string // the toolchain's name
	Key  cache.Key
	// Dependencies stands for the pins, and for what the job reads outside the tree.
	Dependencies repo.Sum
	Stored       bool // the index is the one that belongs under Key
}

func (r *run) newUnitIndexes(ctx context.Context, tree *repo.Tree, tasks []schedule.Task) *unitIndexes {
	kept := cache.Syntax{Home: r.home, Afresh: r.Force, ReadOnly: r.NoSource}
	return &unitIndexes{
		run: r, tree: tree, tasks: tasks,
		program: sync.OnceValue(func() string { return cache.Program(r.seen.Stats) }),
		syntax:  sync.OnceValues(func() (*link.Syntax, error) { return link.Parse(ctx, tree.Whole(), kept, r.store) }),
		slices:  make([]Shard, len(tasks)), reuses: make([]*reuse, len(tasks)),
		results: make([]link.Result, len(tasks)), recipes: make([]unitRecipe, len(tasks)),
	}
}

func (c *unitIndexes) recipe(a schedule.Attempt, see func(cache.Look) repo.Sum) cache.Recipe {
	recipe := cache.Recipe{Program: c.program(), Runtime: a.Runtime, Pins: a.Pins, Toolchain: a.Version, Job: a.Job}
	recipe.AddFiles(c.tree, c.tasks[a.Task].Unit, see)
	for i, downloads := range a.Job.Downloads {
		recipe.AddDependencies(cache.Presence, a.Downloads[i], downloads.Files, see)
		if downloads.Listed {
			recipe.AddDependencies(cache.Listing, a.Downloads[i], []string{"."}, see)
		}
	}
	if a.Runtime == schedule.Host {
		recipe.AddHost(c.root, see)
	}
	return recipe
}

func (c *unitIndexes) note(a schedule.Attempt) cache.Recipe {
	recipe := c.recipe(a, c.seen.See)
	c.recipes[a.Task] = unitRecipe{
		Identity: a.Identity, Tool: c.tasks[a.Task].Indexer.Toolchain, Key: recipe.Key(),
		Dependencies: cache.Hash(a.Identity, recipe.Dependencies),
	}
	return recipe
}

func (c *unitIndexes) Load(ctx context.Context, a schedule.Attempt) bool {
	task, recipe := c.tasks[a.Task], c.note(a)
	key, lineage := c.recipes[a.Task].Key, recipe.Lineage(task.Unit, task.Indexer.Divider)
	if !c.Force {
		if index := c.units.Get(ctx, key, c.tree); index != nil {
			c.recipes[a.Task].Stored = true
			c.keep(a.Task, index)
			if index.Parts != nil {
				c.units.PointHere(ctx, lineage, key)
			}
			return true
		}
	}
	if task.Indexer.Divider == nil {
		return false
	}
	r := &reuse{tree: c.tree, unit: task.Unit, lineage: lineage, slice: c.slices[a.Task], have: map[repo.Sum]bool{}}
	r.keys = sync.OnceValue(func() map[string]repo.Sum { return c.partKeys(a.Task, recipe, lineage) })
	c.reuses[a.Task] = r
	complete := !c.Force && r.gather(ctx, c.units)
	if r.slice != (Shard{}) {
		r.listMissing()
		complete = len(r.missing) == 0
	}
	if complete {
		c.keep(a.Task, r.finish(nil))
		c.Save(ctx, a)
	}
	return complete
}

func (c *unitIndexes) Dependencies(task int) repo.Sum { return c.recipes[task].Dependencies }

func (c *unitIndexes) Missing(task int) []string {
	if r := c.reuses[task]; r != nil {
		return r.missing
	}
	return nil
}

func (c *unitIndexes) Save(ctx context.Context, a schedule.Attempt) {
	recipe, index, r := &c.recipes[a.Task], c.results[a.Task].Index, c.reuses[a.Task]
	slot := c.slices[a.Task].Index
	hasText := func(path string) bool { return len(bytes.TrimSpace(c.tree.File(path).Text)) > 0 }
	if ctx.Err() != nil || slot == 0 && len(index.Documents) == 0 && slices.ContainsFunc(c.tasks[a.Task].Unit.Sources, hasText) {
		return // a failure, whatever the indexer's exit code
	}
	// What the tree does not hold may have changed under the indexer.
	if c.recipe(a, c.seen.Stats.See).Key() != recipe.Key {
		return
	}
	if slot > 0 {
		recipe.Key = cache.Key(cache.Hash(recipe.Key, index.Parts))
	}
	recipe.Stored = true
	c.units.Put(ctx, recipe.Key, index)
	if r != nil {
		c.units.Point(ctx, r.lineage, slot, recipe.Key)
	}
}

func (c *unitIndexes) read(ctx context.Context, task int, scipPath, base string) (err error) {
	t := c.tasks[task]
	var index *scipread.Index
	if t.Declared != nil {
		index, err = readDeclared(ctx, c.tree, scipPath, base)
	} else {
		index, err = scipread.Read(scipPath, base, c.tree, t.Indexer.Mender(c.tree, t.Unit, scipPath))
	}
	if r := c.reuses[task]; r != nil && err == nil {
		index = r.finish(index)
	}
	c.keep(task, index)
	return err
}

// runIndexers fills in the results, from the cache where it can. It calls busy as an indexer gets to work.
func (c *unitIndexes) runIndexers(ctx context.Context, busy func()) error {
	read := func(task int, scipPath, base string) error { return c.read(ctx, task, scipPath, base) }
	opts := schedule.Options{Runtime: c.Runtime, Credentials: c.credentials, Cache: c, Warm: c.Warm.indexers(), Afresh: c.Force, Private: c.NoSource}
	if c.draft {
		opts.Cache = cachedOnly{c}
	}
	track := func(e schedule.Event) {
		if e.Phase != schedule.Done {
			busy()
		}
		c.track(e)
	}
	ended, err := schedule.Run(ctx, c.tree, c.tasks, opts, track, read)
	for i, end := range ended {
		c.results[i].Unit, c.results[i].Cause = c.tasks[i].Unit, cmp.Or(end.Cause, c.results[i].Cause)
		if end.Lacking != "" {
			c.results[i].Reads = c.tasks[i].Indexer.Fallback.Reads
		}
		if c.tasks[i].Imported {
			c.results[i].Index = c.imported
		}
	}
	return err
}
