package precise

import (
	"fmt"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/provision"
)

// readLock leaves only the locked images to choose from, unless the user named
// a runtime that has none.
func (c *chooser) readLock() (err error) {
	if len(c.order) == 0 || c.order[0] != Container {
		return nil
	}
	if c.lock, err = provision.ReadLock(c.root); c.lock != nil {
		c.order = []string{Container}
	}
	return err
}

func (c *chooser) image(toolchain string) (*provision.Image, error) {
	if c.lock != nil {
		return c.lock.Image(c.engine, toolchain)
	}
	return c.engine.Image(toolchain)
}

// lockedIdentity needs no engine, so a machine without one can use what others cached.
func (c *chooser) lockedIdentity(toolchain string) (Identity, error) {
	image, err := c.lock.Image(nil, toolchain)
	if err != nil {
		return Identity{}, err
	}
	return Identity{Runtime: Container, Version: image.Version, Pins: image.Pins + "@" + image.Digest}, nil
}

// checkLock fails a run in which a locked image could not be used.
func (c *chooser) checkLock(results []Result) error {
	for _, result := range results {
		if c.lock != nil && result.Cause == graph.NoToolchain {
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
