// Package build holds the commands that make an artifact. Only cg has them:
// cg-serve never imports this package.
package build

import (
	"context"
	"encoding/json"
	"io"

	"github.com/alecthomas/kong"

	"example.com/codegraph/cmd/internal/agentconfig"
	"example.com/codegraph/indexer"
)

// Index is `cg index`.
type Index struct {
	Dir      string `arg:"" optional:"" default:"." help:"The repository."`
	Output   string `short:"o" placeholder:"FILE" help:"Where to write the artifact (default: DIR/.cg/graph.db.zst)."`
	Runtime  string `enum:"auto,container,host,none" default:"auto" help:"Where indexers run: ${enum}."`
	Strict   bool   `help:"Fail, and write nothing, if an indexer fails or skips files."`
	Trust    bool   `help:"Let the repository run its code on the host and name paths outside itself."`
	NoSource bool   `help:"Keep the text of files, and their literal values, out of the artifact."`
	NoFetch  bool   `help:"Download no dependencies."`
	History  bool   `help:"Also read churn and co-change from git. The digest then depends on the commits."`
	Force    bool   `help:"Index every unit afresh."`
	Watch    bool   `xor:"shard" help:"Keep running, and index again whenever files change."`
	JSON     bool   `help:"Print the report as one JSON object."`

	SCIP     []string      `name:"scip" placeholder:"FILE" sep:"none" help:"Merge this SCIP index, which was made elsewhere. Repeat it for more."`
	Coverage coverageFiles `placeholder:"FILE" help:"Read which tests ran which lines from these files, or a folder of them: coverage.py's, Go cover profiles or LCOV."`

	PackageVersion []string `placeholder:"[PACKAGE@]VERSION" help:"Record this version, such as a git tag, for the packages that are indexed. Repeat it for more."`

	Cache         string        `placeholder:"DIR|oci://…" help:"A cache of units that machines share, behind the local one."`
	CacheReadOnly bool          `help:"Never write to that cache."`
	Shard         indexer.Shard `placeholder:"I/N" xor:"shard" help:"Only fill the cache, for part I of N of the units."`
	Check         bool          `xor:"shard" help:"Index nothing, and exit 1 if the artifact is out of date."`

	Meaning Meaning `embed:""`

	FetchEnv    []string `placeholder:"NAME" help:"Pass this variable to the step that downloads dependencies, and to no other."`
	FetchSecret []string `placeholder:"[NAME=]FILE" sep:"none" help:"Put this file, such as a .netrc, in that step's home folder."`

	unasked bool          // the run starts by itself, and so must lose no precision
	warm    *indexer.Warm // set for the runs of a watch
}

func (c *Index) options() indexer.Options {
	opts := indexer.Options{
		Dir: c.Dir, Output: c.Output, Runtime: c.Runtime, SCIP: c.SCIP, Coverage: c.Coverage, PackageVersions: c.PackageVersion,
		Strict: c.Strict, Trust: c.Trust, NoSource: c.NoSource, NoFetch: c.NoFetch, Force: c.Force, History: c.History,
		Cache: c.Cache, CacheReadOnly: c.CacheReadOnly, Shard: c.Shard,
		FetchEnv: c.FetchEnv, FetchSecrets: c.FetchSecret, Meaning: indexer.Meaning(c.Meaning),
		KeepPrecise: c.unasked, Warm: c.warm, Unremarked: agentconfig.ProjectFiles(),
	}
	if c.warm != nil {
		opts.Interim = interimAfter
	}
	return opts
}

// Run indexes the repository.
func (c *Index) Run(ctx context.Context, k *kong.Context) error {
	pacing.Do(paceCollector)
	if c.Watch {
		return c.watch(ctx, k)
	}
	if c.Check {
		return c.check(ctx, k)
	}
	opts, progress := c.options(), newProgress(k.Stderr)
	opts.OnEvent = progress.handle
	report, err := indexer.Run(ctx, opts)
	progress.close()
	switch {
	case err != nil:
		return err
	case c.JSON:
		return printJSON(k.Stdout, report)
	case c.Shard != indexer.Shard{}:
		_, err = io.WriteString(k.Stdout, shardSummary(c.Shard, report))
	default:
		_, err = io.WriteString(k.Stdout, summary(report))
	}
	return err
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
