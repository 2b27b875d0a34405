package joined

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
)

// A Tie says that a dependency's symbol in one member is a real symbol of another.
type Tie struct {
	From       graph.Key
	To         graph.Key // zero if the provider has the module and lacks the name
	Provider   Provider
	Confidence graph.Confidence

	places []graph.Position // those at which it holds, in order; none for all
	rank   int              // of the supplier
	end    end
	rivals []graph.Key // the overloads among which nothing decides, To included; none if it is sure
}

// ties hold all that lies between the members.
type ties struct {
	of   [][]Tie             // by the user's place
	from map[graph.Key][]Tie // those of the provider that fits best come first
	to   map[graph.Key][]Tie

	untied map[nameIn][]graph.Key // the dependencies' symbols that a provider lacks

	// The uses that no member's graph holds, since only another's types explain them.
	usesOf map[graph.Key][]graph.Occurrence
	usesIn map[graph.FileKey][]graph.Occurrence
	copied [][]graph.Occurrence // by the user's place, those of them that its graph gives to a vendored copy

	// The relations that cross from one member to another, transitively closed.
	above, below map[graph.Key][]graph.Relation
	near         []graph.NearMatch

	reaches [][]bool // whether the member at one place depends on that at another, directly or not; each does on itself
}

func (s *shelf) tie() (*ties, error) {
	t := &ties{
		of: make([][]Tie, len(s.Members)), from: map[graph.Key][]Tie{}, to: map[graph.Key][]Tie{},
		usesOf: map[graph.Key][]graph.Occurrence{}, usesIn: map[graph.FileKey][]graph.Occurrence{},
		copied: make([][]graph.Occurrence, len(s.Members)),
	}
	f := newFollower(s, t)
	var copied []graph.Relation
	for _, user := range s.Members {
		f.trim()
		found := f.bind(user)
		copied = append(copied, f.vendored(user)...)
		if f.err != nil {
			return nil, fmt.Errorf("%s: %w", user.Name, f.err)
		}
		t.of[user.place] = found
		for _, tie := range found {
			if tie.To != 0 {
				t.from[tie.From], t.to[tie.To] = append(t.from[tie.From], tie), append(t.to[tie.To], tie)
			}
		}
	}
	if err := s.nameUntied(t); err != nil {
		return nil, err
	}
	t.reaches = s.reaches(t)
	inferred, err := f.infer()
	if err != nil {
		return nil, err
	}
	return t, s.closeRelations(t, append(copied, inferred...))
}

// addUses takes uses that no member's graph holds, with the keys of the joined graph.
func (t *ties) addUses(uses []graph.Occurrence) {
	slices.SortFunc(uses, graph.CompareOccurrences)
	for _, o := range uses {
		t.usesOf[o.Symbol], t.usesIn[o.File] = append(t.usesOf[o.Symbol], o), append(t.usesIn[o.File], o)
	}
}

// best returns those of some ties of a symbol that lead to the provider that fits best.
func best(all []Tie) []Tie {
	if end := slices.IndexFunc(all, func(tie Tie) bool { return tie.Provider.Member != all[0].Provider.Member }); end >= 0 {
		return all[:end]
	}
	return all
}

// at returns the ties of a dependency's symbol that hold at a place.
func (t *ties) at(symbol graph.Key, place graph.Position) (all []Tie) {
	for _, tie := range t.from[symbol] {
		if tie.HoldsAt(place) {
			all = append(all, tie)
		}
	}
	return all
}

// TiesOf returns the ties from a member to the others, with those that lead to no symbol. The caller must not change them.
func (d *DB) TiesOf(user *Member) ([]Tie, error) {
	t, err := d.ties()
	if err != nil || d.IsAlone() {
		return nil, err
	}
	return t.of[user.place], nil
}

// Real returns the symbols that a dependency's symbol stands for, or nil if no member has them.
func (d *DB) Real(symbol graph.Key) (keys []graph.Key, _ error) {
	t, err := d.ties()
	if err != nil {
		return nil, err
	}
	for _, tie := range best(t.from[symbol]) {
		if !slices.Contains(keys, tie.To) {
			keys = append(keys, tie.To)
		}
	}
	return keys, nil
}
