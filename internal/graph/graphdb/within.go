package graphdb

import (
	"fmt"

	"example.com/codegraph/internal/graph"
)

// The lines of a symbol's declarations; those of a file's symbol are all of them.
const extents = `(SELECT file, min(start_line, line) AS first, iif(kind = 'file', 2147483647, max(end_line, line)) AS last
  FROM symbols WHERE key = ?1 UNION ALL SELECT file, start_line, end_line FROM declarations WHERE symbol = ?1)`

// OccurrencesWithin returns the occurrences that have this symbol as the innermost
// around them. It leaves out where calls end.
func (d *DB) OccurrencesWithin(symbol graph.Key) ([]graph.Occurrence, error) {
	records, err := joined(d, ",", "SELECT group_concat("+asRecord("o.file, line, col, symbol, role")+") FROM "+extents+
		" e CROSS JOIN occurrences o ON o.file = e.file AND line BETWEEN first AND last WHERE within = ?1", int64(symbol))
	all := make([]graph.Occurrence, len(records))
	for i, text := range records {
		r := record{text}
		all[i] = graph.Occurrence{Within: symbol, File: graph.FileKey(r.int()), Line: r.int32(), Col: r.int32(), Symbol: graph.Key(r.int())}
		if setRole(&all[i], r.int()); r.rest != "." {
			return nil, fmt.Errorf("%w: an occurrence has a value of the wrong type", ErrDamaged)
		}
	}
	return all, err
}
