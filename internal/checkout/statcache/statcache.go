// Package statcache remembers how a checkout was last seen, and finds which of
// its paths may have changed since. It reads no file of the checkout.
//
// It imports little, so that a program can start a [Check] while its other
// packages are still being initialised.
package statcache

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/checkout/fswatch"
)

// A State is what is known of a folder.
type State struct {
	Guards []Entry  // the folders (ending in "/"), ignore files and configuration that decide the listing
	Files  []Entry  // the listing, by path
	Limit  int64    // the size limit that they were read with
	Sparse []string // what a sparse checkout lacks

	Digest      string // of the graph that the rest compares the files with
	Holds       bool   // the folder has most of its paths
	Differences []Difference
}

// An Entry is a path as it was last seen.
type Entry struct {
	Path  string
	Stamp fswatch.Stamp
	Sort  Sort
	Hash  uint64 // of a text file
}

// A Sort says what reading a file gave.
type Sort uint8

// The sorts.
const (
	Text Sort = iota
	Binary
	Unread // too large, or not readable
	Hidden // a secret or an artifact, which indexing leaves out
)

// A Difference is a file's path in the graph and in the folder. A new file lacks
// the first, and a deleted one the second.
type Difference struct{ Was, Is string }

// File returns the entry of a file in the listing, or nil.
func (s *State) File(path string) *Entry {
	if i, ok := slices.BinarySearchFunc(s.Files, path, func(e Entry, path string) int { return strings.Compare(e.Path, path) }); ok {
		return &s.Files[i]
	}
	return nil
}
