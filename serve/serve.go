// Package serve answers questions from an artifact, by [Server.Call] or over
// the Model Context Protocol. The tools and their arguments are those of
// "cg query", which docs/tools.md describes.
//
// The package only reads: it never imports the indexer, starts a process or
// opens a connection.
package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/disk/safefile"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/tool"
	"example.com/codegraph/serve/internal/worktree"
)

// What can be wrong with a call. Test for them with [errors.Is]. A fault of the
// artifact is one of the errors of package artifact.
var (
	ErrUsage     = tool.ErrUsage      // no such tool, or wrong arguments; the message names the right ones
	ErrAmbiguous = query.ErrAmbiguous // the message lists the candidates
	ErrNotFound  = query.ErrNotFound  // the message lists near names
)

// Options say what to serve.
type Options struct {
	// Artifact is its path. If that is empty, [artifact.Find] looks from Root.
	Artifact string
	// Root is the checkout that the artifact describes. If that is empty, the
	// search starts from the working folder, and the checkout is where the
	// artifact lies, or else at or above the working folder.
	Root string
	// With names other repositories' artifacts to answer across, as --with does, beside those that the checkout lists.
	With []string
	// Trust lets the checkout's list name paths outside it.
	Trust bool
	// NoList leaves that list unread.
	NoList bool
	// AnyPath lets an argument name a file outside the root, as suits a command
	// line. Relative paths then start from the working folder.
	AnyPath bool
	// Stdin is what an argument means by the path "-".
	Stdin io.Reader
	// Stderr takes the notes of an export, and what a patch leaves to do. If it is nil, the latter comes before the diff, where git ignores it.
	Stderr io.Writer
}

// flags returns those that lead a command to the same graphs. Only a command line knows where its paths start.
func (o *Options) flags() (words []string) {
	if !o.AnyPath {
		return nil
	}
	for _, flag := range [][]string{{"--artifact", o.Artifact}, {"--root", o.Root}} {
		if flag[1] != "" {
			words = append(words, flag...)
		}
	}
	for _, other := range o.With {
		words = append(words, "--with", other)
	}
	if o.Trust {
		words = append(words, "--trust")
	}
	return words
}

// A Server answers from one artifact and those joined to it, and picks up a replacement between two
// calls. It is safe for concurrent use, and a slow call does not hold up others.
type Server struct {
	options Options
	running *semaphore.Weighted
	adopted atomic.Value // the client's root that stands for the working folder, or ""

	turn     *semaphore.Weighted // held while the rest is used; unlike a lock, it can be given up on
	local    *openGraph
	loaded   os.FileInfo // its artifact
	path     string      // where that is
	from     string      // the folder that it was found from
	checkout checkout
	company  company
	views    *pool
}

// Open returns a server. The first call finds and unpacks the artifact, so a
// server can start before there is one.
func Open(options Options) *Server {
	return &Server{options: options, running: semaphore.NewWeighted(maxRunning), turn: semaphore.NewWeighted(1)}
}

// Close releases the artifact, as soon as no call reads it.
func (s *Server) Close() error {
	_ = s.turn.Acquire(context.Background(), 1) // only an ended context fails it
	defer s.turn.Release(1)
	s.checkout.close()
	return errors.Join(s.unload(), s.company.close())
}

// Call runs a tool, and returns its reply as text, or as JSON if args["json"] is
// true. A reply in JSON also comes with [ErrAmbiguous] and [ErrNotFound], and
// so do the replies for the other targets, if there are several. It returns as soon as ctx ends.
func (s *Server) Call(ctx context.Context, name string, args map[string]any) (string, error) {
	request, err := tool.Bind(tool.Command{Tool: name, Args: args})
	if err != nil {
		return "", err
	}
	request.Access = tool.Access{AnyPath: s.options.AnyPath, Stdin: s.options.Stdin, Stderr: s.options.Stderr, Flags: s.options.flags()}
	v, done, err := s.borrow(ctx, need{overlay: true, others: true})
	if err != nil {
		return "", err
	}
	return aside(ctx, func() (text string, err error) {
		defer done()
		err = v.Until(ctx, func() (err error) {
			text, err = request.Run(ctx, v)
			return err
		})
		return text, err
	})
}

// load opens the local artifact as it is now.
func (s *Server) load(ctx context.Context) (err error) {
	if root := s.options.Root; root != "" {
		if stat, err := os.Stat(root); err != nil || !stat.IsDir() {
			return fmt.Errorf("%w: the root %s is not a folder", ErrUsage, root)
		}
	}
	path, from := s.options.Artifact, s.folder()
	if path == "" {
		if path, err = artifact.Find(from); err != nil {
			return err
		}
	}
	// A file replaced after this is read now, and once more by the next call.
	// One that cannot be read is for Unpack to explain.
	now, _ := safefile.Stat(path)
	if s.local != nil && from == s.from && os.SameFile(now, s.loaded) && now.Size() == s.loaded.Size() && now.ModTime().Equal(s.loaded.ModTime()) {
		return nil
	}
	if err := cmp.Or(s.unload(), s.checkout.expect(path, from, s.options.Root != "")); err != nil {
		return err
	}
	database, info, err := artifact.Unpack(ctx, path)
	if err != nil {
		return err
	}
	if s.local, err = open(database, info.Digest); err != nil {
		return err
	}
	s.loaded, s.from = now, from
	s.path, _ = filepath.Abs(path) // which Unpack could do
	if !s.options.NoList {
		s.company.listAt(listRoot(s.checkout.roots))
	}
	// A plain database is its own answer, and nothing is written for it.
	s.checkout.graph = worktree.Graph{DB: s.local.db, Digest: info.Digest, NoCache: info.Plain}
	return nil
}

// join makes views those of the local graph, and if they are needed, of the others as they are now.
func (s *Server) join(ctx context.Context, withOthers bool) error {
	if withOthers {
		if err := s.company.refresh(ctx, s.options, s.local, s.path); err != nil {
			return err
		}
	}
	if s.views != nil && s.views.list == s.company.list {
		return nil
	}
	next := s.company.lineUp(s.local, localName(s.path, s.checkout.roots[0]), shownPath(s.path, s.checkout.roots[0]))
	if s.views != nil && s.views.equal(next) {
		s.views.list = next.list
		return nil
	}
	views, err := newPool(next)
	if err != nil {
		return err
	}
	views, s.views = s.views, views
	return views.retire()
}

func (s *Server) unload() error {
	views, local := s.views, s.local
	s.views, s.local = nil, nil
	return errors.Join(views.retire(), local.release())
}
