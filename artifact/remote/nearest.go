package remote

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/external/git"
	"example.com/codegraph/internal/external/registry"
)

const (
	// The nearest commits are asked for all at once. That is one round trip, where
	// the list of a repository's tags can take many.
	probed = 4
	// searched is how far back the list of tags is then matched.
	searched = 10000
)

// nearest finds the artifact that suits the checkout in dir, and notes the choice in result.
func nearest(ctx context.Context, s store, dir string, r revision, result *Result) (*entry, error) {
	entries, errs := make([]*entry, len(r.history)), make([]error, len(r.history))
	var probes sync.WaitGroup
	for i, commit := range r.history {
		probes.Go(func() { entries[i], errs[i] = s.find(ctx, commit.ID) })
	}
	probes.Wait()
	for i, err := range errs {
		if !errors.Is(err, registry.ErrNotFound) {
			result.Tags, result.Behind = []string{r.history[i].ID}, i
			return entries[i], err
		}
	}

	tags, err := s.tags(ctx)
	if err != nil {
		return nil, err
	}
	has := make(map[string]bool, len(tags))
	for _, tag := range tags {
		has[tag] = true
	}
	commits, incomplete := r.ancestors(ctx, dir)
	if i := slices.IndexFunc(commits, func(id string) bool { return has[id] }); i >= 0 {
		result.Tags, result.Behind = commits[i:i+1], i
		return s.find(ctx, commits[i])
	}

	// These two claim no commit. The second is a folder with one artifact in it.
	guesses := []string{latest, strings.TrimSuffix(artifact.Name, suffix)}
	if incomplete != nil {
		guesses = append(r.likelyBranches(ctx, dir), guesses...)
	}
	for _, tag := range guesses {
		if !has[tag] {
			continue
		}
		if r.commit != "" {
			why := "no ancestor has an artifact"
			if incomplete != nil {
				why = "not every ancestor is known (" + incomplete.Error() + ")"
			}
			result.Warnings = append(result.Warnings, fmt.Sprintf("took the tag %s, since %s", tag, why))
		}
		result.Tags = []string{tag}
		return s.find(ctx, tag)
	}
	return nil, noneFor(s, r, tags, incomplete)
}

// ancestors returns the commit and those before it, and why there may be more.
func (r revision) ancestors(ctx context.Context, dir string) (ids []string, incomplete error) {
	history, err := r.history, r.noHistory
	if len(history) == probed {
		history, err = git.Dir(dir).History(ctx, r.commit, searched)
	}
	if err != nil {
		return []string{r.commit}, err
	}
	for _, commit := range history {
		ids = append(ids, commit.ID)
	}
	if len(ids) == searched {
		return ids, fmt.Errorf("only %d were tried", searched)
	}
	beyond, err := git.Dir(dir).CutOff(ctx, history)
	if len(beyond) > 0 {
		err = errors.New("the clone is shallow")
	}
	return append(ids, beyond...), err
}

// likelyBranches returns the tags of this branch, the one that it is to be merged into, and the default one.
func (r revision) likelyBranches(ctx context.Context, dir string) (tags []string) {
	branches := []string{r.branch, os.Getenv("GITHUB_BASE_REF"), os.Getenv("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"), os.Getenv("CI_DEFAULT_BRANCH")}
	if r.noHistory == nil {
		branches = append(branches, git.Dir(dir).Branch(ctx, "refs/remotes/origin/HEAD"))
	}
	for _, branch := range append(branches, "main", "master") {
		if branch != "" {
			tags = append(tags, branchTag(branch))
		}
	}
	return tags
}

func noneFor(s store, r revision, tags []string, incomplete error) error {
	if len(tags) == 0 {
		return problem{fmt.Errorf("%s holds no artifact", s), "Check the name, or publish one there with `cg push`."}
	}
	err := fmt.Errorf("%s has no artifact of commit %.12s or an ancestor", s, r.commit)
	if r.commit == "" {
		err = fmt.Errorf("cannot tell which artifact of %s to take", s)
	}
	if incomplete != nil {
		err = fmt.Errorf("%w: %w", err, incomplete)
	}
	return problem{err, fmt.Sprintf("Name a tag, as in %s:%s, or build the artifact with `cg index`.", s, exampleTag(tags))}
}

func exampleTag(tags []string) string {
	example := tags[max(slices.IndexFunc(tags, func(tag string) bool { return !git.IsID(tag) }), 0)]
	if !registry.IsTag(example) {
		return "TAG"
	}
	return example
}
