package graphdb

import (
	"database/sql"
	"encoding/binary"
	"fmt"

	"example.com/codegraph/internal/graph"
)

// vectorsTable is only in a graph that has [graph.MetaEmbedder]. Its one row holds,
// for each symbol that has a vector, in order of key: key − prev.key as an
// unsigned varint, and then width signed bytes.
const vectorsTable = `CREATE TABLE vectors(width INT, packed BLOB)`

func writeVectors(in *inserter, g *graph.Graph) {
	if len(g.Vectors) == 0 || in.err != nil {
		return
	}
	_, in.err = in.tx.Exec(vectorsTable)
	if in.err != nil {
		return
	}
	var packed []byte
	var prev graph.Key
	for _, v := range g.Vectors {
		packed, prev = binary.AppendUvarint(packed, uint64(v.Symbol-prev)), v.Symbol
		for _, x := range v.Values {
			packed = append(packed, byte(x))
		}
	}
	in.into("vectors")
	in.row(len(g.Vectors[0].Values), packed)
}

// Vectors returns every vector, by symbol.
func (d *DB) Vectors() ([]graph.Vector, error) {
	if has, err := d.has(vectorsTable); !has {
		return nil, err
	}
	var width int
	packed, err := first(d, func(rows *sql.Rows, b *[]byte) error { return rows.Scan(&width, b) }, "SELECT width, packed FROM vectors")
	if packed == nil {
		return nil, err
	}
	var all []graph.Vector
	var key graph.Key
	for rest := *packed; len(rest) > 0; {
		step, n := binary.Uvarint(rest)
		key += graph.Key(step)
		if n <= 0 || key <= 0 || width <= 0 || width > len(rest)-n {
			return nil, fmt.Errorf("%w: the vectors end early", ErrDamaged)
		}
		values := make([]int8, width)
		for i := range values {
			values[i] = int8(rest[n+i])
		}
		all, rest = append(all, graph.Vector{Symbol: key, Values: values}), rest[n+width:]
	}
	return all, nil
}
