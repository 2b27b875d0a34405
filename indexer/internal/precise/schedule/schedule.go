package schedule

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/external/provision"
	"example.com/codegraph/internal/graph"
)

type scheduler struct {
	tree    *repo.Tree
	choices *chooser
	timeout time.Duration
	read    func(int, string, string) error

	credentials runner.Credentials
	cache       Cache
	warm        *Warm
	afresh      bool
	private     bool

	// A task takes at least one worker's share of the memory, so that one
	// semaphore bounds both the count of tasks and their size. With 8 GB and four
	// workers, a share is 2 GB: four small tasks run at once, one that needs 5 GB
	// runs beside one small one, and one that needs 12 GB runs alone.
	memory       *semaphore.Weighted
	share, total int64

	mu   sync.Mutex
	emit func(Event)
}

func (s *scheduler) report(e Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.emit != nil {
		s.emit(e)
	}
}

// run tries the task under each runtime until one can run it.
func (s *scheduler) run(ctx context.Context, i int, task Task) Result {
	switch {
	case task.Imported:
		return Result{Runtime: Imported}
	case task.Unit.Skip != "":
		return Result{Runtime: None, Cause: task.Unit.Skip}
	case task.Indexer == nil:
		return Result{Runtime: None, Cause: graph.NoIndexer}
	case len(s.choices.order) == 0:
		return Result{Runtime: None, Cause: graph.RuntimeNone}
	case task.Declared != nil:
		return s.runDeclared(ctx, i, task)
	}
	job, err := task.Indexer.Plan(s.tree, task.Unit, task.Settings)
	if err != nil {
		return Result{Runtime: None, Cause: graph.IndexerFailed, Detail: err.Error()}
	}
	var refused refusals
	for _, name := range s.choices.order {
		// Only Auto has to know whether a runtime works before it takes that one's result.
		if !s.choices.auto() || s.choices.candidate(ctx, name, task.Indexer.Toolchain).err == nil {
			if result, ok := s.cachedResult(ctx, name, i, task, job); ok {
				result.Why = s.choices.why(name, refused)
				return result
			}
		}
		enter := func(phase Phase) { s.report(Event{Task: i, Phase: phase, Runtime: name}) }
		result, err := s.runUnder(ctx, name, i, task, job, enter)
		if err == nil {
			result.Runtime, result.Why = name, s.choices.why(name, refused)
			s.saveResult(ctx, i, task, job, result)
			return result
		}
		if errors.Is(err, provision.ErrFellBack) { // to another version, with other results in the cache
			result = s.run(ctx, i, task)
			result.Why = append(refused, err).summary()
			return result
		}
		refused = append(refused, fmt.Errorf("no %s: %w", name, err))
	}
	if s.choices.auto() {
		if result, ok := s.cachedResult(ctx, Container, i, task, job); ok {
			result.Why = "nothing can run here, and the cache has a container's result"
			return result
		}
	}
	result := unavailable(errors.Join(refused...))
	if task.Indexer.Optional != "" && !s.choices.locks(task.Indexer.Toolchain) {
		result = Result{Runtime: None, Cause: task.Indexer.Optional}
	}
	result.Why = refused.summary()
	return s.fallBack(ctx, i, task, result)
}

// fallBack indexes what it can of a task whose toolchain is unavailable. A lock allows no such result.
func (s *scheduler) fallBack(ctx context.Context, i int, task Task, refusal Result) Result {
	other := task.Indexer.Fallback
	if other == nil || s.choices.lock != nil || !slices.ContainsFunc(unit.Without(task.Unit.Sources, task.Unit.Excluded), other.Reads) {
		return refusal
	}
	task.Indexer = other.Indexer
	result := s.run(ctx, i, task)
	if result.Cause == "" {
		result.Lacking = refusal.Detail
	}
	return result
}

// unavailable is the result of a task that no runtime could run.
func unavailable(err error) Result {
	result := Result{Runtime: None, Cause: graph.NoToolchain, Detail: err.Error()}
	if result.mount, _ = errors.AsType[*provision.MountError](err); result.mount != nil {
		result.Detail += "\n" + result.mount.Remedy()
	}
	return result
}

func (s *scheduler) runUnder(ctx context.Context, name string, i int, task Task, job runner.Job, enter func(Phase)) (Result, error) {
	c := s.choices.candidate(ctx, name, task.Indexer.Toolchain)
	if err := c.prepare(ctx, func() { enter(Provisioning) }); err != nil {
		if errors.Is(err, provision.ErrFellBack) {
			s.choices.forget(name, task.Indexer.Toolchain, c)
		}
		return Result{}, err
	}
	a := &attempt{scheduler: s, Task: task, number: i, runtime: c.runtime, runtimeName: name, whole: job, enter: enter}
	narrow, count := s.narrowed(i, task, job)
	result, err := a.run(ctx, narrow)
	if c.earlier && ctx.Err() == nil {
		// The engine may have stopped since, lost the image or its sight of the files, or now map another user.
		gone := errors.Is(err, runner.ErrUnavailable)
		if gone || name == Container && result.Cause != "" {
			s.choices.forget(name, task.Indexer.Toolchain, c)
			if gone || !s.choices.candidate(ctx, name, task.Indexer.Toolchain).confirms(c) {
				return s.runUnder(ctx, name, i, task, job, enter)
			}
		}
	}
	result.Version, result.Reindexed = c.runtime.Version(), count
	return result, err
}

var errTimedOut = errors.New("stopped")

func within(ctx context.Context, limit time.Duration, step func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := step(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%w after %v", errTimedOut, limit)
	}
	return err
}
