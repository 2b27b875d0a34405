// Package query answers questions about a graph, or several that are joined: what a target means, who
// uses it, and what matches some words. It knows nothing of tools or wording.
package query

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/joined"
)

// What a view keeps between calls is dropped when it passes these bounds.
const (
	maxSymbols   = 10_000
	maxTextBytes = 4 << 20
	maxFiles     = 20_000 // besides the list of the local ones
)

// A View reads one graph and remembers what it read. It serves one call at a time.
//
// Its methods return no errors of the database: a read that fails gives an empty
// result, and [View.Finish] reports the failure.
type View struct {
	DB     *joined.DB
	Digest string
	Root   string // the absolute path that the graph's paths are taken to start from

	ctx       context.Context // of the call under way, if it can be stopped
	err       error
	files     map[graph.FileKey]*graph.File
	allFiles  []graph.File
	symbols   map[graph.Key]*graph.Symbol
	texts     map[graph.FileKey]*lines.Text
	textBytes int
	kept      map[reflect.Type]any
	overlay   overlay
	nesting   nesting
	alone     *View // on first use
	targets   []*graph.Symbol
	filesOf   map[*joined.Member][]graph.File // like targets, kept for one call

	ranks        []graph.Rank
	dependencies []graph.Dependency
}

// NewView returns a view of db, which the caller still has to close.
func NewView(db *joined.DB, digest, root string) *View {
	return &View{
		DB: db, Digest: digest, Root: root,
		files:   map[graph.FileKey]*graph.File{},
		symbols: map[graph.Key]*graph.Symbol{},
		kept:    map[reflect.Type]any{},
		texts:   map[graph.FileKey]*lines.Text{},
		nesting: nesting{},
		filesOf: map[*joined.Member][]graph.File{},
	}
}

// Kept returns the view's one value of a type, in which another package keeps
// what it has worked out of the graph. The first call makes it.
func Kept[T any](v *View, create func(*View) *T) *T {
	key := reflect.TypeFor[T]()
	if v.kept[key] == nil {
		v.kept[key] = create(v)
	}
	return v.kept[key].(*T)
}

// Check records an error of [View.DB], and reports whether there was none.
func (v *View) Check(err error) bool {
	v.stopIfEnded()
	if v.err == nil {
		v.err = err
	}
	return err == nil
}

// Finish ends a call. It returns the call's first failure, after which its
// results are not to be trusted.
func (v *View) Finish() error {
	err := v.err
	if v.alone != nil {
		err = cmp.Or(err, v.alone.Finish())
	}
	if err != nil {
		*v = *NewView(v.DB, v.Digest, v.Root)
	}
	clear(v.filesOf)
	v.nesting, v.targets = nesting{}, nil
	if len(v.files) > len(v.allFiles)+maxFiles {
		v.files, v.allFiles = map[graph.FileKey]*graph.File{}, nil
	}
	// A map that is cleared keeps its size, so each is made anew.
	if len(v.symbols) > maxSymbols {
		v.symbols = map[graph.Key]*graph.Symbol{}
	}
	if v.textBytes > maxTextBytes {
		v.texts, v.textBytes = map[graph.FileKey]*lines.Text{}, 0
	}
	return err
}

// File returns a file. It is never nil.
func (v *View) File(key graph.FileKey) *graph.File {
	v.stopIfEnded()
	if f := v.files[key]; f != nil {
		return f
	}
	f, err := v.DB.File(key)
	if !v.Check(err) {
		f = new(graph.File)
	}
	v.files[key] = f
	return f
}

// Files returns every file of the local repository, in order of key and of path.
func (v *View) Files() []graph.File {
	if v.allFiles == nil {
		files, err := v.DB.Files()
		v.Check(err)
		v.allFiles = files
		for i := range files {
			v.files[files[i].Key] = &files[i]
		}
	}
	return v.allFiles
}

// readFiles reads the files that the view lacks in one query.
func (v *View) readFiles(keys []graph.FileKey) {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key graph.FileKey) bool { return v.files[key] != nil })
	files, err := v.DB.FilesAmong(keys)
	v.Check(err)
	for i := range files {
		v.files[files[i].Key] = &files[i]
	}
}

// FileOf returns a symbol's file. For a dependency's symbol that is a stand-in
// with key zero, whose path names the package.
func (v *View) FileOf(s *graph.Symbol) *graph.File {
	if s.External() {
		return &graph.File{Path: s.Path, Tier: graph.TierPrecise}
	}
	return v.File(s.File)
}

// Symbol returns a symbol, or an empty one for key zero.
func (v *View) Symbol(key graph.Key) *graph.Symbol {
	v.stopIfEnded()
	if s := v.symbols[key]; s != nil {
		return s
	}
	if key != 0 {
		if s, err := v.DB.Symbol(key); v.Check(err) {
			v.symbols[key] = s
			return s
		}
	}
	return new(graph.Symbol)
}

// Symbols is [View.Symbol] for many keys, in one read.
func (v *View) Symbols(keys []graph.Key) []*graph.Symbol {
	v.Keep(v.DB.SymbolsAmong(slices.DeleteFunc(slices.Clone(keys), func(key graph.Key) bool { return v.symbols[key] != nil })))
	symbols := make([]*graph.Symbol, len(keys))
	for i, key := range keys {
		symbols[i] = v.Symbol(key)
	}
	return symbols
}

// SymbolsIn returns a file's symbols in source order, after that of the file itself.
func (v *View) SymbolsIn(file graph.FileKey) []*graph.Symbol { return v.Keep(v.DB.SymbolsIn(file)) }

// Keep remembers the symbols that a query found.
func (v *View) Keep(found []graph.Symbol, err error) []*graph.Symbol {
	v.Check(err)
	symbols := make([]*graph.Symbol, len(found))
	for i := range found {
		symbols[i] = &found[i]
		v.symbols[found[i].Key] = symbols[i]
	}
	return symbols
}

// Declarations returns every place that declares a symbol, its own first. That
// of a file is all of its lines.
func (v *View) Declarations(s *graph.Symbol) []graph.Declaration {
	own := graph.Declaration{Symbol: s.Key, File: s.File, Span: s.Span}
	switch {
	case s.External():
		return nil
	case s.Kind == graph.KindFile:
		own.Span = graph.Span{Line: 1, Col: 1, StartLine: 1, EndLine: int32(v.File(s.File).Lines)}
		return []graph.Declaration{own}
	}
	further, err := v.DB.Declarations(s.Key)
	v.Check(err)
	return append([]graph.Declaration{own}, further...)
}

// IndexedText returns a file's text as it was indexed, which is what the graph's
// positions refer to. It has no lines if the text was left out.
func (v *View) IndexedText(file graph.FileKey) *lines.Text {
	if text := v.texts[file]; text != nil {
		return text
	}
	data, err := v.DB.Text(file)
	if v.Check(err) && data == nil && file != 0 && v.Changes() != nil {
		// A graph without source borrows that of a file which has not changed.
		if f := v.File(file); f.Lines > 0 {
			if text := v.Changes().Read(f.Path); graph.HashText(text.Bytes) == f.Hash {
				data = text.Bytes
			}
		}
	}
	v.texts[file] = lines.Of(data)
	v.textBytes += len(data)
	return v.texts[file]
}
