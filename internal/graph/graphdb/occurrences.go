package graphdb

import (
	"database/sql"

	"example.com/codegraph/internal/graph"
)

// OccurrencesOf returns the uses of a symbol, in order of position.
func (d *DB) OccurrencesOf(symbol graph.Key) ([]graph.Occurrence, error) {
	packed, err := first(d, scanOne[blob], "SELECT packed FROM postings WHERE symbol = ?", int64(symbol))
	if packed == nil {
		return nil, err
	}
	return unpackPostings(symbol, *packed)
}

// MostUses returns a bound on how often a symbol is used, without reading its uses.
func (d *DB) MostUses(symbol graph.Key) (int, error) {
	size, err := first(d, scanOne[int], "SELECT length(packed) FROM postings WHERE symbol = ?", int64(symbol))
	if size == nil {
		return 0, err
	}
	return *size / minPosting, nil
}

// OccurrencesIn returns the occurrences on a file's lines, both ends included.
func (d *DB) OccurrencesIn(file graph.FileKey, from, to int32) ([]graph.Occurrence, error) {
	read := func(r *record, o *graph.Occurrence) {
		*o = graph.Occurrence{File: file, Line: r.int32(), Col: r.int32(), Symbol: graph.Key(r.int()), Within: graph.Key(r.int())}
		setRole(o, r.int())
		setEnd(o, r.int(), r.int())
	}
	return list(d, func(rows *sql.Rows, o *graph.Occurrence) error { return scanRecord(rows, o, read) },
		"SELECT "+asRecord("line, col, symbol, within, role, extra_lines, end_col")+` FROM occurrences
  WHERE file = ? AND line BETWEEN ? AND ? ORDER BY line, col, symbol`, int64(file), int64(from), int64(to))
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
