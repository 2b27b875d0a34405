package apidiff

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/language/header"
	"example.com/codegraph/internal/text/lines"
)

// A Version is one state of a repository: a graph, or a graph with edits laid over it. It reads
// what it is asked for, and keeps the first error.
type Version struct {
	db      *graphdb.DB
	err     error
	files   map[graph.FileKey]*file
	symbols map[graph.Key]*graph.Symbol
	members map[graph.Key][]*graph.Symbol // by their owner
	headers map[*graph.Symbol][]*header.Header

	primaries map[*graph.Symbol]*graph.Symbol // by their class; on first use
	written   map[graph.Key][]*graph.Symbol   // the bases that edits gave to types

	exports  map[graph.Key][]graph.Export // by holder; nil if the graph's writer recorded none
	packages *graph.Packages              // likewise

	// bySignatures says to read no source, since the other version has none: what only one side shows would pass for a change.
	bySignatures bool
}

type file struct {
	*graph.File
	text    *lines.Text                // nil until it is read; it has no lines if the graph has no source
	further map[graph.Key][]graph.Span // likewise
	edit    *Edit                      // nil for a file that is as indexed
}

// Read returns the version that a graph describes.
func Read(db *graphdb.DB) (*Version, error) {
	v := &Version{db: db, files: map[graph.FileKey]*file{}, symbols: map[graph.Key]*graph.Symbol{}, headers: map[*graph.Symbol][]*header.Header{}}
	files, err := db.Files()
	v.check(err)
	for i := range files {
		f := &files[i]
		if !isProduct(f) {
			continue
		}
		v.files[f.Key] = &file{File: f}
		symbols, err := db.SymbolsIn(f.Key)
		v.check(err)
		for j := range symbols {
			v.symbols[symbols[j].Key] = &symbols[j]
		}
	}
	v.groupMembers()
	v.packages, err = db.Packages()
	v.check(err)
	v.readExports()
	return v, v.err
}

func (v *Version) readExports() {
	kept, errKept := v.db.KeepsExports()
	all, errAll := v.db.Exports()
	if v.check(cmp.Or(errKept, errAll)); kept {
		v.exports = map[graph.Key][]graph.Export{}
	}
	for _, e := range all {
		v.exports[e.Holder] = append(v.exports[e.Holder], e)
	}
}

func isProduct(f *graph.File) bool {
	return f.Lang().Known() && !f.Lang().Stored && f.Flags&(graph.TestFile|graph.Vendored) == 0
}

func (v *Version) check(err error) { v.err = cmp.Or(v.err, err) }

func (v *Version) groupMembers() {
	v.members = map[graph.Key][]*graph.Symbol{}
	for _, s := range v.symbols {
		v.members[s.Parent] = append(v.members[s.Parent], s)
	}
	for _, all := range v.members {
		slices.SortFunc(all, func(a, b *graph.Symbol) int { return cmp.Compare(a.Key, b.Key) })
	}
}

func (v *Version) text(f *file) *lines.Text {
	if f.text == nil {
		data, err := v.db.Text(f.Key)
		v.check(err)
		f.text = lines.Of(data)
	}
	return f.text
}

// spans returns where a symbol is declared in its file, its own place first.
func (v *Version) spans(s *graph.Symbol) []graph.Span {
	f := v.files[s.File]
	if f.further == nil {
		f.further = map[graph.Key][]graph.Span{}
		all, err := v.db.DeclarationsIn(f.Key)
		v.check(err)
		for _, d := range all {
			if at, ok := f.edit.place(d.Span); ok {
				f.further[d.Symbol] = append(f.further[d.Symbol], at)
			}
		}
	}
	return append([]graph.Span{s.Span}, f.further[s.Key]...)
}

// forms returns the headers that users of a symbol see: its own, or those of its overloads.
func (v *Version) forms(s *graph.Symbol) []*header.Header {
	if known := v.headers[s]; known != nil {
		return known
	}
	f, spans := v.files[s.File], v.spans(s)
	text := v.text(f)
	if v.bySignatures {
		text = new(lines.Text)
	}
	if !s.Kind.Callable() || f.Lang().Headers.Hints || text.Count() == 0 {
		spans = spans[:1]
	}
	var all []*header.Header
	for _, at := range spans {
		source := sourceOf(s, text, at)
		source.Owner, source.IsEntry = v.ownersHeader(s), v.isEntry(s)
		all = append(all, header.Read(f.Lang(), source))
	}
	if len(all) > 1 && all[0].HasBody { // which only serves the overloads
		all = all[1:]
	}
	v.headers[s] = all
	return all
}

func (v *Version) header(s *graph.Symbol) *header.Header { return v.forms(s)[0] }

func (v *Version) ownersHeader(s *graph.Symbol) *header.Header {
	if owner := v.symbols[s.Parent]; owner != nil && (owner.Kind.IsType() || owner.Kind == graph.KindModule) && strings.Count(s.Qualified, ".") > strings.Count(owner.Qualified, ".") {
		return v.header(owner)
	}
	return nil
}

// isEntry reports whether a symbol stands in the value of an object.
func (v *Version) isEntry(s *graph.Symbol) bool {
	owner := v.symbols[s.Parent]
	return owner != nil && (owner.Kind == graph.KindConstant || owner.Kind == graph.KindVariable || v.isEntry(owner))
}

// sourceOf takes a declaration from its file's text, or else from its signature, which may be cut short.
func sourceOf(s *graph.Symbol, text *lines.Text, at graph.Span) header.Source {
	source := header.Source{Name: s.Name, IsType: s.Kind.IsType(), IsProperty: s.Kind == graph.KindProperty, After: s.Signature}
	whole, name := []byte(s.Signature), -1
	if at.Line >= 1 && at.Line <= text.Count() {
		first := max(min(at.StartLine, at.Line), 1)
		whole, name = text.Range(first, max(at.EndLine, at.Line)), text.Offset(at.Line, at.Col)-text.Start(first)
	} else {
		for name = range lines.Spellings(whole, s.Name) {
			break
		}
	}
	if name < 0 {
		return source
	}
	end := name
	for _, word := range []string{s.Name, "constructor"} {
		if strings.HasPrefix(string(whole[name:min(len(whole), name+len(word))]), word) {
			end = name + len(word)
		}
	}
	source.Before, source.After = string(whole[max(0, name-header.Reach):name]), string(whole[end:min(len(whole), end+header.Reach)])
	if s.Name == "default" { // an export without a name
		source.After = strings.TrimPrefix(strings.TrimSpace(source.After), "function")
	}
	return source
}

// isInMacro reports whether a symbol stands in the call of a macro, which can give it any attributes and members.
func (v *Version) isInMacro(s *graph.Symbol) bool {
	f := v.files[s.File]
	if !f.Lang().DeclaredModules || !s.Kind.IsType() {
		return false
	}
	for n, depth := s.Line-1, indentOf(v.text(f).Line(s.Line)); n > 0 && depth > 0; n-- {
		if line := v.text(f).Line(n); len(bytes.TrimSpace(line)) > 0 && indentOf(line) < depth {
			return bytes.HasSuffix(bytes.TrimRight(line, " {(["), []byte("!"))
		}
	}
	return false
}

func indentOf(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t")) }

// isPublic reports whether a symbol's own declaration lets users of the package name it.
func (v *Version) isPublic(s *graph.Symbol) bool {
	return s.Flags&graph.Exported != 0 && (!strings.Contains(s.Signature, "pub(") || !v.header(s).Restricted)
}
