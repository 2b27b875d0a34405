// Package indexer turns a repository into an artifact.
//
// It never prints, leaves the tree as it was but for its output, and runs none
// of the repository's code on the host unless told to trust it.
package indexer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/codegraph/indexer/internal/enrich"
	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/link"
	"example.com/codegraph/indexer/internal/precise"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/runner"
	"example.com/codegraph/indexer/internal/scipread"
	"example.com/codegraph/internal/config"
	"example.com/codegraph/internal/graph"
)

// Options are the choices of one run. The zero value indexes the working folder.
type Options struct {
	Dir      string
	Output   string // "" for that of cg.yaml, else Dir/.cg/graph.db.zst
	Runtime  string // "auto" or "", "container", "host" or "none"
	Strict   bool   // fail with ErrStrict where a file would fall to the syntax tier
	Trust    bool   // the repository may run code on the host and name paths outside itself
	NoSource bool   // keep the text of files out of the artifact
	NoFetch  bool   // download no dependencies

	// FetchEnv names variables, and FetchSecrets files (FILE or NAME=FILE, to
	// appear in the home folder), that the steps which download dependencies get.
	FetchEnv, FetchSecrets []string

	// OnEvent, if set, is told of progress and warnings. Calls do not overlap.
	OnEvent func(Event)
}

// Reasons for a run to write nothing. Test for them with [errors.Is].
var (
	ErrEmpty  = errors.New("nothing to index")
	ErrStrict = errors.New("not everything was indexed precisely")
)

// A remedied error can tell the user what to do about it.
type remedied struct {
	error
	remedy string
}

func (e remedied) Remedy() string { return e.remedy }
func (e remedied) Unwrap() error  { return e.error }

// A run holds what the steps of [Run] share.
type run struct {
	Options
	root   string // absolute, with no symbolic link in it
	output string // absolute
	config *config.Config
	lent   runner.Credentials

	mu     sync.Mutex
	report Report
}

// Run indexes a repository and writes its artifact. A unit whose indexer fails
// falls to the syntax tier, with a warning. If Run fails, or ctx ends, it leaves
// no process running, and an earlier artifact as it was.
func Run(ctx context.Context, opts Options) (*Report, error) {
	r, err := newRun(opts)
	if err != nil {
		return nil, err
	}
	tree, err := r.scan(ctx)
	if err != nil {
		return nil, err
	}
	tasks := r.plan(tree)
	syntax, results, err := r.index(ctx, tree, tasks)
	if err != nil {
		return nil, err
	}

	r.emit(StepStarted{StepLink})
	g, err := link.Link(ctx, syntax, results)
	if err != nil {
		return nil, err
	}
	if err := enrich.Run(ctx, g); err != nil {
		return nil, err
	}
	r.describe(g)
	if gaps := r.warnOfGaps(g, tasks); gaps > 0 && r.Strict {
		return nil, remedied{fmt.Errorf("%w, so --strict wrote nothing", ErrStrict),
			"Follow the warnings' remedies, or index without --strict."}
	}

	r.emit(StepStarted{StepWrite})
	if err := r.write(ctx, g); err != nil {
		return nil, err
	}
	return &r.report, nil
}

func (r *run) scan(ctx context.Context) (*repo.Tree, error) {
	r.emit(StepStarted{StepScan})
	tree, skipped, err := repo.Scan(ctx, r.root, repo.Options{Config: r.config, Omit: append([]string{r.output}, r.lent.Paths...), Language: languageOf})
	if err != nil {
		return nil, err
	}
	r.warnOfSkipped(skipped)
	if !slices.ContainsFunc(tree.Files, isContent) {
		return nil, remedied{fmt.Errorf("%w: %s holds no source or text file that is not ignored", ErrEmpty, r.root),
			"Give the repository's folder, or check .gitignore, .cgignore and cg.yaml."}
	}
	return tree, nil
}

// index runs the units' indexers, and the syntax pass while they work.
func (r *run) index(ctx context.Context, tree *repo.Tree, tasks []precise.Task) (*link.Syntax, []link.Result, error) {
	r.emit(StepStarted{StepIndex})
	var syntax *link.Syntax
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		syntax, err = link.Parse(ctx, tree)
		return err
	})

	results := make([]link.Result, len(tasks))
	read := func(task int, scipPath, base string) error {
		index, err := scipread.Read(scipPath, base, tree)
		if err == nil {
			results[task].Index = index
		}
		return err
	}
	group.Go(func() error {
		ended, err := precise.Run(ctx, tree, tasks, precise.Options{Runtime: r.Runtime, Credentials: r.lent}, r.track, read)
		for i, end := range ended {
			results[i].Unit, results[i].Cause, results[i].FetchFailed = tasks[i].Unit, end.Cause, end.FetchFailed
		}
		return err
	})
	err := group.Wait()
	return syntax, results, err
}

func languageOf(path string) string {
	if language := lang.ForPath(path); language != nil {
		return language.Name
	}
	return ""
}

// isContent is false for what an otherwise empty repository may hold, such as a .gitignore.
func isContent(f *repo.File) bool {
	return !f.Binary && f.Omitted != graph.Unreadable && (f.Language != "" || f.Size > 0 && f.Path[0] != '.')
}
