package joined

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
)

// Undecided returns the uses in other members that fit several overloads, and so are none of any one.
// The shared can only mean one of some symbols. The open may mean one of them, or another.
func (d *DB) Undecided(symbols []graph.Key) (shared, open []graph.Occurrence, _ error) {
	t, err := d.ties()
	if err != nil {
		return nil, nil, err
	}
	for _, symbol := range symbols {
		if !slices.ContainsFunc(t.to[symbol], func(tie Tie) bool { return tie.rivals != nil }) {
			continue
		}
		uses, err := d.torn.read(symbol, func() ([]tornUse, error) { return d.tornBy(t.to[symbol]) })
		if err != nil {
			return nil, nil, err
		}
		for _, u := range uses {
			if slices.ContainsFunc(u.rivals, func(rival graph.Key) bool { return !slices.Contains(symbols, rival) }) {
				open = append(open, u.Occurrence)
			} else {
				shared = append(shared, u.Occurrence)
			}
		}
	}
	return shared, open, nil
}

// A tornUse is one that may mean any of some overloads.
type tornUse struct {
	graph.Occurrence
	rivals []graph.Key
}

func (s *shelf) tornBy(ties []Tie) (all []tornUse, _ error) {
	for _, tie := range ties {
		if tie.rivals == nil {
			continue
		}
		uses, err := s.usesBy(tie)
		if err != nil {
			return nil, err
		}
		for _, o := range uses {
			all = append(all, tornUse{o, tie.rivals})
		}
	}
	return all, nil
}

// GuessedMembers returns where the users of home name a member of a dependency's type that neither an indexer nor another graph confirms.
// The caller must not change the list.
func (d *DB) GuessedMembers(home *Member, name string) ([]graph.Occurrence, error) {
	return d.guessed.read(nameIn{home, name}, func() ([]graph.Occurrence, error) { return d.readGuessed(home, name) })
}

func (d *DB) readGuessed(home *Member, name string) ([]graph.Occurrence, error) {
	t, errTies := d.ties()
	guessed, err := gather(d.UsersOf(home), func(m *Member) ([]graph.Occurrence, error) {
		named, errNamed := m.DB.SymbolsQualified(name, name)
		var keys []graph.Key
		for i := range named {
			if s := &named[i]; s.External() && s.Qualified != s.Name {
				keys = append(keys, s.Key)
			}
		}
		each, errUses := m.DB.OccurrencesOfEach(keys)
		return raised(m.raiseOccurrence)(slices.Concat(each...), cmp.Or(errNamed, errUses))
	})
	if err := cmp.Or(errTies, err); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(guessed, func(o graph.Occurrence) bool {
		return o.Confidence != graph.Inferred || t.at(o.Symbol, o.Position()) != nil || t.explains(o.File, o.Line, o.Col)
	}), nil
}
