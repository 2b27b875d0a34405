package joined

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
)

// UsesFrom returns a member's uses of the others' symbols, by provider and in order of position. It leaves out
// imports, and the names of modules. A use of a name that its provider lacks keeps the dependency's symbol.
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
	each, errUses := d.shelf.OccurrencesOfEach(keys)
	if err := cmp.Or(errSymbols, errUses); err != nil {
		return nil, err
	}
	for i := range symbols {
		if symbols[i].Qualified == "" {
			delete(first, symbols[i].Key)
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
	for _, all := range uses {
		slices.SortFunc(all, graph.CompareOccurrences)
	}
	return uses, nil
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
