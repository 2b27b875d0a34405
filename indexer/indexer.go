// Package indexer turns a repository into an artifact.
//
// It never prints, leaves the tree as it was but for its output, and runs none
// of the repository's code on the host unless it is trusted.
package indexer

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/codegraph/artifact"
	"example.com/codegraph/indexer/internal/enrich"
	"example.com/codegraph/indexer/internal/lang"
	"example.com/codegraph/indexer/internal/link"
	"example.com/codegraph/indexer/internal/precise/cache"
	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/redact"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/spill"
	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/external/provision"
	"example.com/codegraph/internal/graph"
)

// Options are the choices of one run. The zero value indexes the working folder.
type Options struct {
	Dir      string
	Output   string // "" for that of cg.yaml, else Dir/.cg/graph.db.zst
	Runtime  string // "auto" or "", "container", "host" or "none"
	Strict   bool   // fail with ErrStrict where a file would fall to the syntax tier
	Trust    bool   // the repository may run code on the host and name paths outside itself
	NoSource bool   // keep the text of files, and their literal values, out of the artifact
	NoFetch  bool   // download no dependencies
	History  bool   // also read from git which files change, and which together
	Force    bool   // index every unit afresh, and replace what is cached

	// KeepPrecise makes the run fail with [ErrLessPrecise] where it would write a graph that knows less than the artifact.
	KeepPrecise bool
	// Unremarked names files that need no warning if git does not track them.
	Unremarked []string

	// SCIP names indexes that were made elsewhere. They take the place of cg's own
	// indexers, for the files whose text they still fit.
	SCIP []string

	// Coverage names files, or folders of them, that say which tests ran which lines:
	// coverage.py's database or JSON report with contexts, Go cover profiles, or LCOV.
	Coverage []string

	// PackageVersions state the versions of what is indexed, as tags do: "v1.2.0", or with a
	// package's name or folder in front, "units@1.2.0" and "tools/v1.2.0".
	PackageVersions []string

	// Cache is a folder or an oci:// repository that machines share. It sits
	// behind the local cache, and with CacheReadOnly is never written.
	Cache         string
	CacheReadOnly bool
	// Shard, if set, makes the run fill the caches for its part of the units, and write no artifact.
	Shard Shard

	// FetchEnv names variables, and FetchSecrets files (FILE or NAME=FILE, to
	// appear in the home folder), that the steps which download dependencies get.
	FetchEnv, FetchSecrets []string

	// Meaning adds what search by meaning needs.
	Meaning Meaning

	// Warm, if set, keeps indexers running for the next run that has it.
	Warm *Warm
	// Interim, unless 0, is how long indexers may work before a graph is written that has what
	// they have yet to index from syntax, as [graph.Pending]. The final graph replaces it.
	// There is none with Strict or Force.
	Interim time.Duration

	// OnEvent, if set, receives progress and warnings. Calls do not overlap.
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
	root        string // absolute, with no symbolic link in it
	output      string // absolute
	config      *config.Config
	credentials runner.Credentials
	models      map[string]string // as the graph's meta records them

	imported        *scipread.Index // nil without [Options.SCIP]
	importedOutside bool            // some of it lay outside the root

	home  cache.Home
	units *cache.Units
	seen  *cache.Ledger
	store *spill.Store // nil for a small tree
	said  sync.Map     // the warnings about caches

	interim interim
	draft   bool // the run makes another's interim graph

	scanWarnings int // how many of the report's warnings came before planning

	mu     sync.Mutex
	report Report
}

// Run indexes a repository and writes its artifact. A unit whose indexer fails
// falls to the syntax tier, with a warning. If Run fails, or ctx ends, it leaves
// no process running but those of [Options.Warm], and an earlier artifact as it was.
func Run(ctx context.Context, opts Options) (*Report, error) {
	r, err := newRun(opts)
	if err != nil {
		return nil, err
	}
	if err := r.openCaches(); err != nil {
		return nil, err
	}
	work, output := r.build, r.output
	if r.Shard != (Shard{}) {
		work, output = r.fillShard, ""
	}
	leave := r.home.Enter(ctx, output, func() { r.emit(StepStarted{StepWait}) })
	r.sweep()
	r.loadStats()
	err = work(ctx)
	if undoErr := r.endInterim(err != nil); undoErr != nil {
		err = errors.Join(err, undoErr)
	}
	r.seen.Stats.Save()
	leave()
	if err != nil {
		return nil, err
	}
	r.tidy(ctx)
	return &r.report, nil
}

// build is the pipeline.
func (r *run) build(ctx context.Context) error {
	if err := checkWritable(r.output); errors.Is(err, artifact.ErrOtherFile) {
		return remedied{fmt.Errorf("will not replace %s: %w", r.output, err), "Choose another place with -o, or remove that file."}
	} else if err != nil {
		return remedied{fmt.Errorf("cannot write %s: %w", r.output, err), "Choose another place with -o."}
	}
	if err := r.fetchModels(ctx); err != nil {
		return err
	}
	r.emit(StepStarted{StepScan})
	if !r.History && !r.draft && r.repeat(ctx) { // a commit can leave the tree as it was
		return nil
	}
	if err := r.tryModels(); err != nil {
		return err
	}
	commits, err := r.readHistory(ctx)
	if err != nil {
		return err
	}
	tree, err := r.scan(ctx)
	if err != nil {
		return err
	}
	tree.Witness, r.scanWarnings = r.seen, len(r.report.Warnings)
	r.seen.Read(filepath.Join(r.root, provision.LockName)) // git may ignore it
	if err := r.importSCIP(ctx, tree); err != nil {
		return err
	}
	r.openStore(tree)
	defer r.store.Close()
	inputs := r.inputs(tree)
	units := r.newUnitIndexes(ctx, tree, r.announce(r.plan(tree)))
	syntax, err := r.index(ctx, units, inputs)
	if err != nil {
		return err
	}

	r.emit(StepStarted{StepLink})
	g, err := link.Link(ctx, syntax, units.results, link.Options{NoStrings: r.NoSource})
	if err != nil {
		return err
	}
	units.release()
	g.Unread = append(lang.BrokenManifests(tree), g.Unread...)
	if err := r.storePackages(g, tree); err != nil {
		return err
	}
	enriched, stop := enrich.Start(ctx, g, syntax.Take())
	defer stop()
	if r.History {
		enrich.History(g, commits)
		g.Meta[graph.MetaHistory] = strconv.Itoa(len(commits))
	}
	if err := storeList(g, graph.MetaBoundaries, r.config.Boundaries); err != nil { // so that a reader can check them with no checkout
		return err
	}
	if err := r.storeUnread(g, tree, units.tasks); err != nil {
		return err
	}
	if err := r.readCoverage(ctx, g); err != nil {
		return err
	}
	if r.draft {
		g.Meta[graph.MetaInterim], inputs = "yes", interimInputs
	}
	r.describe(g)
	if gaps := r.warnOfGaps(g, units.tasks); gaps > 0 && r.Strict {
		return remedied{fmt.Errorf("%w, so --strict wrote nothing", ErrStrict), strictRemedy}
	}
	if r.KeepPrecise {
		if err := checkPrecision(ctx, r.replaced(), g); err != nil {
			return err
		}
	}
	if r.NoSource {
		if err := enriched(); err != nil {
			return err
		}
		redact.Graph(g)
	}
	if err := r.embed(ctx, g); err != nil {
		return err
	}

	r.emit(StepStarted{StepWrite})
	if err := r.write(ctx, g, inputs, enriched); err != nil {
		return err
	}
	r.saveReceipt(units)
	return nil
}

const strictRemedy = "Follow the warnings' remedies, or index without --strict."

func (r *run) scanOptions() repo.Options {
	opts := repo.Options{Config: r.config, Omit: slices.Concat([]string{r.output}, r.credentials.Paths, r.SCIP), Extract: lang.Extractor}
	if r.seen != nil {
		opts.Memo = r.seen.Stats.Text
	}
	return opts
}

func (r *run) scan(ctx context.Context) (*repo.Tree, error) {
	tree, skipped, err := repo.Scan(ctx, r.root, r.scanOptions())
	if err != nil {
		return nil, err
	}
	r.warnOfSkipped(skipped)
	if !slices.ContainsFunc(tree.Files, isContent) {
		return nil, remedied{fmt.Errorf("%w: %s holds no source or text file that is not ignored", ErrEmpty, r.root),
			"Give the repository's folder, check the ignore files and cg.yaml, or `git add` what is no source code."}
	}
	return tree, nil
}

// index gets the units' indexes, and runs the syntax pass meanwhile.
func (r *run) index(ctx context.Context, units *unitIndexes, inputs string) (syntax *link.Syntax, err error) {
	r.emit(StepStarted{StepIndex})
	busy, stop := r.startInterim(ctx, inputs)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		syntax, err = units.syntax()
		return err
	})
	group.Go(func() error { return units.runIndexers(ctx, busy) })
	err = group.Wait()
	return syntax, err
}

// isContent is false for what an otherwise empty repository may hold, such as a .gitignore.
func isContent(f *repo.File) bool {
	return !f.Binary && f.Omitted != graph.Unreadable && (f.Language != "" || f.Size > 0 && f.Path[0] != '.')
}
