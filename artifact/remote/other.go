package remote

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/checkout/others"
	"example.com/codegraph/internal/external/git"
	"example.com/codegraph/internal/external/registry"
)

// PullOther gets another repository's artifact from a registry into the file at path. With no tag in ref,
// it takes the default branch's. The user's credentials are read and sent only with login. If it fails, an earlier copy stays.
func PullOther(ctx context.Context, ref, path string, login bool) (*Result, error) {
	ctx, cancel := context.WithCancel(ctx) // ends a download that is not read to its end
	defer cancel()
	repo, tag, err := registry.Open(ref)
	if err != nil {
		return nil, err
	}
	if !login {
		repo.WithoutLogin("No login was sent, since only the repository's list names it. Run `cg pull --trust`, or name it with --with.")
	}
	s := ociStore{repo}
	e, tag, err := findOther(ctx, s, tag)
	if err != nil {
		return nil, err
	}
	r := &Result{Path: path, Remote: s.String(), Tags: []string{tag}, Commit: e.commit, Warnings: []string{}}
	if have := artifact.UnpackOthers(ctx, path)[0]; have.Err == nil && have.Digest == e.digest {
		r.Digest, r.Size, r.Unchanged = have.Digest, have.PackedSize, true
		return r, nil
	}
	if err := r.download(ctx, e, e.digest, artifact.ReceiveOther); err != nil {
		return nil, r.withSource(err, false)
	}
	return r, nil
}

// findOther chooses a tag if none is given. The commits of this checkout say nothing about another repository's.
func findOther(ctx context.Context, s store, tag string) (*entry, string, error) {
	if tag != "" {
		e, err := s.find(ctx, tag)
		return e, tag, err
	}
	for _, tag := range others.DefaultTags {
		if e, err := s.find(ctx, tag); !errors.Is(err, registry.ErrNotFound) {
			return e, tag, err
		}
	}
	tags, err := s.tags(ctx)
	if err != nil {
		return nil, "", err
	}
	if branches := slices.DeleteFunc(slices.Clone(tags), git.IsID); len(branches) > 0 {
		tags = branches
	}
	if len(tags) == 0 {
		return nil, "", noneFor(s, revision{}, nil, nil)
	}
	if len(tags) > 1 || !registry.IsTag(tags[0]) {
		return nil, "", problem{fmt.Errorf("%s has no tag main, master or latest", s), fmt.Sprintf("Name a tag, as in %s:%s.", s, exampleTag(tags))}
	}
	return findOther(ctx, s, tags[0])
}
