package schedule

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"time"

	"example.com/codegraph/indexer/internal/precise/cache"
	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/checkout/fswatch"
	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/graph"
)

// An attempt runs the steps of one task under one runtime.
type attempt struct {
	*scheduler
	Task
	number      int
	runtime     runner.Runtime
	runtimeName string
	whole       runner.Job // before it was narrowed
	enter       func(Phase)
}

func (a *attempt) name() string { return a.Unit.Language + " " + a.Unit.Root }

// run returns an error only if the runtime could not run the job at all.
func (a *attempt) run(ctx context.Context, job runner.Job) (result Result, err error) {
	weight := min(max(job.Memory, a.share), a.total)
	if err := a.memory.Acquire(ctx, weight); err != nil {
		return result, err
	}
	defer a.memory.Release(weight)
	defer func(start time.Time) { result.Elapsed = time.Since(start) }(time.Now())

	files, settings := slices.Concat(a.Unit.Sources, a.Unit.Inputs), a.settings(job)
	if k := a.warm.take(a.name(), job.Memory); k != nil {
		if k.settings == settings && !a.afresh && k.Restage(ctx, a.runtime, a.tree, files, job) == nil {
			// A failure may come of what was kept, so only a new start can confirm it.
			if result, err = a.steps(ctx, k, job); err == nil && result.Cause == "" || ctx.Err() != nil {
				return result, err
			}
		} else {
			k.Close()
		}
	}
	w, err := runner.Stage(ctx, a.runtime, a.name(), a.tree, files, job)
	if err != nil {
		return failed(Result{}, graph.IndexerFailed, err)
	}
	w.Private = a.private
	return a.steps(ctx, &kept{Workspace: w, settings: settings}, job)
}

// settings stands for all that must stay the same for a workspace and its indexer to be used again.
func (a *attempt) settings(job runner.Job) (sum repo.Sum) {
	if a.warm == nil {
		return sum
	}
	if a.cache != nil {
		sum = a.cache.Dependencies(a.number)
	}
	job.Files, job.Ignored, job.Memory, job.Sequel = nil, nil, 0, runner.Sequel{}
	return cache.Hash(sum, a.tree.Root, a.runtimeName, a.runtime.Version(), a.Settings, job, a.manifests())
}

// manifests hashes the unit's inputs, but for those that are named like its sources.
func (a *attempt) manifests() repo.Sum {
	source, sums := map[string]bool{}, map[string]repo.Sum{}
	for _, file := range a.Unit.Sources {
		source[path.Ext(file)] = true
	}
	for _, file := range slices.Concat(a.Unit.Inputs, a.whole.Ignored) {
		switch f := a.tree.File(file); {
		case path.Ext(file) != "" && source[path.Ext(file)]:
		case f.HasText():
			sums[file] = f.Hash
		default: // such as a lock file over the size limit
			sums[file] = cache.Hash(fswatch.StampAt(a.tree.Root, file))
		}
	}
	return cache.Hash(sums)
}

// steps works in a staged workspace, and then hands it on or closes it.
func (a *attempt) steps(ctx context.Context, k *kept, job runner.Job) (result Result, err error) {
	stay, limit := a.warm != nil && a.Declared == nil, cmp.Or(a.Timeout, a.timeout)
	defer func() {
		if stay && err == nil && result.Cause == "" {
			a.warm.put(a.name(), k, job)
		} else {
			k.Close()
		}
	}()
	if err := a.fetch(ctx, k, job, limit); err != nil {
		result.FetchFailed, result.Detail, stay = true, err.Error(), false
		k.Dismiss()
	}
	index := k.Index
	if stay {
		index, limit = k.IndexAndStay, k.patience(limit)
	}
	a.enter(Indexing)
	start := time.Now()
	if err := within(ctx, limit, index); err != nil {
		return failed(result, graph.IndexerFailed, err)
	}
	k.runs, k.slowest = k.runs+1, max(k.slowest, time.Since(start))
	output, err := k.Output()
	if err == nil {
		err = a.read(a.number, output, cmp.Or(job.Base, "."))
	}
	if err != nil {
		return failed(result, graph.BadIndex, err)
	}
	return result, nil
}

func failed(result Result, cause graph.Cause, err error) (Result, error) {
	if errors.Is(err, runner.ErrUnavailable) {
		return result, err
	}
	if errors.Is(err, errTimedOut) {
		cause = graph.TimedOut
	}
	result.Cause, result.Detail = cause, err.Error()
	return result, nil
}

// fetch gets the dependencies, unless they are known to be there.
func (a *attempt) fetch(ctx context.Context, k *kept, job runner.Job, limit time.Duration) (err error) {
	online := !a.Settings.NoFetch
	if k.NeedsSupply() {
		if online {
			a.enter(Fetching)
		}
		err = within(ctx, limit, func(ctx context.Context) error { return k.Supply(ctx, online, a.credentials) })
	}
	if !k.NeedsFetch() || !online {
		return err
	}
	dir, _ := cachedir.Dir() // without one, nothing is remembered
	home, record := cache.Home(dir), "fetched "+a.tree.Root+"\x00"+a.name()
	var last, inputs repo.Sum
	if job.Fetched.Folder != "" {
		inputs = cache.Hash(a.runtimeName, a.runtime.Version(), job.Fetch, a.whole.Files, a.manifests())
		for _, used := range job.Downloads {
			inputs = cache.Hash(inputs, used.Stamp(a.runtime))
		}
	}
	downloads := job.Fetched.Stamp(a.runtime)
	if a.afresh || job.Fetched.Folder == "" || !home.Load(record, &last) || last != cache.Hash(inputs, downloads) {
		a.enter(Fetching)
		err = errors.Join(err, within(ctx, limit, func(ctx context.Context) error { return k.Fetch(ctx, a.credentials) }))
		if downloads = job.Fetched.Stamp(a.runtime); err == nil && job.Fetched.Folder != "" {
			home.Save(record, cache.Hash(inputs, downloads))
		}
	}
	if k.downloads != downloads {
		k.Dismiss() // it may remember what was missing
		k.downloads = downloads
	}
	return err
}
