package joined

import (
	"slices"

	"example.com/codegraph/internal/graph"
)

// gather joins what read gives for each of some members.
func gather[T any](members []*Member, read func(*Member) ([]T, error)) (all []T, _ error) {
	for _, m := range members {
		found, err := read(m)
		if err != nil {
			return nil, err
		}
		if all == nil {
			all = found
		} else {
			all = append(all, found...)
		}
	}
	return all, nil
}

// among divides keys by member, in the members' order, and joins what read gives for each one's own keys.
func among[K ~int32, T any](keys []K, memberOf func(K) *Member, ownKey func(*Member, K) K, read func(*Member, []K) ([]T, error)) ([]T, error) {
	var members []*Member
	own := map[*Member][]K{}
	for _, key := range keys {
		m := memberOf(key)
		if own[m] == nil {
			members = append(members, m)
		}
		own[m] = append(own[m], ownKey(m, key))
	}
	slices.SortFunc(members, compareMembers)
	return gather(members, func(m *Member) ([]T, error) { return read(m, own[m]) })
}

func compareMembers(a, b *Member) int { return a.place - b.place }

// SymbolsAmong returns the symbols that have the given keys.
func (s *shelf) SymbolsAmong(symbols []graph.Key) ([]graph.Symbol, error) {
	return among(symbols, s.MemberOf, (*Member).OwnKey, func(m *Member, own []graph.Key) ([]graph.Symbol, error) {
		return raised(m.raiseSymbol)(m.DB.SymbolsAmong(own))
	})
}

// SymbolsUnder returns the symbols of some parents, in order of key.
func (s *shelf) SymbolsUnder(parents ...graph.Key) ([]graph.Symbol, error) {
	return among(parents, s.MemberOf, (*Member).OwnKey, func(m *Member, own []graph.Key) ([]graph.Symbol, error) {
		return raised(m.raiseSymbol)(m.DB.SymbolsUnder(own...))
	})
}

// FilesAmong returns the files that have the given keys, without their texts.
func (s *shelf) FilesAmong(files []graph.FileKey) ([]graph.File, error) {
	return among(files, s.MemberOfFile, (*Member).OwnFileKey, func(m *Member, own []graph.FileKey) ([]graph.File, error) {
		return raised(m.raiseFile)(m.DB.FilesAmong(own))
	})
}

// RelationsFromAny is [shelf.RelationsFrom] for several symbols.
func (s *shelf) RelationsFromAny(symbols []graph.Key) ([]graph.Relation, error) {
	return among(symbols, s.MemberOf, (*Member).OwnKey, func(m *Member, own []graph.Key) ([]graph.Relation, error) {
		return raised(m.raiseRelation)(m.DB.RelationsFromAny(own))
	})
}

// OccurrencesOfEach is [shelf.OccurrencesOf] for each symbol that has any, by rising key.
func (s *shelf) OccurrencesOfEach(symbols []graph.Key) ([][]graph.Occurrence, error) {
	return among(symbols, s.MemberOf, (*Member).OwnKey, func(m *Member, own []graph.Key) ([][]graph.Occurrence, error) {
		each, err := m.DB.OccurrencesOfEach(own)
		for _, uses := range each {
			for i := range uses {
				m.raiseOccurrence(&uses[i])
			}
		}
		return each, err
	})
}

// SymbolsQualified is that of the member's DB, with the keys and paths of the joined graph.
func (m *Member) SymbolsQualified(name, dotted string) ([]graph.Symbol, error) {
	return raised(m.raiseSymbol)(m.DB.SymbolsQualified(name, dotted))
}

// SymbolsNamed is that of the member's DB, with the keys and paths of the joined graph.
func (m *Member) SymbolsNamed(name string) ([]graph.Symbol, error) {
	return raised(m.raiseSymbol)(m.DB.SymbolsNamed(name))
}
