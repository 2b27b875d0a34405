package schedule

import (
	"context"
	"fmt"
	"sync"

	"example.com/codegraph/internal/external/provision"
)

// engines finds the container engine of one run. It believes what an earlier run
// found until something goes wrong, and then asks the engine itself, once.
type engines struct {
	root string

	mu      sync.Mutex
	engine  *provision.Engine
	err     error
	earlier bool // engine is what an earlier run found
	doubted bool
	named   string
}

func (e *engines) get(ctx context.Context) (engine *provision.Engine, earlier bool, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.engine == nil && e.err == nil && !e.doubted {
		e.engine = provision.RecallEngine(e.root)
		e.earlier = e.engine != nil
	}
	if e.engine == nil && e.err == nil {
		e.engine, e.err = provision.FindEngine(ctx, e.root)
	}
	if e.engine != nil {
		e.named = e.engine.Name()
	}
	return e.engine, e.earlier, e.err
}

// doubt stops believing earlier runs.
func (e *engines) doubt() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.doubted = true
	if e.earlier {
		e.engine.Forget()
		e.engine, e.earlier = nil, false
	}
}

// inherit takes over from a run that has ended.
func (e *engines) inherit(last *engines) {
	e.engine, e.err, e.named, e.earlier = last.engine, last.err, last.named, last.engine != nil
}

// name returns the command of the last engine that was found.
func (e *engines) name() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.named
}

// usableImage describes an image, unless the engine cannot see the files or lately failed to build it. An earlier
// run's engine will do only if it has the image: one that has stopped would seem to lack it, and then to fail the build.
func (c *chooser) usableImage(ctx context.Context, describe func(*provision.Engine) (*provision.Image, error)) (image *provision.Image, earlier bool, err error) {
	engine, earlier, err := c.engines.get(ctx)
	if err != nil {
		return nil, false, err
	}
	fault := engine.MountFault()
	if fault != nil && c.auto() {
		return nil, false, fault
	}
	if image, err = describe(engine); err != nil {
		return nil, false, err
	}
	present := image.Present(ctx)
	if !present && c.lock == nil && provision.OnRequest(image.Name) {
		return nil, false, fmt.Errorf("its image is built only by `cg toolchain build %s`", image.Name)
	}
	if !present && c.auto() {
		if err := image.RecentFailure(); err != nil {
			return nil, false, err
		}
	}
	if earlier && (fault != nil || !present) {
		c.engines.doubt()
		return c.usableImage(ctx, describe)
	}
	return image, earlier, image.CheckMount(ctx)
}

// checkMount fails a run that may use only containers, if they cannot see the files.
func (c *chooser) checkMount(results []Result) error {
	for _, result := range results {
		if result.mount != nil && !c.auto() {
			return result.mount
		}
	}
	return nil
}
