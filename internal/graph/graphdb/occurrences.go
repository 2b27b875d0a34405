package graphdb

import (
	"database/sql"

	"example.com/codegraph/internal/graph"
)

// OccurrencesOf returns the uses of a symbol, in order of position.
func (d *DB) OccurrencesOf(symbol graph.Key) ([]graph.Occurrence, error) {
	packed, err := one[[]byte](d, "SELECT packed FROM postings WHERE symbol = ?", int64(symbol))
	if packed == nil {
		return nil, err
	}
	return unpackPostings(symbol, packed)
}

// MostUses returns a bound on how often a symbol is used, without reading its uses.
func (d *DB) MostUses(symbol graph.Key) (int, error) {
	size, err := one[int](d, "SELECT length(packed) FROM postings WHERE symbol = ?", int64(symbol))
	return size / minPosting, err
}

func scanOccurrence(rows *sql.Rows, o *graph.Occurrence) error {
	var role, extraLines, endCol int64
	err := rows.Scan(num(&o.File), num(&o.Line), num(&o.Col), num(&o.Symbol), num(&o.Within), &role, &extraLines, &endCol)
	setRole(o, role)
	setEnd(o, extraLines, endCol)
	return err
}

// OccurrencesIn returns the occurrences on a file's lines, both ends included.
func (d *DB) OccurrencesIn(file graph.FileKey, from, to int32) ([]graph.Occurrence, error) {
	return list(d, scanOccurrence, `SELECT file, line, col, symbol, within, role, extra_lines, end_col FROM occurrences
  WHERE file = ? AND line BETWEEN ? AND ? ORDER BY line, col, symbol`, int64(file), int64(from), int64(to))
}

// The lines of a symbol's declarations; those of a file's symbol are all of them.
const extents = `(SELECT file, min(start_line, line) AS first, iif(kind = 'file', 2147483647, max(end_line, line)) AS last
  FROM symbols WHERE key = ?1 UNION ALL SELECT file, start_line, end_line FROM declarations WHERE symbol = ?1)`

// OccurrencesWithin returns the occurrences that have this symbol as the innermost
// around them. It leaves out where calls end.
func (d *DB) OccurrencesWithin(symbol graph.Key) ([]graph.Occurrence, error) {
	return list(d, scanOccurrence, "SELECT o.file, line, col, symbol, within, role, 0, 0 FROM "+extents+
		" e CROSS JOIN occurrences o ON o.file = e.file AND line BETWEEN first AND last WHERE within = ?1", int64(symbol))
}

const selectUnresolved = "SELECT name, file, line, col, within FROM unresolved "

func scanUnresolved(rows *sql.Rows, u *graph.Unresolved) error {
	return rows.Scan(&u.Name, num(&u.File), num(&u.Line), num(&u.Col), num(&u.Within))
}

// UnresolvedIn returns the calls on a file's lines whose target is not known.
func (d *DB) UnresolvedIn(file graph.FileKey, from, to int32) ([]graph.Unresolved, error) {
	return list(d, scanUnresolved, selectUnresolved+"WHERE file = ? AND line BETWEEN ? AND ? ORDER BY line, col",
		int64(file), int64(from), int64(to))
}
