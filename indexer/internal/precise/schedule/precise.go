// Package schedule runs the indexers of many units at once, each under the best
// runtime that works, within the machine's cores and memory. A unit that fails
// is a result and not an error. The package never reads an index itself.
package schedule

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/external/provision"
	"example.com/codegraph/internal/graph"
)

// The runtimes, as users name them.
const (
	Auto      = "auto"
	Container = "container"
	Host      = "host"
	None      = "none"
	Imported  = "imported" // nothing runs: the index was made elsewhere
)

// DefaultTimeout bounds a step when the options do not.
const DefaultTimeout = 30 * time.Minute

// A Task is one unit to index.
type Task struct {
	Unit     *unit.Unit
	Indexer  *unit.Indexer // nil if the language has none
	Settings unit.Settings
	Timeout  time.Duration // overrides that of the options

	Declared *config.Indexer // if the repository brings its own, which stands in for Indexer
	Imported bool            // the caller has its index already
}

// Options apply to all tasks. The zero value is ready to use.
type Options struct {
	Runtime string        // Auto if empty
	Timeout time.Duration // for each of a unit's two steps, fetch and index
	Workers int           // units at once; 0 for the number of cores
	Memory  int64         // bytes to share among them; 0 for what is available

	Credentials runner.Credentials // for fetch steps
	Cache       Cache              // may be nil
	Warm        *Warm              // if set, it keeps what the next run can use
	Afresh      bool               // no fetch step is skipped, and no kept indexer is used
	Private     bool               // no source is left in the cache
}

// A Result says how a task ended.
type Result struct {
	Runtime     string      // Container, Host or None
	Why         string      // one line on how Auto came to that runtime
	Version     string      // of the language toolchain
	Cause       graph.Cause // "" if the index was read
	Detail      string      // what went wrong, with the end of the log; not for the artifact
	FetchFailed bool        // Detail says why, unless something worse followed
	Lacking     string      // why the indexer could not run, if its fallback did
	Cached      bool        // nothing ran
	Reindexed   int         // the sources that the indexer ran on, if not all
	Elapsed     time.Duration

	mount *provision.MountError // if that is why no container ran
}

// A Phase is what a task is doing.
type Phase string

// The phases, in order. A task may skip any but Done.
const (
	Provisioning Phase = "provisioning" // installing the indexer, or building its image
	Fetching     Phase = "fetching"
	Indexing     Phase = "indexing"
	Done         Phase = "done"
)

// An Event reports that a task entered a phase.
type Event struct {
	Task    int // its place in the list
	Phase   Phase
	Runtime string
	Result  Result // if Done
}

// Run indexes the tasks and returns their results in the same order.
//
// It calls read with each index while that file exists; base is the folder that
// the index's paths start from. An error from read makes the result BadIndex.
// Calls of read for different tasks may overlap; calls of emit do not. Run fails
// only on bad options, a locked image that cannot run, an engine that was asked for
// and cannot see the files, or when ctx ends, and leaves nothing running but what [Options.Warm] holds.
func Run(ctx context.Context, tree *repo.Tree, tasks []Task, opts Options,
	emit func(Event), read func(task int, scipPath, base string) error,
) ([]Result, error) {
	choices, err := opts.Warm.chooser(tree.Root, opts.Runtime)
	if err != nil {
		return nil, err
	}
	memory := cmp.Or(opts.Memory, provision.AvailableMemory())
	s := &scheduler{
		tree: tree, choices: choices, emit: emit, read: read, credentials: opts.Credentials, cache: opts.Cache,
		warm: opts.Warm, afresh: opts.Afresh, private: opts.Private,
		timeout: cmp.Or(opts.Timeout, DefaultTimeout),
		share:   max(1, memory/int64(cmp.Or(opts.Workers, runtime.GOMAXPROCS(0)))),
		total:   memory, memory: semaphore.NewWeighted(memory),
	}
	results := make([]Result, len(tasks))
	var wg sync.WaitGroup
	for i, task := range tasks {
		wg.Go(func() {
			results[i] = s.run(ctx, i, task)
			if ctx.Err() == nil {
				s.report(Event{Task: i, Phase: Done, Runtime: results[i].Runtime, Result: results[i]})
			}
		})
	}
	wg.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	opts.Warm.keepChooser(choices)
	return results, cmp.Or(choices.checkMount(results), choices.checkLock(tasks, results))
}
