// Package remote publishes artifacts to an OCI registry or a folder, and gets
// them from either or from an HTTPS URL. docs/ci.md describes the
// references, tags and annotations.
//
// It never prints, and runs nothing but git's plumbing and Docker's credential helpers.
package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"example.com/codegraph/internal/external/registry"
)

// A Result describes a push or a pull.
type Result struct {
	Digest string   `json:"digest"` // of the graph
	Size   int64    `json:"size"`   // of the file
	Path   string   `json:"path"`   // of the local artifact
	Remote string   `json:"remote"` // without tag or credentials
	Tags   []string `json:"tags"`   // those pushed, or the one pulled
	Commit string   `json:"commit,omitempty"`

	// For a pull: whether the graph was here already, and by how many commits the
	// checkout is ahead of Commit, if that was chosen as an ancestor.
	Unchanged bool `json:"unchanged"`
	Behind    int  `json:"behind,omitempty"`

	Warnings []string `json:"warnings"`
}

// A store keeps artifacts by tag.
type store interface {
	fmt.Stringer
	tags(context.Context) ([]string, error)
	// find fails with [registry.ErrNotFound] for an unknown tag.
	find(ctx context.Context, tag string) (*entry, error)
	put(ctx context.Context, p parcel, tags []string) error
}

// An entry is an artifact that can be downloaded.
type entry struct {
	digest, commit string // as far as the store says
	open           func(context.Context) (io.ReadCloser, error)
}

// A parcel is an artifact to publish.
type parcel struct {
	content *io.SectionReader
	digest  string
	revision
}

// A problem is an error that can tell the user what to do about it.
type problem struct {
	error
	remedy string
}

func (p problem) Remedy() string { return p.remedy }
func (p problem) Unwrap() error  { return p.error }

// openStore reads a reference to a registry or a folder, and returns its tag too.
func openStore(ref string) (store, string, error) {
	const forms = "Give oci://HOST/NAME for a registry, or a path such as ./graphs for a folder."
	scheme, rest, hasScheme := strings.Cut(ref, "://")
	mayBeHost, isHost := registry.StartsWithHost(ref)
	switch {
	case ref == "":
		return nil, "", problem{errors.New("the reference is empty"), forms}
	case hasScheme && scheme == "oci", isHost:
		repo, tag, err := registry.Open(ref)
		return ociStore{repo}, tag, err
	case mayBeHost:
		return nil, "", problem{fmt.Errorf("%s could be a registry or a folder", ref), forms}
	case hasScheme && scheme == "file":
		ref = rest
	case hasScheme:
		return nil, "", problem{fmt.Errorf("%s:// is neither a registry nor a folder", scheme), forms}
	}
	// A colon after one letter follows a drive.
	if i := strings.LastIndexByte(ref, ':'); i > 1 && registry.IsTag(ref[i+1:]) && !exists(ref) {
		return folder(ref[:i]), ref[i+1:], nil
	}
	return folder(ref), "", nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
