package schedule

import (
	"context"
	"maps"
	"slices"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/repo"
)

// An Attempt is one task under one runtime.
type Attempt struct {
	Identity
	Task      int
	Job       runner.Job
	Downloads []string // the folder of each of the job's [runner.Downloads]
}

// A Cache spares an attempt whose result is known. Its calls may overlap.
type Cache interface {
	// Load reports whether it has the attempt's index. If not, the attempt may follow.
	Load(context.Context, Attempt) bool
	// Missing returns the sources that a task's attempt has to index after that, or nil for all.
	Missing(task int) []string
	// Dependencies stands for what the attempt that Load last saw reads outside the tree.
	Dependencies(task int) repo.Sum
	// Save follows an attempt in which no step failed, and whose index was read.
	Save(context.Context, Attempt)
}

// describe says what an attempt would be. For a container that takes no engine.
func (c *chooser) describe(ctx context.Context, name string, i int, task Task, job runner.Job) (Attempt, error) {
	toolchain := task.Indexer.Toolchain
	id, rt, err := c.identify(ctx, name, toolchain)
	if err != nil {
		return Attempt{}, err
	}
	attempt := Attempt{Identity: id, Task: i, Job: job}
	for _, downloads := range job.Downloads {
		attempt.Downloads = append(attempt.Downloads, downloads.Locate(rt))
	}
	return attempt, nil
}

// cachedResult returns the result of a task whose index under the named runtime is cached.
func (s *scheduler) cachedResult(ctx context.Context, name string, i int, task Task, job runner.Job) (Result, bool) {
	if s.cache == nil {
		return Result{}, false
	}
	a, err := s.choices.describe(ctx, name, i, task, job)
	return Result{Runtime: name, Version: a.Version, Cached: true}, err == nil && s.cache.Load(ctx, a)
}

// narrowed returns the job that indexes only what the cache lacks, and how many sources that is, or 0 for all.
func (s *scheduler) narrowed(i int, task Task, job runner.Job) (runner.Job, int) {
	if s.cache == nil {
		return job, 0
	}
	missing := s.cache.Missing(i)
	if missing == nil || len(missing) == len(task.Unit.Sources) {
		return job, 0
	}
	job.Files, job.Index = maps.Clone(job.Files), slices.Clone(job.Index)
	task.Indexer.Divider.Narrow(&job, s.tree, task.Unit, missing)
	return job, len(missing)
}

func (s *scheduler) saveResult(ctx context.Context, i int, task Task, job runner.Job, result Result) {
	if s.cache == nil || result.Cause != "" || result.FetchFailed {
		return
	}
	if a, err := s.choices.describe(ctx, result.Runtime, i, task, job); err == nil {
		s.cache.Save(ctx, a)
	}
}
