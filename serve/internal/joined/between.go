package joined

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
)

// UsesFrom returns a member's uses of the others' symbols, by provider and in order of position. It leaves out
// imports, the names of modules, and the unknown members of a value, whose type may be a third package's.
// A use of a name that its provider lacks keeps the dependency's symbol.
func (d *DB) UsesFrom(user *Member) (map[*Member][]graph.Occurrence, error) {
	t, err := d.ties()
	if err != nil || d.IsAlone() {
		return nil, err
	}
	first, keys := map[graph.Key]Tie{}, []graph.Key(nil)
	for _, tie := range t.of[user.place] {
		if old, seen := first[tie.From]; !seen || old.To == 0 && tie.To != 0 {
			first[tie.From], keys = tie, append(keys, tie.From)
		}
	}
	symbols, errSymbols := d.SymbolsAmong(keys)
	values, errValues := d.valuesAmong(symbols, first)
	each, errUses := d.shelf.OccurrencesOfEach(keys)
	if err := cmp.Or(errSymbols, errValues, errUses); err != nil {
		return nil, err
	}
	for i := range symbols {
		if s := &symbols[i]; s.Qualified == "" || first[s.Key].To == 0 && isUnder(s.ID(), values) {
			delete(first, s.Key)
		}
	}
	uses := map[*Member][]graph.Occurrence{}
	for _, o := range slices.Concat(each...) {
		if tie, ok := first[o.Symbol]; ok && o.Use != graph.UseImport && o.Use != graph.UseMention {
			if tie.To != 0 {
				o = tie.lead(o)
			}
			uses[tie.Provider.Member] = append(uses[tie.Provider.Member], o)
		}
	}
	for file, inferred := range t.usesIn {
		for i := 0; i < len(inferred) && d.MemberOfFile(file) == user; i++ {
			if provider := d.MemberOf(inferred[i].Symbol); provider != user {
				uses[provider] = append(uses[provider], inferred[i])
			}
		}
	}
	for _, o := range t.copied[user.place] {
		if provider := d.MemberOf(o.Symbol); o.Use != graph.UseImport && o.Use != graph.UseMention {
			uses[provider] = append(uses[provider], o)
		}
	}
	for _, all := range uses {
		slices.SortFunc(all, graph.CompareOccurrences)
	}
	return uses, nil
}

// valuesAmong returns the ids of those dependencies' symbols that are tied to neither a type nor a module.
func (d *DB) valuesAmong(symbols []graph.Symbol, ties map[graph.Key]Tie) (map[string]bool, error) {
	var keys []graph.Key
	for _, tie := range ties {
		if tie.To != 0 {
			keys = append(keys, tie.To)
		}
	}
	tied, err := d.SymbolsAmong(slices.Compact(slices.Sorted(slices.Values(keys))))
	isValue, ids := map[graph.Key]bool{}, map[string]bool{}
	for i := range tied {
		isValue[tied[i].Key] = !tied[i].Kind.IsType() && tied[i].Kind != graph.KindFile
	}
	for i := range symbols {
		ids[symbols[i].ID()] = isValue[ties[symbols[i].Key].To]
	}
	return ids, err
}

// isUnder reports whether an id is that of a member of one of some others, at any depth.
func isUnder(id string, owners map[string]bool) bool {
	for i := range len(id) {
		if id[i] == '.' && owners[id[:i]] {
			return true
		}
	}
	return false
}

// From joins the same graphs with another member as the local one.
func (d *DB) From(local *Member) (*DB, error) {
	var others []Source
	for _, m := range d.Members {
		if m != local {
			others = append(others, m.Source)
		}
	}
	return Join(local.Source, others)
}

// Named returns the member of a name, or nil.
func (s *shelf) Named(name string) *Member {
	m, _ := s.MemberAt("@" + name)
	return m
}
