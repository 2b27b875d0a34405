package precise

import (
	"context"
	"fmt"
)

// Foresee returns a function that says which runtime [Run] would try first for
// a toolchain, and why.
func Foresee(root, runtime string) (func(ctx context.Context, toolchain string) (name, why string), error) {
	choices, err := newChooser(root, runtime)
	return func(ctx context.Context, toolchain string) (string, string) {
		var refused refusals
		for _, name := range choices.order {
			candidate := choices.candidate(ctx, name, toolchain)
			if candidate.err != nil {
				refused = append(refused, fmt.Errorf("no %s: %w", name, candidate.err))
				continue
			}
			state := "ready"
			if !candidate.ready {
				state = "set up on first use"
			}
			if why := choices.why(name, refused); why != "" {
				state += "; " + why
			}
			return name, state
		}
		return None, refused.summary()
	}, err
}
