package graph

import "example.com/codegraph/internal/language"

// MetaUnread is the key of [Graph.Meta] for a JSON array of [Unread]. It is absent if there is none.
const MetaUnread = "unread"

// An Unread is something that the code depends on, and that the graph was made without.
type Unread struct {
	Cause  Cause  `json:"cause"`          // [MissingDeps], [UnresolvedImport], [BrokenManifest] or [CompileErrors]
	Name   string `json:"name"`           // the package, the alias, or the file's path
	Unit   int    `json:"unit,omitempty"` // of a package or a source file: a place in [Graph.Units], counted from 1
	Remedy string `json:"remedy"`

	Files  []string `json:"-"` // that import the package or the alias
	Detail string   `json:"-"` // a parser's message, which may quote the file
}

// Lang returns the entry of the file's language. It is never nil.
func (f *File) Lang() *language.Language { return language.Named(f.Language) }

// IsSource reports whether the file is source code in any language, known or not.
// A build's script is not, whether or not cg can parse it, unless an indexer has read it.
func (f *File) IsSource() bool {
	if language.IsBuildScript(f.Path) {
		return f.Tier == TierPrecise
	}
	return f.IsCode() || f.Cause == UnknownLanguage || language.ExtensionOf(f.Path).IsUnreadCode
}
