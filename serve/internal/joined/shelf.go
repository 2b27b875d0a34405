package joined

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"sort"
	"strings"
	"sync"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
)

// A shelf holds the members side by side, in one range of keys, and knows nothing of their ties.
type shelf struct {
	*graphdb.DB
	Local   *Member
	Members []*Member // the local one first

	providers map[module][]Provider
}

var errTooMany = errors.New("together the artifacts have more than 2,147,483,647 symbols; name fewer")

func newShelf(sources []Source) (*shelf, error) {
	s := &shelf{DB: sources[0].DB}
	var symbols graph.Key
	var files graph.FileKey
	for place, source := range sources {
		packages, errPackages := source.DB.Packages()
		last, errKeys := source.DB.LastKeys()
		text, errText := source.DB.Meta(graph.MetaSource)
		if err := cmp.Or(errPackages, errKeys, errText); err != nil {
			return nil, fmt.Errorf("%s: %w", source.Name, err)
		}
		if last.Symbol > math.MaxInt32-symbols {
			return nil, errTooMany
		}
		m := &Member{Source: source, Packages: packages, LacksText: text == "none", place: place, symbols: symbols, files: files, inside: last.Inside}
		s.Members, m.handlers = append(s.Members, m), sync.OnceValues(m.readHandlers)
		symbols, files = symbols+last.Symbol, files+last.File
	}
	s.Local, s.providers = s.Members[0], providersOf(s.Members)
	return s, nil
}

// MemberOf returns the member that has a symbol.
func (s *shelf) MemberOf(symbol graph.Key) *Member {
	return s.Members[sort.Search(len(s.Members)-1, func(i int) bool { return symbol <= s.Members[i+1].symbols })]
}

// isOutside reports whether a symbol is a dependency's.
func (s *shelf) isOutside(symbol graph.Key) bool {
	m := s.MemberOf(symbol)
	return m.OwnKey(symbol) > m.inside
}

// MemberOfFile returns the member that has a file. One with key zero is the local one's.
func (s *shelf) MemberOfFile(file graph.FileKey) *Member {
	return s.Members[sort.Search(len(s.Members)-1, func(i int) bool { return file <= s.Members[i+1].files })]
}

// MemberAt returns the member that a path names in its start, "@name", and the rest of the path. Otherwise it returns nil.
func (s *shelf) MemberAt(path string) (_ *Member, rest string) {
	if first, rest, _ := strings.Cut(path, "/"); !s.IsAlone() && strings.HasPrefix(first, "@") {
		for _, m := range s.Members {
			if m.Name == first[1:] {
				return m, rest
			}
		}
	}
	return nil, ""
}

// Symbol returns one symbol.
func (s *shelf) Symbol(key graph.Key) (*graph.Symbol, error) {
	m := s.MemberOf(key)
	symbol, err := m.DB.Symbol(m.OwnKey(key))
	if symbol != nil {
		m.raiseSymbol(symbol)
	}
	return symbol, err
}

// File returns a file, without its text.
func (s *shelf) File(key graph.FileKey) (*graph.File, error) {
	m := s.MemberOfFile(key)
	return m.file(m.DB.File(m.OwnFileKey(key)))
}

// FileAt returns the file at path, or nil. A local folder wins over a member of its name.
func (s *shelf) FileAt(path string) (*graph.File, error) {
	file, err := s.DB.FileAt(path)
	if m, rest := s.MemberAt(path); m != nil && file == nil && err == nil {
		return m.file(m.DB.FileAt(rest))
	}
	return file, err
}

func (m *Member) file(f *graph.File, err error) (*graph.File, error) {
	if f != nil {
		m.raiseFile(f)
	}
	return f, err
}

// Text returns a file's text, or nil if it is empty or was left out.
func (s *shelf) Text(file graph.FileKey) ([]byte, error) {
	m := s.MemberOfFile(file)
	return m.DB.Text(m.OwnFileKey(file))
}

// SymbolsIn returns a file's symbols in source order, after that of the file itself.
func (s *shelf) SymbolsIn(file graph.FileKey) ([]graph.Symbol, error) {
	m := s.MemberOfFile(file)
	return raised(m.raiseSymbol)(m.DB.SymbolsIn(m.OwnFileKey(file)))
}

// SymbolsAround returns a file's symbols whose extent holds a line, outermost first.
func (s *shelf) SymbolsAround(file graph.FileKey, line int32) ([]graph.Symbol, error) {
	m := s.MemberOfFile(file)
	return raised(m.raiseSymbol)(m.DB.SymbolsAround(m.OwnFileKey(file), line))
}

// SymbolsEnding returns a file's symbols whose qualified name ends with suffix.
func (s *shelf) SymbolsEnding(file graph.FileKey, suffix string) ([]graph.Symbol, error) {
	m := s.MemberOfFile(file)
	return raised(m.raiseSymbol)(m.DB.SymbolsEnding(m.OwnFileKey(file), suffix))
}

// Declarations returns the places that declare a symbol, apart from its own.
func (s *shelf) Declarations(symbol graph.Key) ([]graph.Declaration, error) {
	m := s.MemberOf(symbol)
	return raised(m.raiseDeclaration)(m.DB.Declarations(m.OwnKey(symbol)))
}

// DeclarationsIn returns the further declarations that stand in a file.
func (s *shelf) DeclarationsIn(file graph.FileKey) ([]graph.Declaration, error) {
	m := s.MemberOfFile(file)
	return raised(m.raiseDeclaration)(m.DB.DeclarationsIn(m.OwnFileKey(file)))
}

// OccurrencesOf returns the uses of a symbol in its own graph.
func (s *shelf) OccurrencesOf(symbol graph.Key) ([]graph.Occurrence, error) {
	m := s.MemberOf(symbol)
	return raised(m.raiseOccurrence)(m.DB.OccurrencesOf(m.OwnKey(symbol)))
}

// OccurrencesIn returns the occurrences on a file's lines, as its graph has them.
func (s *shelf) OccurrencesIn(file graph.FileKey, from, to int32) ([]graph.Occurrence, error) {
	m := s.MemberOfFile(file)
	return raised(m.raiseOccurrence)(m.DB.OccurrencesIn(m.OwnFileKey(file), from, to))
}

// OccurrencesWithin returns the occurrences that have a symbol as the innermost around them, as its graph has them.
func (s *shelf) OccurrencesWithin(symbol graph.Key) ([]graph.Occurrence, error) {
	m := s.MemberOf(symbol)
	return raised(m.raiseOccurrence)(m.DB.OccurrencesWithin(m.OwnKey(symbol)))
}

// UnresolvedIn returns the calls on a file's lines whose target its graph does not know.
func (s *shelf) UnresolvedIn(file graph.FileKey, from, to int32) ([]graph.Unresolved, error) {
	m := s.MemberOfFile(file)
	return raised(m.raiseUnresolved)(m.DB.UnresolvedIn(m.OwnFileKey(file), from, to))
}

// RelationsFrom returns what a symbol's own graph says that it extends, implements, overrides or constructs.
func (s *shelf) RelationsFrom(symbol graph.Key) ([]graph.Relation, error) {
	m := s.MemberOf(symbol)
	return raised(m.raiseRelation)(m.DB.RelationsFrom(m.OwnKey(symbol)))
}

// RelationsTo is the reverse of [shelf.RelationsFrom].
func (s *shelf) RelationsTo(symbol graph.Key) ([]graph.Relation, error) {
	m := s.MemberOf(symbol)
	return raised(m.raiseRelation)(m.DB.RelationsTo(m.OwnKey(symbol)))
}
