// Package unit describes one run of one indexer, and what a language must
// supply to be indexed precisely.
package unit

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/scip-code/scip/bindings/go/scip"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// A Unit is a set of source files that one run of one indexer covers.
// Every source file belongs to exactly one. Paths are relative to the
// repository's root, and lists are sorted.
type Unit struct {
	Root     string // "." for the repository's root
	Language string
	Sources  []string    // the files that it owns
	Excluded []string    // those of Sources that the build leaves out
	Inputs   []string    // all else that the indexer reads: manifests, lock files, other units' sources
	Skip     graph.Cause // why no indexer should run, or ""
}

// Owns reports whether a file is among the unit's sources.
func (u *Unit) Owns(file string) bool {
	_, found := slices.BinarySearch(u.Sources, file)
	return found
}

// Settings are the choices of one run that can change an indexer's result.
type Settings struct {
	OS, Arch string   // the target platform, in Go's words
	Tags     []string // build tags
	NoFetch  bool     // locked dependencies are not downloaded
	Trust    bool     // the repository's code may run on the host
}

// Platform returns the target, which is linux/amd64 unless it is set.
func (s Settings) Platform() (os, arch string) { return cmp.Or(s.OS, "linux"), cmp.Or(s.Arch, "amd64") }

// An Indexer is a language's way to a SCIP index.
type Indexer struct {
	// Toolchain names its folder in toolchains/.
	Toolchain string
	// Find divides the tree's files in the indexer's languages among units.
	Find func(*repo.Tree, Settings) []*Unit
	// Plan says how to index a unit. It runs nothing and writes nothing.
	Plan func(*repo.Tree, *Unit, Settings) (runner.Job, error)
	// Mend, if set, returns what corrects each document of a unit's index as it is read,
	// while the job's folder is still there.
	Mend func(tree *repo.Tree, u *Unit, job fs.FS) func(*scip.Document)
	// Divider, if set, spares the parts of a unit that an edit cannot have changed.
	Divider *Divider
	// DependencyRemedy tells a user how to give it the dependencies that it lacked.
	// It holds whichever runtime was used.
	DependencyRemedy string
	// PackageRemedy, if set, may know better for a package that is unread although the fetch succeeded. Else it returns "".
	PackageRemedy func(tree *repo.Tree, settings Settings, name string, importers []string) string
	// PlatformRemedy, if set, is for a package of an SDK, which no fetch brings. For others it returns "".
	PlatformRemedy func(name string) string
	// Optional is set if users need not have the toolchain. It is the cause of a unit where they do not.
	Optional graph.Cause
	// Fallback, if set, takes a unit's other languages where this toolchain cannot run. It has the same Divider.
	Fallback *Fallback
	// Official is the unmodified command that cg.yaml can choose in its place, or nil.
	Official *Official
}

// Mender returns what corrects the documents of a unit's index, which lies in its job's folder. It may do nothing.
func (x *Indexer) Mender(tree *repo.Tree, u *Unit, index string) func(*scip.Document) {
	if x.Mend == nil {
		return func(*scip.Document) {}
	}
	return x.Mend(tree, u, os.DirFS(filepath.Dir(index)))
}

// A Fallback is an indexer that needs less, and reads only some of a unit's sources.
type Fallback struct {
	Indexer *Indexer
	Reads   func(file string) bool // the other sources take the syntax tier
}

// An Official is a language's own SCIP command. It takes the units that the default indexer finds.
type Official struct {
	Name      string // as cg.yaml gives it
	Toolchain string
	Plan      func(*repo.Tree, *Unit, Settings) (runner.Job, error)
	Reads     func(file string) bool // the other sources take the syntax tier
}

// Take returns the indexer that runs the command in place of another, and leaves out
// of the unit what the command cannot read.
func (o *Official) Take(u *Unit, other Indexer) *Indexer {
	u.Excluded = Select(u.Sources, func(file string) bool {
		_, excluded := slices.BinarySearch(u.Excluded, file)
		return excluded || !o.Reads(file)
	})
	return &Indexer{Toolchain: o.Toolchain, Plan: o.Plan, DependencyRemedy: other.DependencyRemedy, PackageRemedy: other.PackageRemedy, Official: o}
}
