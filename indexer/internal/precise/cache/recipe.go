// Package cache keeps what a run of the indexer can spare the next: each unit's
// index under the hash of its recipe, and the sums of files that have not changed.
// It also bounds everything in the cache folder.
//
// It believes nothing that it reads. A damaged entry is a miss, and never a
// wrong result. Any number of processes may use one cache at once.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// A Key names a unit's index.
type Key repo.Sum

func (k Key) String() string { return hex.EncodeToString(k[:]) }

// A Recipe is all that can change a unit's index. Nothing in it names the
// machine or the repository's place on it.
type Recipe struct {
	Program   string // see [Program]
	Runtime   string
	Pins      string
	Toolchain string // its version

	Job runner.Job
	// Files are the staged ones, by path. They include the sources of the units
	// that this one depends on, so units in a cycle change together.
	Files map[string]repo.Sum
	// Dependencies are the installed folders and earlier downloads that the job reads.
	Dependencies map[string]repo.Sum
}

// Key hashes the recipe.
func (r Recipe) Key() Key { return Key(Hash(r)) }

// Hash hashes values that hold no pointers, in Go's syntax: that quotes strings,
// sorts maps, and covers any field that a struct gains.
func Hash(values ...any) repo.Sum {
	h := sha256.New()
	fmt.Fprintf(h, "%#v", values)
	return repo.Sum(h.Sum(nil))
}

// AddFiles fills in the files that staging gives the job. It asks see for those
// whose text the tree does not hold.
func (r *Recipe) AddFiles(tree *repo.Tree, u *unit.Unit, see func(Look) repo.Sum) {
	r.Files = map[string]repo.Sum{}
	for _, path := range slices.Concat(u.Sources, u.Inputs, r.Job.Ignored) {
		if f := tree.File(path); f.HasText() {
			r.Files[path] = f.Hash
		} else {
			r.Files[path] = see(Look{Content, filepath.Join(tree.Root, path)})
		}
	}
}

// AddDependencies notes how the given paths under dir look.
func (r *Recipe) AddDependencies(aspect Aspect, dir string, paths []string, see func(Look) repo.Sum) {
	if r.Dependencies == nil {
		r.Dependencies = map[string]repo.Sum{}
	}
	for _, path := range paths {
		r.Dependencies[path] = see(Look{aspect, filepath.Join(dir, path)})
	}
}

// AddHost notes what the job reads in place when it runs on the host, for the repository at root.
func (r *Recipe) AddHost(root string, see func(Look) repo.Sum) {
	r.Runtime += " " + runtime.GOOS
	r.AddDependencies(Packages, root, r.Job.Installed, see)
	r.AddDependencies(Headers, "", r.Job.Headers, see)
}
