// Package registry keeps files in an OCI registry, each as an artifact of one
// layer under a tag.
//
// It uses the credentials of `docker login`, or else of `podman login`. It
// speaks plain HTTP only to loopback, gives up on a server that stalls, checks
// every byte against its digest, and never puts a credential in an error.
package registry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"

	"example.com/codegraph/internal/external/provision"
)

// Scheme starts a reference to a registry, where a folder could stand too.
const Scheme = "oci://"

// A Repo is one repository of a registry. It is safe for concurrent use.
type Repo struct {
	name   name.Repository
	puller *remote.Puller
	pusher *remote.Pusher
	login  *login

	listing  sync.Once
	listable bool
}

// Open reads [oci://]HOST/NAME[:TAG|@DIGEST], and returns the repository and the
// tag or digest, if there is one. It makes no connection.
func Open(ref string) (_ *Repo, tag string, err error) {
	const form = "Write it as oci://HOST/NAME or oci://HOST/NAME:TAG, with NAME in lower case."
	host, path, _ := strings.Cut(strings.TrimPrefix(ref, Scheme), "/")
	path, digest, pinned := strings.Cut(path, "@")
	if strings.Contains(host, "@") || pinned && !IsDigest(digest) {
		// The reference is not repeated, for the password that it may hold.
		return nil, "", &Error{"a registry reference has an @ only before sha256:DIGEST", "Leave credentials out of it, and log in with `docker login`.", nil}
	}
	path, tag, tagged := strings.Cut(strings.TrimRight(path, "/"), ":")
	var options []name.Option
	if provision.IsLoopback(host) {
		options = append(options, name.Insecure)
	}
	server, err := name.NewRegistry(host, options...)
	if err != nil || host == "" || !isName(path) || tagged && !IsTag(tag) {
		return nil, "", &Error{fmt.Sprintf("%q is not a reference to a registry", ref), form, nil}
	}
	if pinned {
		tag = digest
	}
	transport, err := NewTransport()
	if err != nil {
		return nil, "", err
	}
	r := &Repo{name: server.Repo(path), login: new(login)}
	settings := []remote.Option{
		remote.WithTransport(transport), remote.WithAuthFromKeychain(r.login), remote.WithUserAgent("cg"),
		remote.WithRetryBackoff(remote.Backoff{Duration: 200 * time.Millisecond, Factor: 3, Jitter: 0.1, Steps: 3}),
	}
	r.puller, err = remote.NewPuller(settings...)
	if err == nil {
		r.pusher, err = remote.NewPusher(append(settings, remote.WithTransport(writeAnyway{transport}))...)
	}
	return r, tag, err
}

// WithoutLogin keeps the user's credentials unread, and so unsent. It must precede any request.
// The remedy is for a registry that then refuses.
func (r *Repo) WithoutLogin(remedy string) {
	r.login.once.Do(func() { r.login.auth, r.login.withheld = authn.Anonymous, remedy })
}

// String returns HOST/NAME.
func (r *Repo) String() string { return r.name.Name() }

// Tags lists the tags. A repository that does not exist yet has none.
func (r *Repo) Tags(ctx context.Context) ([]string, error) {
	tags, err := r.puller.List(ctx, r.name)
	err = r.explain(ctx, "list the tags of "+r.String(), err)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return tags, err
}

// Has reports whether a tag or digest exists.
func (r *Repo) Has(ctx context.Context, tag string) (bool, error) {
	_, err := r.Digest(ctx, tag)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// Taken is [Repo.Has] for one who means to push. Quay denies a repository until
// its first write, so after a denial it writes an empty object, and asks again.
func (r *Repo) Taken(ctx context.Context, tag string) (bool, error) {
	has, err := r.Has(ctx, tag)
	if !errors.Is(err, ErrDenied) {
		return has, err
	}
	if err := r.pusher.Upload(ctx, r.name, static.NewLayer([]byte("{}"), "")); err != nil {
		return false, r.explain(ctx, "push to "+r.String(), err)
	}
	return r.Has(ctx, tag)
}

// Digest returns the digest of the manifest under a tag, be it an image's.
func (r *Repo) Digest(ctx context.Context, tag string) (string, error) {
	found, err := r.puller.Head(ctx, r.reference(tag))
	if err != nil {
		return "", r.explainLookUp(ctx, "find "+r.reference(tag).Name(), err)
	}
	return found.Digest.String(), nil
}

func (r *Repo) reference(tag string) name.Reference {
	if IsDigest(tag) {
		return r.name.Digest(tag)
	}
	return r.name.Tag(tag)
}

const (
	lower = "abcdefghijklmnopqrstuvwxyz0123456789"
	upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// IsTag reports whether the distribution specification allows s as a tag.
func IsTag(s string) bool {
	return s != "" && len(s) <= 128 && s[0] != '.' && s[0] != '-' && strings.Trim(s, lower+upper+"_.-") == ""
}

func isName(s string) bool {
	for part := range strings.SplitSeq(s, "/") {
		if part == "" || strings.Trim(part, "_.-") != part || strings.Trim(part, lower+"_.-") != "" {
			return false
		}
	}
	return true
}

// IsDigest reports whether s is "sha256:" and 64 digits.
func IsDigest(s string) bool {
	sum, ok := strings.CutPrefix(s, "sha256:")
	return ok && len(sum) == 64 && strings.Trim(sum, "0123456789abcdef") == ""
}

// A login reads the user's credentials once, and remembers whether there were any.
type login struct {
	once      sync.Once
	auth      authn.Authenticator
	err       error
	anonymous bool
	withheld  string // what to do about it, if they were not read
}

// Resolve implements [authn.Keychain].
func (l *login) Resolve(server authn.Resource) (authn.Authenticator, error) {
	l.once.Do(func() {
		defer hidePlantedHelpers()()
		l.auth, l.err = authn.DefaultKeychain.Resolve(server)
		l.anonymous = l.auth == authn.Anonymous
		if l.err != nil {
			// The cause is dropped: it may quote the file, or what a helper printed.
			l.err = &Error{
				"Docker's configuration or its credential helper gave no usable answer",
				"Check config.json in $DOCKER_CONFIG or ~/.docker, and that `docker login " + server.RegistryStr() + "` works.", nil,
			}
		}
	})
	return l.auth, l.err
}

// hidePlantedHelpers narrows PATH, where Docker's library looks, if the project has a credential helper on it.
func hidePlantedHelpers() (restore func()) {
	whole, trusted := os.Getenv("PATH"), provision.UserPath("")
	for _, dir := range filepath.SplitList(whole) {
		if slices.Contains(trusted, dir) {
			continue
		}
		if planted, _ := fs.Glob(os.DirFS(cmp.Or(dir, ".")), "docker-credential-*"); planted != nil {
			_ = os.Setenv("PATH", strings.Join(trusted, string(os.PathListSeparator))) // the name is valid
			return func() { _ = os.Setenv("PATH", whole) }
		}
	}
	return func() {}
}
