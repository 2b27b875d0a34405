package statcache

import (
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/codegraph/internal/checkout/fswatch"
)

// A Drift is the part of a state that no longer holds.
type Drift struct {
	Listing bool
	Files   []int // places in [State.Files], in no order
}

// A Check compares every stamp of a state with the disk, in the background. No
// folder is read, since adding, removing or renaming an entry changes the folder's
// own stamp.
type Check struct {
	root    string
	state   State
	loaded  chan struct{}
	taken   atomic.Int64 // how many of the guards, and then the files, have a worker
	workers sync.WaitGroup
	mu      sync.Mutex
	drift   Drift
}

// Start checks the state that was saved for a folder, which is empty if there is none.
func Start(root string) *Check {
	if c := early.Swap(nil); c != nil {
		if <-c.loaded; c.root == root {
			return c
		}
	}
	return start(func() (string, State) { return root, load(root) })
}

// early is the check that the first [Start] takes over, if it is of the same folder.
var early atomic.Pointer[Check]

// Anticipate starts the check that a process is about to ask for: that of the
// nearest folder from dir upward that has a saved state. A wrong guess costs only time.
func Anticipate(dir string) {
	early.Store(start(func() (string, State) {
		for root, _ := filepath.Abs(dir); ; root = filepath.Dir(root) {
			if s := load(root); s.Holds || root == filepath.Dir(root) {
				return root, s
			}
		}
	}))
}

// Recheck checks a state that is at hand.
func Recheck(root string, s State) *Drift {
	_, drift := start(func() (string, State) { return root, s }).Wait()
	return drift
}

func start(find func() (string, State)) *Check {
	c := &Check{loaded: make(chan struct{})}
	c.workers.Go(func() {
		c.root, c.state = find()
		c.drift.Listing = len(c.state.Guards) == 0
		close(c.loaded)
		// One core is the caller's, which joins in when it has nothing else to do.
		const worthAThread, most = 512, 8
		for range min(runtime.GOMAXPROCS(0), len(c.state.Files)/worthAThread, most) - 2 {
			c.workers.Go(c.work)
		}
		c.work()
	})
	return c
}

// Wait helps to finish the check, and returns its result.
func (c *Check) Wait() (State, *Drift) {
	<-c.loaded
	c.work()
	c.workers.Wait()
	return c.state, &c.drift
}

func (c *Check) work() {
	const share = 16
	dir := fswatch.Open(c.root)
	defer dir.Close()
	guards, all := len(c.state.Guards), len(c.state.Guards)+len(c.state.Files)
	for {
		from := int(c.taken.Add(share)) - share
		if from >= all {
			return
		}
		for i := from; i < min(from+share, all); i++ {
			if i < guards && c.state.Guards[i].Moved(dir) || i >= guards && c.state.Files[i-guards].Moved(dir) {
				c.note(i - guards)
			}
		}
	}
}

// Moved reports whether the path in a folder has another stamp now.
func (e *Entry) Moved(dir fswatch.Folder) bool {
	now, _ := dir.Stamp(e.Path)
	return now != e.Stamp
}

// note records the place of a file that moved; one below zero is a guard.
func (c *Check) note(file int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if file < 0 {
		c.drift.Listing = true
	} else {
		c.drift.Files = append(c.drift.Files, file)
	}
}
