// Package apidiff says which differences between two versions of a repository break the users of its packages.
// It goes by the names that those users write, so it does not matter which file declares a symbol.
package apidiff

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/header"
)

// A Break is a change that breaks users, or may.
type Break struct {
	header.Finding
	Cause Cause
	Name  string // as users write it, with its module
	// Old is the symbol that users depend on: for [Required] the type, and for a dependency's name the module that passed it on.
	// New is what has its name now, or is required; else nil.
	Old, New *graph.Symbol
	Language *language.Language
	// Private says that the name is no part of the public API, though code can use it all the same.
	Private bool
	// Lost has the names that are gone, with "." between all their parts. It is empty for a member of a type.
	Lost []string
	// ForImporters is the verdict for code that is known to use one of those, which can be surer than that for the API.
	ForImporters header.Verdict

	Gone       []*graph.Symbol // for [Base]: those that it lost, and the members that went with them
	Changes    []header.Change // for [Signature]: from the old header to each that a use may fit now
	Overriders header.Verdict  // for [Signature]: what it does to a method that implements or overrides it

	before *Version
}

// A Cause is the sort of a break.
type Cause string

// The causes.
const (
	Removed   Cause = "removed"   // also no longer exported, or moved to another package
	Unlisted  Cause = "unlisted"  // it lost some of its names, and kept another
	Signature Cause = "signature" // also the type of a value
	Required  Cause = "required"  // a type has a new member that its implementations or literals must have
	Base      Cause = "base"      // a type lost one of its bases
)

// A Report is all that breaks, the certain first and then by name.
type Report struct {
	Breaks []Break
	Notes  []string // what could not be judged
}

// Compare judges a later version by the API of an earlier one.
func Compare(before, after *Version) (*Report, error) {
	c := &comparison{old: before, new: after, seen: map[[2]*graph.Symbol]bool{}, isNamed: map[graph.Key]bool{}, mentioned: map[string]bool{}}
	c.compareNames()
	slices.SortStableFunc(c.Breaks, func(a, b Break) int { return cmp.Or(cmp.Compare(b.Verdict, a.Verdict), cmp.Compare(a.Name, b.Name)) })
	return &c.Report, cmp.Or(before.err, after.err)
}

type comparison struct {
	Report
	old, new  *Version
	seen      map[[2]*graph.Symbol]bool // the pairs that were compared; the second is nil for one that is gone
	isNamed   map[graph.Key]bool        // the old symbols that a module exports
	mentioned map[string]bool           // the words in the old signatures that were compared
	aliases   map[string]bool           // the names of either version's aliases; on first use
}

// A subject is a name of the API.
type subject struct {
	name    string
	most    header.Verdict // the worst that can be known of it
	private bool
}

func (s subject) member(name string) subject {
	if name != "" {
		s.name += "." + name
	}
	return s
}

func (c *comparison) add(s subject, b Break) {
	b.ForImporters = b.Verdict
	if b.Verdict = min(b.Verdict, s.most); b.Verdict != header.Fits {
		b.Name, b.Overriders, b.Language = s.name, min(b.Overriders, s.most), c.old.files[b.Old.File].Lang()
		b.Private, b.before = s.private, c.old
		c.Breaks = append(c.Breaks, b)
	}
}

// isFirst reports whether a pair is met for the first time. A symbol can have many names, and many heirs.
func (c *comparison) isFirst(was, is *graph.Symbol) bool {
	pair := [2]*graph.Symbol{was, is}
	seen := c.seen[pair]
	c.seen[pair] = true
	return !seen
}

func breaks(reason string) header.Finding {
	return header.Finding{Verdict: header.Breaks, Reason: reason}
}
func mayBreak(reason string) header.Finding {
	return header.Finding{Verdict: header.MayBreak, Reason: reason}
}

func where[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(v T) bool { return !keep(v) })
}
