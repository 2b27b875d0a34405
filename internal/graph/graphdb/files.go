package graphdb

import (
	"database/sql"

	"example.com/codegraph/internal/graph"
)

// Meta returns the value of a key of [graph.Graph.Meta], or "".
func (d *DB) Meta(key string) (string, error) {
	value, err := first(d, scanOne[string], "SELECT value FROM meta WHERE key = ?", key)
	if value == nil {
		return "", err
	}
	return *value, nil
}

// Units returns every unit.
func (d *DB) Units() ([]graph.Unit, error) {
	return list(d, func(rows *sql.Rows, u *graph.Unit) error {
		return rows.Scan(&u.Root, &u.Language, &u.Status, &u.Cause, num(&u.Calls), num(&u.Unresolved))
	}, "SELECT root, language, status, cause, calls, unresolved FROM units ORDER BY key")
}

var selectFiles = "SELECT " + asRecord("key, unit, symbol, flags, lines, hash", "path", "language", "package", "tier", "cause") +
	" FROM files "

func scanFile(rows *sql.Rows, f *graph.File) error {
	return scanRecord(rows, f, func(r *record, f *graph.File) {
		*f = graph.File{
			Key: graph.FileKey(r.int()), Unit: int(r.int()), Symbol: graph.Key(r.int()),
			Flags: graph.FileFlags(r.int()), Lines: int(r.int()), Hash: uint64(r.int()),
			Path: r.text(), Language: r.text(), Package: r.text(), Tier: graph.Tier(r.text()), Cause: graph.Cause(r.text()),
		}
	})
}

// Files returns every file, without its text.
func (d *DB) Files() ([]graph.File, error) { return list(d, scanFile, selectFiles+"ORDER BY key") }

// File returns a file, without its text.
func (d *DB) File(key graph.FileKey) (*graph.File, error) {
	return byKey(d, scanFile, selectFiles+"WHERE key = ?", key)
}

// FileAt returns the file at path, without its text, or nil.
func (d *DB) FileAt(path string) (*graph.File, error) {
	return first(d, scanFile, selectFiles+"WHERE path = ?", path)
}

// Text returns a file's text, or nil if it is empty or was left out.
func (d *DB) Text(key graph.FileKey) ([]byte, error) {
	text, err := first(d, scanOne[blob], "SELECT text FROM sources WHERE file = ?", int64(key))
	if text == nil {
		return nil, err
	}
	return *text, nil
}
