// Package repo is the repository as one run of the indexer sees it: the files
// that the ignore and secret rules let through, each read once.
package repo

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
)

// A Tree is a snapshot of a repository. Later steps use its text and not the
// disk's, so a file that changes during a run cannot give a mixed result.
type Tree struct {
	Root  string  // absolute
	Files []*File // sorted by path
	// Absent are the files that a sparse checkout lacks. No unit is planned for them.
	Absent []*File

	Witness Witness // if set, it is notified of each use of [Tree.Disk]

	shared sync.Map // of [Shared], by name
}

// A File is one file of the repository.
type File struct {
	Path      string // relative to the root, with "/"
	Language  string // "" for anything but source in a known language
	Size      int64  // on disk
	Text      []byte // clean UTF-8 with "\n" line ends; nil if Binary or Omitted
	Hash      [32]byte
	Binary    bool
	Extracted bool        // Text was taken out of a binary document
	Omitted   graph.Cause // why a file that may be text was not read

	TooComplex bool // for a parser of JSON, YAML or TOML
	Unshared   bool // a manifest that git does not track: the build may read it, but the graph must not hold it

	saved []byte // of a notebook, whose Text is only its code, at the same offsets
}

// Saved returns the text that the graph stores, and counts lines in.
func (f *File) Saved() []byte {
	if f.saved != nil {
		return f.saved
	}
	return f.Text
}

// Whole returns a tree that has the absent files among the others.
func (t *Tree) Whole() *Tree {
	if len(t.Absent) == 0 {
		return t
	}
	return &Tree{Root: t.Root, Files: slices.SortedFunc(slices.Values(slices.Concat(t.Files, t.Absent)), byPath), Witness: t.Witness}
}

// Unshared returns the paths of the files that have [File.Unshared].
func (t *Tree) Unshared() (paths []string) {
	for _, f := range t.Files {
		if f.Unshared {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

func byPath(a, b *File) int { return strings.Compare(a.Path, b.Path) }

// Manifest returns the text for such a parser, or nothing if it would be overwhelmed.
func (f *File) Manifest() []byte {
	if f.TooComplex {
		return nil
	}
	return f.Text
}

// ManifestFault says why [File.Manifest] has nothing for a parser, if it has nothing.
func (f *File) ManifestFault() error {
	switch {
	case f.TooComplex:
		return errors.New(graph.TooComplex.Reason())
	case !f.HasText():
		return errors.New(cmp.Or(f.Omitted, graph.NotText).Reason())
	}
	return nil
}

// IsAsset reports whether the file is an image or the like, of which a graph knows
// nothing. One that is not text but is named as source is none: it may be in an unknown encoding.
func (f *File) IsAsset() bool {
	return f.Binary && language.OfPath(f.Path).Name == "" && !language.ExtensionOf(f.Path).IsUnreadCode
}

// IsVendored reports whether a folder holds copies of others' code, by the conventions that languages share.
func IsVendored(dir string) bool {
	for folder := range strings.SplitSeq(dir, "/") {
		switch folder {
		case "vendor", "_vendor", "vendored", "third_party", "third-party", "thirdparty":
			return true
		}
	}
	return false
}

// HasText reports whether the tree holds the file's text. The file may be nil.
func (f *File) HasText() bool { return f != nil && !f.Binary && f.Omitted == "" }

// File returns the file at path, or nil.
func (t *Tree) File(path string) *File {
	if i, ok := t.search(path); ok {
		return t.Files[i]
	}
	return nil
}

// Under returns the files at any depth below dir, which is "." for the root.
func (t *Tree) Under(dir string) []*File {
	if dir == "." {
		return t.Files
	}
	from, _ := t.search(dir + "/")
	to, _ := t.search(dir + "0") // '0' follows '/'
	return t.Files[from:to]
}

func (t *Tree) search(path string) (int, bool) {
	return slices.BinarySearchFunc(t.Files, path, func(f *File, p string) int { return strings.Compare(f.Path, p) })
}
