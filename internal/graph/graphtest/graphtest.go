// Package graphtest builds graphs from marked-up source, so that the reading
// side can be tested without an indexer.
//
// A line may end with " ¶ " and marks, separated by ";", which are not part of
// the file's text. Their words are separated by spaces, and "␣" is a space in one:
//
//	file PACKAGE [test] [CAUSE]   about the file; with a cause it is not precise
//	def KIND QUALIFIED [+N]       a symbol whose name is on this line, and that runs N lines on
//	also QUALIFIED [+N]           a further declaration
//	USE ID [inferred] [exact]     an occurrence, such as "call a.go::Run" or "call ext:io::Copy"
//	unknown NAME                  a call with no target
//	is RELATION ID                a relation from the symbol defined last
package graphtest

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/spelling"
)

// Database writes g to a new plain database, which serves as an artifact.
func Database(t testing.TB, g *graph.Graph) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "graph.db")
	if err := graphdb.Write(t.Context(), file, g); err != nil {
		t.Fatal(err)
	}
	return file
}

type mark struct {
	file  graph.FileKey
	line  int32
	text  string
	words []string
	last  graph.Key // the symbol defined last
}

type builder struct {
	graph.Graph
	ids     map[string]graph.Key
	later   []mark
	defined map[string]graph.Key // the last of each path and qualified name
}

// Build returns the graph of marked-up files, given by path. It panics on a wrong mark.
func Build(files map[string]string) *graph.Graph {
	b := &builder{ids: map[string]graph.Key{}, defined: map[string]graph.Key{}}
	b.Meta = map[string]string{graph.MetaPlatform: "linux/amd64"}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		b.addFile(name, files[name])
	}
	count, seen := map[string]int{}, map[string]int{}
	for i := range b.Symbols {
		count[b.Symbols[i].ID()]++
	}
	for i := range b.Symbols {
		s := &b.Symbols[i]
		if id := s.ID(); count[id] > 1 {
			seen[id]++
			s.Namesake = seen[id]
		}
		b.ids[s.ID()] = s.Key
	}
	for _, m := range b.later {
		b.link(m)
	}
	slices.SortStableFunc(b.Occurrences, func(x, y graph.Occurrence) int {
		return int(cmp.Or(int32(x.File-y.File), x.Line-y.Line, x.Col-y.Col))
	})
	slices.SortStableFunc(b.Spellings, func(x, y graph.Spelling) int { return strings.Compare(x.Name, y.Name) })
	return &b.Graph
}

func (b *builder) addFile(name, marked string) {
	f := graph.File{Key: graph.FileKey(len(b.Files) + 1), Path: name, Tier: graph.TierPrecise}
	if l := language.OfPath(name); l.Known() {
		f.Language = l.Name
	}
	f.Symbol = b.add(graph.Symbol{File: f.Key, Path: name, Name: path.Base(name), Kind: graph.KindFile})
	for line := range strings.Lines(marked) {
		text, marks, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ¶ ")
		f.Text, f.Lines = append(append(f.Text, text...), '\n'), f.Lines+1
		for one := range strings.SplitSeq(marks, ";") {
			m := mark{f.Key, int32(f.Lines), text, strings.Fields(one), graph.Key(len(b.Symbols))}
			for i := range m.words {
				m.words[i] = strings.ReplaceAll(m.words[i], "␣", " ")
			}
			switch {
			case len(m.words) == 0:
			case m.words[0] == "file":
				describe(&f, m.words[1:])
			case m.words[0] == "def":
				b.define(&f, m)
			default:
				b.later = append(b.later, m)
			}
		}
	}
	if f.Language == "" {
		f.Tier, f.Cause = graph.TierText, graph.UnknownLanguage
	}
	f.Hash = graph.HashText(f.Text)
	b.Files = append(b.Files, f)
}

func describe(f *graph.File, words []string) {
	f.Package = words[0]
	for _, word := range words[1:] {
		if word == "test" {
			f.Flags |= graph.TestFile
		} else {
			f.Tier, f.Cause = graph.TierSyntax, graph.Cause(word)
		}
	}
}

func (b *builder) add(s graph.Symbol) graph.Key {
	s.Key = graph.Key(len(b.Symbols) + 1)
	b.Symbols = append(b.Symbols, s)
	return s.Key
}

func (b *builder) define(f *graph.File, m mark) {
	s := graph.Symbol{
		File: f.Key, Parent: f.Symbol, Path: f.Path, Kind: graph.Kind(m.words[1]), Name: m.words[2], Qualified: m.words[2],
		Signature: strings.TrimRight(strings.TrimSpace(m.text), " {}:"),
	}
	for i, c := range s.Qualified {
		if parent := b.defined[f.Path+"::"+s.Qualified[:i]]; c == '.' && parent > s.Parent {
			s.Parent, s.Name = parent, s.Qualified[i+1:]
		}
	}
	s.Span = m.span(s.Name)
	if s.Name[0] != '_' && (f.Lang().Visibility != language.ByCapital || s.Name[0] < 'a') {
		s.Flags = graph.Exported
	}
	b.defined[f.Path+"::"+s.Qualified] = b.add(s)
}

func (m mark) span(name string) graph.Span {
	more, _ := strconv.Atoi(m.words[len(m.words)-1]) // zero if there is no "+N"
	col := utf8.RuneCountInString(m.text[:max(strings.Index(m.text, name), 0)]) + 1
	return graph.Span{Line: m.line, Col: int32(col), StartLine: m.line, EndLine: m.line + int32(more)}
}

func (b *builder) link(m mark) {
	switch m.words[0] {
	case "also":
		key := b.key(b.File(m.file).Path + "::" + m.words[1])
		b.Declarations = append(b.Declarations, graph.Declaration{Symbol: key, File: m.file, Span: m.span(b.Symbol(key).Name)})
	case "unknown":
		b.Unresolved = append(b.Unresolved, graph.Unresolved{
			Name: m.words[1], Within: b.within(m), File: m.file, Line: m.line, Col: m.span(m.words[1]).Col,
		})
		at := b.Unresolved[len(b.Unresolved)-1]
		start := strings.Index(m.text, at.Name)
		b.Spellings = append(b.Spellings, graph.Spelling{
			Name: at.Name, File: at.File, Line: at.Line, Col: at.Col, Within: at.Within, Form: spelling.FormAt(m.text, start, start+len(at.Name)),
		})
	case "is":
		kind := graph.Extends
		for kind.String() != m.words[1] && kind < graph.Constructs {
			kind++
		}
		b.Relations = append(b.Relations, graph.Relation{From: m.last, To: b.key(m.words[2]), Kind: kind, Direct: true})
	default:
		use := slices.Index(graph.UseNames(), m.words[0])
		if use < 0 {
			panic(fmt.Sprintf("unknown mark %q", m.words))
		}
		o := graph.Occurrence{Symbol: b.key(m.words[1]), Within: b.within(m), File: m.file, Line: m.line, Use: graph.Use(use)}
		o.Col, o.Exact = m.span(b.Symbol(o.Symbol).Name).Col, slices.Contains(m.words, "exact")
		if slices.Contains(m.words, "inferred") {
			o.Confidence = graph.Inferred
		}
		b.Occurrences = append(b.Occurrences, o)
	}
}

func (b *builder) within(m mark) graph.Key {
	for _, d := range b.Declarations {
		if d.File == m.file && d.StartLine <= m.line && m.line <= d.EndLine {
			return d.Symbol
		}
	}
	key := m.last
	for s := b.Symbol(key); s.Kind != graph.KindFile && s.EndLine < m.line; s = b.Symbol(key) {
		key = s.Parent
	}
	return key
}

func (b *builder) key(id string) graph.Key {
	if b.ids[id] == 0 {
		pkg, qualified, _ := strings.Cut(id, "::")
		if !strings.HasPrefix(pkg, graph.ExternalPrefix) {
			panic("no symbol has the id " + id)
		}
		name := qualified[strings.LastIndex(qualified, ".")+1:]
		b.ids[id] = b.add(graph.Symbol{Path: pkg, Name: name, Qualified: qualified, Kind: graph.KindFunction})
	}
	return b.ids[id]
}
