package remote

import (
	"context"
	"io"
	"maps"
	"time"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/external/git"
	"example.com/codegraph/internal/external/registry"
)

const (
	mediaType = "application/vnd.cg.graph.v1+zstd"

	digestKey = "cg.graph.digest"
	branchKey = "cg.graph.branch"
	commitKey = "org.opencontainers.image.revision"
	timeKey   = "org.opencontainers.image.created"
)

type ociStore struct{ repo *registry.Repo }

func (s ociStore) String() string { return registry.Scheme + s.repo.String() }

func (s ociStore) tags(ctx context.Context) ([]string, error) { return s.repo.Tags(ctx) }

func (s ociStore) find(ctx context.Context, tag string) (*entry, error) {
	a, err := s.repo.Find(ctx, tag, mediaType)
	if err != nil {
		return nil, err
	}
	e := &entry{open: func(ctx context.Context) (io.ReadCloser, error) {
		r, w := io.Pipe()
		go func() { w.CloseWithError(s.repo.Download(ctx, a, w)) }()
		return r, nil
	}}
	if digest := a.Annotations[digestKey]; registry.IsDigest(digest) {
		e.digest = digest
	}
	if commit := a.Annotations[commitKey]; git.IsID(commit) {
		e.commit = commit
	}
	return e, nil
}

func (s ociStore) put(ctx context.Context, p parcel, tags []string) error {
	// The commit's time, where there is one, makes a repeated push change nothing.
	created := time.Now()
	if p.time != 0 {
		created = time.Unix(p.time, 0)
	}
	annotations := map[string]string{
		digestKey: p.digest, commitKey: p.commit, branchKey: p.branch, timeKey: created.UTC().Format(time.RFC3339),
	}
	maps.DeleteFunc(annotations, func(_, value string) bool { return value == "" })
	return s.repo.Put(ctx, registry.Upload{Type: mediaType, Title: artifact.Name, Annotations: annotations, Content: p.content}, tags...)
}
