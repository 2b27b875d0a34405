package joined

import (
	"cmp"
	"maps"
	"slices"

	"example.com/codegraph/internal/graph"
)

// closeRelations leads the members' relations with dependencies' symbols on to the real ones,
// adds some that were inferred, and closes them all transitively.
func (s *shelf) closeRelations(t *ties, inferred []graph.Relation) error {
	crossing := map[graph.Key][]graph.Relation{}
	add := func(all ...graph.Relation) {
		for _, r := range all {
			crossing[r.From] = append(crossing[r.From], r)
		}
	}
	stored, err := among(slices.Collect(maps.Keys(t.from)), s.MemberOf, (*Member).OwnKey, func(m *Member, own []graph.Key) ([]graph.Relation, error) {
		return raised(m.raiseRelation)(m.DB.RelationsOfAny(own))
	})
	if err != nil {
		return err
	}
	for _, r := range stored {
		retied, err := t.retie(r, s)
		if err != nil {
			return err
		}
		add(retied...)
	}
	add(inferred...) // last, so that a stored one of the same pair wins
	starts := maps.Clone(crossing)
	for symbol := range crossing { // what lies below one in its own graph crosses too
		below, err := s.RelationsTo(symbol)
		if err != nil {
			return err
		}
		for _, r := range below {
			if r.Kind != graph.Constructs && t.from[r.From] == nil {
				starts[r.From] = nil
			}
		}
	}
	t.above, t.below = map[graph.Key][]graph.Relation{}, map[graph.Key][]graph.Relation{}
	own := map[graph.Key][]graph.Relation{}
	for _, start := range slices.Sorted(maps.Keys(starts)) {
		if t.above[start], err = s.climb(t, start, crossing, own); err != nil {
			return err
		}
		for _, r := range t.above[start] {
			t.below[r.To] = append(t.below[r.To], r)
		}
	}
	return nil
}

// retie returns a stored relation with the real symbols for its tied ends. It drops one that
// leads from a tied symbol to another dependency's: the provider's own graph says that.
func (t *ties) retie(r graph.Relation, s *shelf) (all []graph.Relation, _ error) {
	ends := func(key graph.Key) []Tie {
		if tied := t.from[key]; tied != nil {
			return tied
		}
		return []Tie{{To: key}}
	}
	if t.from[r.From] != nil && (t.from[r.To] != nil || s.isOutside(r.To)) {
		return nil, nil
	}
	above := ends(r.To)
	if slices.ContainsFunc(above, func(tie Tie) bool { return tie.places != nil || tie.end.kind == graph.KindInterface }) {
		heir, err := s.Symbol(r.From)
		if err != nil {
			return nil, err
		}
		above = t.at(r.To, positionOf(heir))
		if r.Kind == graph.Extends && heir.Kind != graph.KindInterface && len(above) > 0 && above[0].end.kind == graph.KindInterface {
			r.Kind = graph.Implements // which Kotlin writes in the same way
		}
	}
	for _, from := range ends(r.From) {
		for _, to := range above {
			all = append(all, graph.Relation{From: from.To, To: to.To, Kind: r.Kind, Direct: r.Direct, Confidence: max(r.Confidence, from.Confidence, to.Confidence)})
		}
	}
	return all, nil
}

// climb returns the relations from a symbol that its own graph lacks. It keeps in own what it reads.
func (s *shelf) climb(t *ties, start graph.Key, crossing, own map[graph.Key][]graph.Relation) (found []graph.Relation, _ error) {
	seen := map[graph.Key]bool{start: true}
	for open := []graph.Relation{{To: start}}; len(open) > 0; open = open[1:] {
		last := open[0]
		if _, read := own[last.To]; !read {
			stored, err := s.RelationsFrom(last.To)
			if err != nil {
				return nil, err
			}
			own[last.To] = slices.DeleteFunc(stored, func(r graph.Relation) bool { return t.from[r.To] != nil })
		}
		for i, r := range slices.Concat(own[last.To], crossing[last.To]) {
			isStored := last.To == start && i < len(own[start])
			if seen[r.To] || last.To != start && (r.Kind == graph.Constructs || last.Kind == graph.Constructs) {
				continue
			}
			if last.To != start {
				r.From, r.Direct, r.Kind, r.Confidence = start, false, max(r.Kind, last.Kind), max(r.Confidence, last.Confidence)
			}
			seen[r.To], open = true, append(open, r)
			if !isStored {
				found = append(found, r)
			}
		}
	}
	return found, nil
}

// RelationsFrom returns what a symbol extends, implements, overrides or constructs, in any member.
func (d *DB) RelationsFrom(symbol graph.Key) ([]graph.Relation, error) {
	return d.withCrossing(func(t *ties) []graph.Relation { return t.above[symbol] })(d.shelf.RelationsFrom(symbol))
}

// RelationsTo returns what extends, implements, overrides or constructs a symbol, in any member.
func (d *DB) RelationsTo(symbol graph.Key) ([]graph.Relation, error) {
	return d.withCrossing(func(t *ties) []graph.Relation { return t.below[symbol] })(d.shelf.RelationsTo(symbol))
}

// RelationsFromAny is [DB.RelationsFrom] for several symbols.
func (d *DB) RelationsFromAny(symbols []graph.Key) ([]graph.Relation, error) {
	return d.withCrossing(func(t *ties) (all []graph.Relation) {
		for _, symbol := range symbols {
			all = append(all, t.above[symbol]...)
		}
		return all
	})(d.shelf.RelationsFromAny(symbols))
}

// withCrossing returns a function that takes stored relations, and puts some that cross in place of those with a tied end.
func (d *DB) withCrossing(crossing func(*ties) []graph.Relation) func([]graph.Relation, error) ([]graph.Relation, error) {
	return func(stored []graph.Relation, errStored error) ([]graph.Relation, error) {
		t, errTies := d.ties()
		if err := cmp.Or(errStored, errTies); err != nil || d.IsAlone() {
			return stored, err
		}
		all := append(slices.DeleteFunc(stored, func(r graph.Relation) bool { return t.from[r.From] != nil || t.from[r.To] != nil }), crossing(t)...)
		slices.SortFunc(all, func(a, b graph.Relation) int {
			return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Kind, b.Kind))
		})
		return slices.Compact(all), nil
	}
}
