package graphdb

import (
	"context"
	"encoding/binary"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/searchterms"
	"example.com/codegraph/internal/text/lines"
)

// A termIndex is the search index while it is built, in the layout of terms.go.
type termIndex struct {
	byTerm   map[string]*termHits
	byWord   map[string]*termHits // spares stemming a spelling twice; nil for a word with no term
	profiles [planes][]byte
}

type termHits struct {
	packed []byte
	last   graph.Key
}

func indexTerms(ctx context.Context, g *graph.Graph) *termIndex {
	x := &termIndex{byTerm: map[string]*termHits{}, byWord: map[string]*termHits{}}
	for rest := g.Symbols; len(rest) > 0 && !rest[0].External() && ctx.Err() == nil; {
		n := 1
		for n < len(rest) && rest[n].File == rest[0].File {
			n++
		}
		file, text := g.File(rest[0].File), new(lines.Text)
		if hasSource(g) {
			text = lines.Of(file.Text)
		}
		x.addFile(file, text, rest[:n])
		rest = rest[n:]
	}
	return x
}

func (x *termIndex) addFile(file *graph.File, text *lines.Text, symbols []graph.Symbol) {
	owners := lineOwners(text, symbols)
	for i := range symbols {
		s := &symbols[i]
		qualifier, from, to := strings.TrimSuffix(s.Qualified, s.Name), max(s.StartLine, 1), min(s.EndLine, text.Count())
		if s.Kind == graph.KindFile {
			qualifier, from, to = path.Dir(file.Path), 1, text.Count()
		}
		var lengths [Fields]int
		lengths[FieldName] = x.add(s.Key, FieldName, []byte(s.Name))
		lengths[FieldHeader] = x.add(s.Key, FieldHeader, []byte(qualifier+" "+s.Signature+" "+s.Doc))
		for n := from; n <= to; n++ {
			if owners[n] == s.Key {
				lengths[FieldBody] += x.add(s.Key, FieldBody, text.Line(n))
			}
		}
		for f, n := range lengths {
			x.profiles[f] = append(x.profiles[f], lengthCode(n))
		}
		x.profiles[Fields] = append(x.profiles[Fields], byte(traitsOf(file, s)))
	}
}

// lineOwners returns for each line the symbol whose body it counts for. A doc
// comment counts for none, being in a header already, and a field's line counts
// for its type.
func lineOwners(text *lines.Text, symbols []graph.Symbol) []graph.Key {
	owners := make([]graph.Key, text.Count()+1)
	own := func(from, to int32, key graph.Key) {
		for n := max(from, 1); n <= min(to, text.Count()); n++ {
			owners[n] = key
		}
	}
	for i := range symbols { // in source order, so inner symbols come after outer ones
		switch s := &symbols[i]; {
		case s.Kind == graph.KindFile:
			own(1, text.Count(), s.Key)
		case s.Kind != graph.KindField:
			if s.Doc != "" {
				own(text.CommentAbove(s.StartLine), s.StartLine-1, 0)
			}
			own(s.StartLine, s.EndLine, s.Key)
		}
	}
	return owners
}

// add counts the terms of text for a symbol, and returns how many there were.
func (x *termIndex) add(symbol graph.Key, f Field, text []byte) (length int) {
	for word := range searchterms.Words(text) {
		hits := x.hitsOf(word)
		if hits == nil {
			continue
		}
		if hits.last != symbol {
			hits.packed = append(binary.AppendUvarint(hits.packed, uint64(symbol-hits.last)), 0)
			hits.last = symbol
		}
		if at := &hits.packed[len(hits.packed)-1]; (Hit{Frequencies: *at}).Frequency(f) < frequencyLimit[f] {
			*at += 1 << frequencyShift[f]
		}
		length++
	}
	return length
}

func (x *termIndex) hitsOf(word []byte) *termHits {
	hits, known := x.byWord[string(word)]
	if known {
		return hits
	}
	if term := searchterms.Term(word); term != "" {
		hits = x.byTerm[term]
		if hits == nil {
			hits = new(termHits)
			x.byTerm[term] = hits
		}
	}
	x.byWord[string(word)] = hits
	return hits
}

func traitsOf(file *graph.File, s *graph.Symbol) (traits Traits) {
	if file.Flags&graph.TestFile != 0 {
		traits |= InTest
	}
	if file.Flags&(graph.Generated|graph.Vendored) != 0 {
		traits |= Foreign
	}
	if s.Kind == graph.KindFile {
		traits |= IsFile
	}
	if s.Kind.Callable() || s.Kind.IsType() {
		traits |= HasBody
	}
	if s.Flags&graph.Exported != 0 {
		traits |= IsPublic
	}
	return traits
}

func (x *termIndex) write(in *inserter) {
	in.into("terms")
	for _, term := range slices.Sorted(maps.Keys(x.byTerm)) {
		in.row(term, x.byTerm[term].packed)
	}
	in.into("profiles")
	in.row(slices.Concat(x.profiles[:]...))
}
