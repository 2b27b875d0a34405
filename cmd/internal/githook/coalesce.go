package githook

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// settle is how long requests must pause before a run starts. A rebase makes one for each commit.
const settle = 300 * time.Millisecond

// Coalesce sees to it that a run starts after this call, and that no two overlap.
// If another process is at work with the same state folder, it leaves the
// request to that one and returns at once.
func Coalesce(ctx context.Context, state string, run func() error) error {
	request := filepath.Join(state, scriptName+".wanted")
	if err := os.WriteFile(request, nil, 0o666); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(state, scriptName+".lock"))
	var last error
	// The look comes after each unlock, or a request made just before it would be lost.
	for exists(request) {
		if held, err := lock.TryLock(); !held {
			return errors.Join(last, err)
		}
		wanted := false
		for os.Remove(request) == nil && ctx.Err() == nil {
			wanted = true
			time.Sleep(settle)
		}
		if wanted {
			last = run()
		}
		if err := errors.Join(lock.Unlock(), ctx.Err()); err != nil {
			return err
		}
	}
	return last
}
