package provision

import "context"

// BuildFolder is for the tests that need testenv, which imports this package.
func (e *Engine) BuildFolder(ctx context.Context, dir, tag string) error {
	return e.build(ctx, dir, tag, chosenBase(""))
}
