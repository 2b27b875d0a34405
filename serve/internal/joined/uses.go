package joined

import (
	"cmp"
	"maps"
	"slices"

	"example.com/codegraph/internal/graph"
)

// OccurrencesOf returns the uses of a symbol in all members, in order of position.
func (d *DB) OccurrencesOf(symbol graph.Key) ([]graph.Occurrence, error) {
	own, errOwn := d.shelf.OccurrencesOf(symbol)
	t, errTies := d.ties()
	if err := cmp.Or(errOwn, errTies); err != nil {
		return nil, err
	}
	return d.withUsesElsewhere(t, symbol, own)
}

// OccurrencesOfEach returns the uses of each symbol that has any, by rising key.
// They include what is [DB.Undecided] among these symbols alone.
func (d *DB) OccurrencesOfEach(symbols []graph.Key) ([][]graph.Occurrence, error) {
	each, errOwn := d.shelf.OccurrencesOfEach(symbols)
	t, errTies := d.ties()
	if err := cmp.Or(errOwn, errTies); err != nil || d.IsAlone() {
		return each, err
	}
	own := map[graph.Key][]graph.Occurrence{}
	for _, symbol := range symbols {
		own[symbol] = nil
	}
	for _, uses := range each {
		own[uses[0].Symbol] = uses
	}
	shared, _, err := d.Undecided(symbols)
	if err != nil {
		return nil, err
	}
	for _, o := range shared {
		own[o.Symbol] = append(own[o.Symbol], o)
	}
	each = nil
	for _, symbol := range slices.Sorted(maps.Keys(own)) {
		uses, err := d.withUsesElsewhere(t, symbol, own[symbol])
		if err != nil {
			return nil, err
		}
		if len(uses) > 0 {
			each = append(each, uses)
		}
	}
	return each, nil
}

func (d *DB) withUsesElsewhere(t *ties, symbol graph.Key, own []graph.Occurrence) ([]graph.Occurrence, error) {
	if t.to[symbol] == nil && t.usesOf[symbol] == nil {
		return own, nil
	}
	elsewhere, err := d.used.read(symbol, func() ([]graph.Occurrence, error) {
		all := slices.Clone(t.usesOf[symbol])
		for _, tie := range t.to[symbol] {
			if tie.rivals != nil {
				continue
			}
			uses, err := d.usesBy(tie)
			if err != nil {
				return nil, err
			}
			all = append(all, uses...)
		}
		slices.SortFunc(all, graph.CompareOccurrences)
		return all, nil
	})
	all := slices.Concat(own, elsewhere)
	slices.SortFunc(all, graph.CompareOccurrences)
	return all, err
}

// usesBy returns the uses that a tie gives its real symbol.
func (s *shelf) usesBy(tie Tie) (all []graph.Occurrence, _ error) {
	uses, err := s.OccurrencesOf(tie.From)
	for _, o := range uses {
		if tie.HoldsAt(o.Position()) {
			all = append(all, tie.lead(o))
		}
	}
	return all, err
}

// lead turns a use of a dependency's symbol into one of the real symbol.
func (t Tie) lead(o graph.Occurrence) graph.Occurrence {
	o.Symbol, o.Confidence = t.To, max(o.Confidence, t.Confidence)
	t.end.decide(&o)
	return o
}

// OccurrencesIn returns the occurrences on a file's lines, both ends included.
func (d *DB) OccurrencesIn(file graph.FileKey, from, to int32) ([]graph.Occurrence, error) {
	stored, errStored := d.shelf.OccurrencesIn(file, from, to)
	t, errTies := d.ties()
	if err := cmp.Or(errStored, errTies); err != nil || d.IsAlone() {
		return stored, err
	}
	return t.leadAll(stored, file, func(o *graph.Occurrence) bool { return from <= o.Line && o.Line <= to }), nil
}

// OccurrencesWithin returns the occurrences that have this symbol as the innermost around them.
func (d *DB) OccurrencesWithin(symbol graph.Key) ([]graph.Occurrence, error) {
	stored, errStored := d.shelf.OccurrencesWithin(symbol)
	t, errTies := d.ties()
	if err := cmp.Or(errStored, errTies); err != nil || d.IsAlone() {
		return stored, err
	}
	s, err := d.Symbol(symbol)
	if err != nil {
		return nil, err
	}
	return t.leadAll(stored, s.File, func(o *graph.Occurrence) bool { return o.Within == symbol }), nil
}

// leadAll leads some stored occurrences to the real symbols, and adds those of a file's inferred ones that belong with them.
func (t *ties) leadAll(stored []graph.Occurrence, file graph.FileKey, belongs func(*graph.Occurrence) bool) (all []graph.Occurrence) {
	for _, o := range stored {
		tied := slices.DeleteFunc(best(t.at(o.Symbol, o.Position())), func(tie Tie) bool { return tie.rivals != nil })
		if len(tied) == 0 {
			all = append(all, o)
		}
		for _, tie := range tied {
			all = append(all, tie.lead(o))
		}
	}
	for _, o := range t.usesIn[file] {
		if belongs(&o) {
			all = append(all, o)
		}
	}
	slices.SortFunc(all, graph.CompareOccurrences)
	return all
}

// UnresolvedIn returns the calls on a file's lines whose target is not known.
func (d *DB) UnresolvedIn(file graph.FileKey, from, to int32) ([]graph.Unresolved, error) {
	stored, errStored := d.shelf.UnresolvedIn(file, from, to)
	t, errTies := d.ties()
	if err := cmp.Or(errStored, errTies); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(stored, func(u graph.Unresolved) bool { return t.explains(u.File, u.Line, u.Col) }), nil
}

// explains reports whether another member's types give a meaning to the name at a position.
func (t *ties) explains(file graph.FileKey, line, col int32) bool {
	_, found := slices.BinarySearchFunc(t.usesIn[file], graph.Occurrence{Line: line, Col: col}, func(a, b graph.Occurrence) int {
		return int(cmp.Or(a.Line-b.Line, a.Col-b.Col))
	})
	return found
}
