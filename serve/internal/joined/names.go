package joined

import (
	"slices"

	"example.com/codegraph/internal/graph"
)

// OthersQualified is [Member.SymbolsQualified] for all members but the local one.
func (d *DB) OthersQualified(name, dotted string) ([]graph.Symbol, error) {
	if d.IsAlone() {
		return nil, nil
	}
	found, err := d.named.read([2]string{name, dotted}, func() ([]graph.Symbol, error) {
		return gather(d.Members[1:], func(m *Member) ([]graph.Symbol, error) { return m.SymbolsQualified(name, dotted) })
	})
	return slices.Clone(found), err
}

// SymbolsOutside returns the symbols that any member has of a dependency's package, whose path starts with "ext:".
func (d *DB) SymbolsOutside(path string) ([]graph.Symbol, error) {
	return gather(d.Members, func(m *Member) ([]graph.Symbol, error) { return raised(m.raiseSymbol)(m.DB.SymbolsOutside(path)) })
}

type membersQuery struct {
	home         *Member
	name         string
	ofInterfaces bool
}

// MembersNamed returns the methods, fields and properties that have one of some names, in home and
// in the members that it depends on or that depend on it. If ofInterfaces, their type may be an interface.
func (d *DB) MembersNamed(home *Member, names []string, ofInterfaces bool) ([]graph.Symbol, error) {
	read := func(members []*Member, names []string) ([]graph.Symbol, error) {
		return gather(members, func(m *Member) ([]graph.Symbol, error) {
			return raised(m.raiseSymbol)(m.DB.MembersNamed(names, ofInterfaces))
		})
	}
	all, err := read([]*Member{home}, names)
	related := d.others(home, func(m *Member) bool { return d.Reaches(m, home) || d.Reaches(home, m) })
	if err != nil || related == nil {
		return all, err
	}
	elsewhere, err := byName(&d.members, names,
		func(name string) membersQuery { return membersQuery{home, name, ofInterfaces} },
		func(s *graph.Symbol) string { return s.Name },
		func(names []string) ([]graph.Symbol, error) { return read(related, names) })
	return append(all, elsewhere...), err
}

// others returns the members but one that pass a test.
func (d *DB) others(but *Member, ok func(*Member) bool) (found []*Member) {
	for _, m := range d.Members {
		if m != but && ok(m) {
			found = append(found, m)
		}
	}
	return found
}

// byName returns what a memo has for each of some names, after it has read those that it lacks in one go.
func byName[K comparable, T any](kept *memo[K, T], names []string, keyOf func(string) K, nameOf func(*T) string, read func([]string) ([]T, error)) (all []T, _ error) {
	var missing []string
	for _, name := range names {
		list, known := kept.get(keyOf(name))
		if all = append(all, list...); !known {
			missing = append(missing, name)
		}
	}
	if missing == nil {
		return all, nil
	}
	found, err := read(missing)
	if err != nil {
		return nil, err
	}
	lists := map[string][]T{}
	for i := range found {
		name := nameOf(&found[i])
		lists[name] = append(lists[name], found[i])
	}
	for _, name := range missing {
		kept.put(keyOf(name), lists[name])
	}
	return append(all, found...), nil
}
