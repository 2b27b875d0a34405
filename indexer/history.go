package indexer

import (
	"context"
	"fmt"

	"example.com/codegraph/internal/external/git"
)

// historyLimit is how many commits back a run looks.
const historyLimit = 2000

// readHistory returns the files that each recent commit changed, if the run wants them.
func (r *run) readHistory(ctx context.Context) ([][]string, error) {
	if !r.History {
		return nil, nil
	}
	commits, shallow, err := git.Dir(r.root).Changes(ctx, historyLimit)
	if err != nil {
		return nil, remedied{fmt.Errorf("--history needs git and a repository with a commit: %w", err), "Index a clone, or leave --history out."}
	}
	if shallow && len(commits) < historyLimit {
		r.emit(Warning{
			Cause:   "shallow-clone",
			Message: fmt.Sprintf("this clone is shallow, so churn and co-change rest on few commits (%d)", len(commits)),
			Remedy:  "run `git fetch --unshallow`, or clone with full history",
		})
	}
	return commits, nil
}
