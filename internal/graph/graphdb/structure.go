package graphdb

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"

	"example.com/codegraph/internal/graph"
)

// writeStructure adds these rows to [derivedTable]:
//
//	places      for each file: community, betweenness, core, layer, cycle, in, out
//	structure   the rest of [graph.Structure], as JSON
//	complexity  that of each symbol, in order of key
//	dead        for each dead symbol: key − prev.key
//	hooks       likewise
func writeStructure(in *inserter, g *graph.Graph) {
	var places, complexity []byte
	for _, p := range g.Structure.Places {
		for _, n := range numbersOf(&p) {
			places = binary.AppendVarint(places, int64(*n))
		}
	}
	for _, n := range g.Complexity {
		complexity = binary.AppendVarint(complexity, int64(n))
	}
	rest, err := json.Marshal(g.Structure)
	in.err = cmp.Or(in.err, err)
	in.into("derived")
	in.row("complexity", complexity)
	in.row("dead", packKeys(g.Dead))
	in.row("hooks", packKeys(g.Hooks))
	in.row("places", places)
	in.row("structure", rest)
}

func packKeys(keys []graph.Key) (packed []byte) {
	var prev graph.Key
	for _, key := range keys {
		packed, prev = binary.AppendVarint(packed, int64(key-prev)), key
	}
	return packed
}

func nextKey(r *varints, prev graph.Key) graph.Key { return prev + graph.Key(r.next()) }

func numbersOf(p *graph.Place) [7]*int32 {
	return [...]*int32{&p.Community, &p.Betweenness, &p.Core, &p.Layer, &p.Cycle, &p.In, &p.Out}
}

// Structure returns the shape of the code. It has no places if none was stored.
func (d *DB) Structure() (*graph.Structure, error) {
	s := new(graph.Structure)
	places, err := derived(d, "places", func(r *varints, p graph.Place) graph.Place {
		for _, n := range numbersOf(&p) {
			*n = int32(r.next())
		}
		return p
	})
	if places == nil {
		return s, err
	}
	rest, err := one[[]byte](d, "SELECT packed FROM derived WHERE name = 'structure'")
	if rest == nil {
		return s, err
	}
	if err := json.Unmarshal(rest, s); err != nil {
		return s, fmt.Errorf("%w: the structure: %w", ErrDamaged, err)
	}
	for _, p := range places {
		if uint(p.Community) > uint(len(s.Communities)) || uint(p.Cycle) > uint(len(s.Cycles)) {
			return s, fmt.Errorf("%w: a file lies in a community or cycle that is not there", ErrDamaged)
		}
	}
	s.Places = places
	return s, nil
}

// Complexity returns that of each symbol, in order of key, or nil if none was stored.
func (d *DB) Complexity() ([]int32, error) {
	return derived(d, "complexity", func(r *varints, _ int32) int32 { return int32(r.next()) })
}

// Dead returns the symbols that nothing can reach.
func (d *DB) Dead() ([]graph.Key, error) {
	return derived(d, "dead", nextKey)
}

// Hooks returns the symbols that a framework may use unnamed, in order.
func (d *DB) Hooks() ([]graph.Key, error) {
	return derived(d, "hooks", nextKey)
}

// Boundaries returns the rules that the repository was configured with.
func (d *DB) Boundaries() (rules []graph.Boundary, err error) {
	data, err := d.Meta(graph.MetaBoundaries)
	if data == "" {
		return nil, err
	}
	if err := json.Unmarshal([]byte(data), &rules); err != nil {
		return nil, fmt.Errorf("%w: the boundaries: %w", ErrDamaged, err)
	}
	return rules, nil
}

// KeysOfLong returns the symbols that have at least so many lines.
func (d *DB) KeysOfLong(lines int) ([]graph.Key, error) {
	return keys[graph.Key](d, "SELECT key FROM symbols WHERE end_line - start_line + 1 >= ?", lines)
}
