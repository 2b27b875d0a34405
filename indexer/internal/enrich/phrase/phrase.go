// Package phrase reads what a graph does not keep: the arguments of a call, the
// value that a name was given, and the text that an expression spells.
//
// It works on tokens and brackets, which are much the same in every language
// that it serves, and asks the graph what names mean. A file is read on first use.
package phrase

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"example.com/codegraph/internal/graph"
)

// A Reader reads the files of one graph.
type Reader struct {
	*graph.Graph
	files map[graph.FileKey]*File
	uses  map[graph.Key][]*graph.Occurrence // calls and writes, on first use
}

// NewReader returns a reader of g.
func NewReader(g *graph.Graph) *Reader { return &Reader{Graph: g, files: map[graph.FileKey]*File{}} }

// A File is a file's tokens, with its part of the graph.
type File struct {
	*graph.File
	Occurrences []graph.Occurrence
	Symbols     []graph.Symbol // without that of the file

	reader *Reader
	tokens []token
	words  map[string][]int32 // on first use
}

// Read returns a file.
func (r *Reader) Read(key graph.FileKey) *File {
	if f := r.files[key]; f != nil {
		return f
	}
	f := &File{File: r.File(key), reader: r, Occurrences: r.OccurrencesIn(key)}
	f.tokens = lex(string(f.Text), f.Language)
	rest := r.Symbols[f.Symbol:]
	f.Symbols = rest[:sort.Search(len(rest), func(i int) bool { return rest[i].File != key })]
	r.files[key] = f
	return f
}

// OccurrencesIn returns those of a file, without reading it.
func (r *Reader) OccurrencesIn(key graph.FileKey) []graph.Occurrence {
	first := func(key graph.FileKey) int {
		return sort.Search(len(r.Occurrences), func(i int) bool { return r.Occurrences[i].File >= key })
	}
	return r.Occurrences[first(key):first(key+1)]
}

// Uses yields the name at each call of a symbol, or at each write, outside tests.
func (r *Reader) Uses(symbol graph.Key, use graph.Use) iter.Seq[Expr] {
	if r.uses == nil {
		r.uses = map[graph.Key][]*graph.Occurrence{}
		for i := range r.Occurrences {
			o := &r.Occurrences[i]
			if (o.Use == graph.UseCall || o.Use == graph.UseWrite) && r.File(o.File).Flags&graph.TestFile == 0 && !r.Symbol(o.Symbol).External() {
				r.uses[o.Symbol] = append(r.uses[o.Symbol], o)
			}
		}
	}
	return func(yield func(Expr) bool) {
		for _, o := range r.uses[symbol] {
			if o.Use == use && !yield(r.Read(o.File).at(o.Line, o.Col)) {
				return
			}
		}
	}
}

// NameOf returns the name in a symbol's declaration.
func (r *Reader) NameOf(s *graph.Symbol) Expr { return r.Read(s.File).at(s.Line, s.Col) }

// at returns the first token at or after a position.
func (f *File) at(line, col int32) Expr {
	inner := f.tokens[1 : len(f.tokens)-1]
	i := sort.Search(len(inner), func(i int) bool { return cmp.Or(inner[i].line-line, inner[i].col-col) >= 0 })
	return f.one(int32(i + 1))
}

// All returns the whole file.
func (f *File) All() Expr { return Expr{f, 1, int32(len(f.tokens) - 1)} }

func (f *File) one(i int32) Expr {
	if i <= 0 || int(i) >= len(f.tokens)-1 {
		return Expr{}
	}
	return Expr{f, i, i + 1}
}

// places returns the tokens that are the given word.
func (f *File) places(name string) []int32 {
	if f.words == nil {
		f.words = map[string][]int32{}
		for i := range f.tokens {
			if t := &f.tokens[i]; t.kind == word {
				f.words[t.text] = append(f.words[t.text], int32(i))
			}
		}
	}
	return f.words[name]
}

// Position returns that of the expression's last token.
func (e Expr) Position() (line, col int32) { return e.last().line, e.last().col }

// Symbol returns what the expression's last name means, or nil.
func (e Expr) Symbol() *graph.Symbol {
	if e.Empty() {
		return nil
	}
	i, found := slices.BinarySearchFunc(e.File.Occurrences, e.last(), func(o graph.Occurrence, t *token) int {
		return int(cmp.Or(o.Line-t.line, o.Col-t.col))
	})
	if !found {
		return nil
	}
	return e.File.reader.Symbol(e.File.Occurrences[i].Symbol)
}

// symbolsBefore counts the symbols whose names stand before the expression's last token.
func (e Expr) symbolsBefore() int {
	t, all := e.last(), e.File.Symbols
	return sort.Search(len(all), func(i int) bool { return cmp.Or(all[i].Line-t.line, all[i].Col-t.col) >= 0 })
}

// Declares returns the symbol whose own name the expression ends in, or nil.
func (e Expr) Declares() *graph.Symbol {
	if !e.Empty() {
		if s := e.NextDeclared(); s != nil && s.Line == e.last().line && s.Col == e.last().col {
			return s
		}
	}
	return nil
}

// NextDeclared returns the first symbol that is declared at or after the expression's end, or nil.
func (e Expr) NextDeclared() *graph.Symbol {
	if i := e.symbolsBefore(); i < len(e.File.Symbols) {
		return &e.File.Symbols[i]
	}
	return nil
}

// Within returns the innermost symbol around the expression's end, else that of the file.
func (e Expr) Within() *graph.Symbol {
	all := e.File.Symbols[:e.symbolsBefore()]
	for i := len(all) - 1; i >= 0; i-- {
		if all[i].EndLine >= e.last().line {
			return &all[i]
		}
	}
	return e.File.reader.Symbol(e.File.Symbol)
}
