package schedule

import (
	"fmt"

	"example.com/codegraph/internal/external/provision"
	"example.com/codegraph/internal/graph"
)

// readLock leaves only the locked images to choose from, unless the user named
// a runtime that has none.
func (c *chooser) readLock() (err error) {
	if len(c.order) == 0 || c.order[0] != Container {
		return nil
	}
	c.lock, err = provision.ReadLock(c.root)
	if c.lock != nil {
		c.order = []string{Container}
	}
	return err
}

// locks reports whether cg.lock pins an image for a toolchain.
func (c *chooser) locks(toolchain string) bool {
	return c.lock != nil && c.lock.Toolchains[toolchain].Image != ""
}

// image takes a nil engine for an image that is only described.
func (c *chooser) image(engine *provision.Engine, toolchain string) (*provision.Image, error) {
	if c.lock != nil {
		return c.lock.Image(engine, toolchain)
	}
	return provision.NewImage(engine, toolchain)
}

// checkLock fails a run in which a locked image could not be used.
func (c *chooser) checkLock(tasks []Task, results []Result) error {
	for i, result := range results {
		if c.lock != nil && tasks[i].Declared == nil && result.Cause == graph.NoToolchain {
			return lockError(result.Detail)
		}
	}
	return nil
}

type lockError string

func (e lockError) Error() string {
	return fmt.Sprintf("cannot run the image that %s pins: %s", provision.LockName, string(e))
}

func (lockError) Remedy() string {
	return "Check the container engine and its login to the registry, or index without the lock: --runtime host."
}
