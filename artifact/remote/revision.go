package remote

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"strings"

	"example.com/codegraph/internal/checkout/gitdir"
	"example.com/codegraph/internal/external/git"
	"example.com/codegraph/internal/external/registry"
)

// latest is the tag of what is pushed from outside a checkout.
const latest = "latest"

// A revision is what a folder has checked out. Any part may be unknown.
type revision struct {
	commit, branch string
	time           int64
	history        []git.Commit // the commit and its nearest ancestors
	noHistory      error        // why git could not list them
}

// revisionOf looks at the absolute dir. With a rev it describes that commit, and no branch.
func revisionOf(ctx context.Context, dir, rev string) (r revision, _ error) {
	top, inCheckout := gitdir.Top(dir)
	if inCheckout {
		r.history, r.noHistory = git.Dir(dir).History(ctx, cmp.Or(rev, "HEAD"), probed)
	} else {
		r.noHistory = fmt.Errorf("%s is not in a git checkout", dir)
	}
	if r.noHistory == nil {
		r.commit, r.time = r.history[0].ID, r.history[0].Time
	}
	if rev != "" {
		r.commit = cmp.Or(r.commit, rev)
		if !git.IsID(r.commit) {
			return r, problem{fmt.Errorf("cannot find the commit %q: %w", rev, r.noHistory), "Give its full id."}
		}
		return r, nil
	}

	if inCheckout {
		commit, branch := gitdir.Head(top)
		r.branch = branch
		if git.IsID(commit) {
			r.commit = cmp.Or(r.commit, commit)
		} else if r.noHistory == nil {
			r.branch = git.Dir(dir).Branch(ctx, "HEAD")
		}
	}
	// A job may check out something else than it was started for.
	if commit, branch := ciRevision(); git.IsID(commit) && (commit == r.commit || !inCheckout) {
		r.commit, r.branch = commit, cmp.Or(r.branch, branch)
	}
	return r, ctx.Err()
}

// ciRevision gives no branch for a pull request: a fork may call its own "main".
func ciRevision() (commit, branch string) {
	if commit := os.Getenv("GITHUB_SHA"); commit != "" {
		if branch, ok := strings.CutPrefix(os.Getenv("GITHUB_REF"), "refs/heads/"); ok {
			return commit, branch
		}
		return commit, ""
	}
	return os.Getenv("CI_COMMIT_SHA"), os.Getenv("CI_COMMIT_BRANCH")
}

// branchTag returns the name itself if it is a tag that no commit can have. Else
// it spells what it can, and adds a hash that keeps a/b apart from a+b.
func branchTag(branch string) string {
	if registry.IsTag(branch) && !git.IsID(branch) {
		return branch
	}
	spelled := strings.TrimLeft(strings.Map(func(r rune) rune {
		if registry.IsTag("_" + string(r)) {
			return r
		}
		return '-'
	}, branch), ".-")
	sum := sha256.Sum256([]byte(branch))
	return fmt.Sprintf("%s-%x", cmp.Or(spelled[:min(len(spelled), 100)], "branch"), sum[:4])
}
