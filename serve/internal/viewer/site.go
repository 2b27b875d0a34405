package viewer

import (
	"errors"
	"strconv"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/serve/internal/export"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
)

var errNoChunk = errors.New("no such chunk")

// A site is the part of a graph that a page shows. page/src/data.ts has the same types as its chunks.
type site struct {
	*query.View
	only  export.Excerpt
	base  *graphdb.DB
	home  string // the name of the repository that cg was started in
	files []*graph.File
	shown map[graph.FileKey]bool
	used  map[possibleuses.Spot][]graph.Key // nil unless the page is standalone
}

func newSite(v *query.View, only export.Excerpt, base *graphdb.DB) *site {
	s := &site{View: v, only: only, base: base, home: v.DB.Local.Name, shown: map[graph.FileKey]bool{}}
	for key := range only {
		if file := v.Symbol(key).File; file != 0 {
			s.shown[file] = true
		}
	}
	files := v.Files()
	for i := range files {
		if f := &files[i]; s.shown[f.Key] || only == nil && f.IsCode() {
			s.shown[f.Key], s.files = true, append(s.files, f)
		}
	}
	return s
}

// has reports whether the page knows a symbol.
func (s *site) has(symbol *graph.Symbol) bool {
	return s.shown[symbol.File] && (s.only.Has(symbol.Key) || symbol.Kind == graph.KindFile)
}

// lists reports whether the page can lead to a symbol.
func (s *site) lists(symbol *graph.Symbol) bool { return s.has(symbol) || s.farOf(symbol.Key) != nil }

// admits is false for the symbols outside an excerpt.
func (s *site) admits(key graph.Key) bool { return s.only == nil || s.has(s.Symbol(key)) }

// digest tells the graph and the base apart from all others. Keys mean nothing beyond it.
func (s *site) digest() string {
	if s.base == nil {
		return s.Digest
	}
	inputs, err := s.base.Meta(graph.MetaInputs)
	s.Check(err)
	return s.Digest + "-" + inputs
}

// chunk returns one of those that a server and a standalone page both have.
func (s *site) chunk(name string) (any, error) {
	kind, number, _ := strings.Cut(name, "/")
	key, _ := strconv.ParseInt(number, 10, 32)
	switch {
	case name == "overview":
		return s.overview(), nil
	case name == "symbols":
		return s.symbols(), nil
	case name == "findings":
		return s.findings(), nil
	case name == "repositories" && !s.DB.IsAlone():
		return s.repositories(), nil
	case kind == "tie" && !s.DB.IsAlone():
		return s.tie(int(key))
	case kind == "file" && s.shown[graph.FileKey(key)]:
		return s.source(graph.FileKey(key)), nil
	case kind == "before" && s.base != nil:
		return s.before(graph.FileKey(key))
	}
	return nil, errNoChunk
}

// at returns the item of a key that counts from 1, or nothing if the graph lacks that analysis.
func at[T any, K ~int32](items []T, key K) (item T) {
	if key >= 1 && int(key) <= len(items) {
		item = items[key-1]
	}
	return item
}
