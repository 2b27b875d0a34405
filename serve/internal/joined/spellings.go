package joined

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
)

// A nameIn is a name that a member's symbols may have.
type nameIn struct {
	home *Member
	name string
}

// SpellingsIn returns a member's spellings of some names, but for those that another's types explain.
// A graph that does not record its spellings gives its calls whose target is not known.
func (d *DB) SpellingsIn(m *Member, names []string) ([]graph.Spelling, error) {
	all, errAll := raised(m.raiseSpelling)(m.DB.Spellings(names))
	kept, errKept := m.DB.HasSpellings()
	t, errTies := d.ties()
	if err := cmp.Or(errAll, errKept, errTies); err != nil {
		return nil, err
	}
	if !kept {
		calls, err := raised(m.raiseUnresolved)(m.DB.UnresolvedNamed(names))
		if err != nil {
			return nil, err
		}
		for _, u := range calls {
			all = append(all, graph.Spelling{Name: u.Name, File: u.File, Line: u.Line, Col: u.Col, Within: u.Within, Form: graph.FormUnparsed})
		}
	}
	return t.unexplained(all), nil
}

func (t *ties) unexplained(all []graph.Spelling) []graph.Spelling {
	return slices.DeleteFunc(all, func(s graph.Spelling) bool { return s.Form != graph.FormShorthand && t.explains(s.File, s.Line, s.Col) })
}

// SpellingsInUsers is [DB.SpellingsIn] for the members that depend on home. It adds their uses
// of the names that they take from home's packages, and that tie to nothing there.
func (d *DB) SpellingsInUsers(home *Member, names []string) ([]graph.Spelling, error) {
	users := d.UsersOf(home)
	if users == nil {
		return nil, nil
	}
	return byName(&d.spelled, names, func(name string) nameIn { return nameIn{home, name} }, func(s *graph.Spelling) string { return s.Name },
		func(names []string) ([]graph.Spelling, error) {
			spelled, errSpelled := gather(users, func(m *Member) ([]graph.Spelling, error) { return d.SpellingsIn(m, names) })
			untied, errUntied := d.untiedUses(home, names)
			all := slices.Concat(spelled, untied)
			slices.SortStableFunc(all, compareSpellings)
			return slices.CompactFunc(all, func(a, b graph.Spelling) bool { return compareSpellings(a, b) == 0 }), cmp.Or(errSpelled, errUntied)
		})
}

func compareSpellings(a, b graph.Spelling) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
}

func (d *DB) untiedUses(home *Member, names []string) (all []graph.Spelling, _ error) {
	t, err := d.ties()
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		each, err := d.shelf.OccurrencesOfEach(t.untied[nameIn{home, name}])
		if err != nil {
			return nil, err
		}
		for _, o := range slices.Concat(each...) {
			if slices.ContainsFunc(t.at(o.Symbol, o.Position()), func(tie Tie) bool { return tie.Provider.Member == home }) {
				continue
			}
			// Whether it stands for a member or for a plain name is not known, and this form fits both.
			all = append(all, graph.Spelling{Name: name, File: o.File, Line: o.Line, Col: o.Col, Within: o.Within, Form: graph.FormUnparsed})
		}
	}
	return t.unexplained(all), nil
}

// nameUntied files the dependencies' symbols that tie to nothing under their providers and names.
func (s *shelf) nameUntied(t *ties) error {
	providers := map[graph.Key][]*Member{}
	var keys []graph.Key
	for _, tie := range slices.Concat(t.of...) {
		if tie.To == 0 {
			providers[tie.From], keys = append(providers[tie.From], tie.Provider.Member), append(keys, tie.From)
		}
	}
	symbols, err := s.SymbolsAmong(keys)
	t.untied = map[nameIn][]graph.Key{}
	for i := range symbols {
		for _, provider := range providers[symbols[i].Key] {
			at := nameIn{provider, symbols[i].Name}
			t.untied[at] = append(t.untied[at], symbols[i].Key)
		}
	}
	return err
}
