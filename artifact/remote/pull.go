package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/external/git"
	"example.com/codegraph/internal/external/registry"
)

// PullOptions are the choices of a pull.
type PullOptions struct {
	Dir    string // the checkout; "" for the working folder
	Output string // the file to write; "" for Dir/.cg/graph.db.zst
	Digest string // if set, the only graph to accept
	Commit string // where the search for an ancestor starts; "" for HEAD
}

// Pull gets an artifact from a registry, a folder, a file or a URL. With no tag
// in ref, it takes that of the nearest ancestor commit that has one. If it
// fails, an earlier artifact stays as it was.
func Pull(ctx context.Context, ref string, opts PullOptions) (*Result, error) {
	ctx, cancel := context.WithCancel(ctx) // ends a download that is not read to its end
	defer cancel()
	dir, path, err := places(opts.Dir, opts.Output)
	if err != nil {
		return nil, err
	}
	if err := artifact.CheckReplaceable(path); err != nil {
		return nil, problem{fmt.Errorf("cannot write %s: %w", path, err), "Choose another place with -o, or remove what is there."}
	}
	pin := opts.Digest
	if pin != "" {
		pin = "sha256:" + strings.TrimPrefix(strings.ToLower(pin), "sha256:")
		if !registry.IsDigest(pin) {
			return nil, problem{fmt.Errorf("%q is not a digest", opts.Digest), "Give sha256: and the 64 digits that `cg index` and `cg push` print."}
		}
	}
	result := &Result{Path: path, Tags: []string{}, Warnings: []string{}}
	locate, err := locator(ref, dir, opts.Commit, result)
	if err != nil {
		return nil, err
	}
	if result.have(ctx, pin) {
		return result, nil
	}
	e, err := locate(ctx)
	if err != nil {
		return nil, err
	}
	result.Commit = e.commit
	if pin == "" && result.have(ctx, e.digest) {
		return result, nil
	}
	if err := result.download(ctx, e, cmp.Or(pin, e.digest), artifact.Receive); err != nil {
		return nil, result.withSource(err, pin != "")
	}
	return result, nil
}

func places(dir, file string) (absDir, absFile string, err error) {
	if absDir, err = filepath.Abs(dir); err != nil {
		return "", "", err
	}
	if stat, err := os.Stat(absDir); err != nil || !stat.IsDir() {
		return "", "", problem{fmt.Errorf("%s is not a folder", dir), "Give the repository's folder."}
	}
	absFile, err = filepath.Abs(cmp.Or(file, filepath.Join(absDir, artifact.Dir, artifact.Name)))
	return absDir, absFile, err
}

// locator reads ref, and returns the step that asks the other side for it.
func locator(ref, dir, rev string, result *Result) (func(context.Context) (*entry, error), error) {
	if isURL(ref) {
		e, shown, err := urlEntry(ref)
		result.Remote = shown
		return func(context.Context) (*entry, error) { return e, nil }, err
	}
	s, tag, err := openStore(ref)
	if err != nil {
		return nil, err
	}
	result.Remote = s.String()
	return func(ctx context.Context) (*entry, error) {
		if f, ok := s.(folder); ok && tag == "" && isFile(string(f)) {
			return fileEntry(string(f)), nil
		}
		if tag != "" {
			result.Tags = []string{tag}
			return s.find(ctx, tag)
		}
		r, err := revisionOf(ctx, dir, rev)
		if err != nil {
			return nil, err
		}
		e, err := nearest(ctx, s, dir, r, result)
		if err == nil && git.IsID(result.Tags[0]) {
			e.commit = result.Tags[0]
		}
		return e, err
	}, nil
}

// have reports whether the local artifact is sound and holds the graph with that digest.
func (r *Result) have(ctx context.Context, digest string) bool {
	if digest == "" {
		return false
	}
	database, info, err := artifact.Unpack(ctx, r.Path)
	r.Digest, r.Size = info.Digest, info.PackedSize
	r.Unchanged = err == nil && info.Digest == digest && database != r.Path // a plain database is not checked
	return r.Unchanged
}

// A receiver stores a download, as [artifact.Receive] does.
type receiver func(ctx context.Context, r io.Reader, path, digest string) (_ artifact.Info, stored bool, _ error)

func (r *Result) download(ctx context.Context, e *entry, digest string, receive receiver) error {
	body, err := e.open(ctx)
	if err != nil {
		return err
	}
	defer body.Close()
	info, stored, err := receive(ctx, body, r.Path, digest)
	r.Digest, r.Size, r.Unchanged = info.Digest, info.PackedSize, !stored
	return err
}

// withSource names the source in an error about its bytes.
func (r *Result) withSource(err error, pinned bool) error {
	named := fmt.Errorf("%s: %w", strings.Join(append([]string{r.Remote}, r.Tags...), ":"), err)
	switch {
	case pinned && errors.Is(err, artifact.ErrOtherGraph):
		return problem{named, "Name the tag that has this digest, or update --digest."}
	case errors.Is(err, artifact.ErrOtherGraph), errors.Is(err, artifact.ErrCorrupt), errors.Is(err, artifact.ErrTruncated):
		return problem{named, "Nothing was replaced. Check the address, or publish the artifact again."}
	case errors.Is(err, artifact.ErrTooNew):
		return named
	}
	return err
}
