package graphdb

import (
	"database/sql"

	"example.com/codegraph/internal/graph"
)

// Meta returns the value of a key of [graph.Graph.Meta], or "".
func (d *DB) Meta(key string) (string, error) {
	return one[string](d, "SELECT value FROM meta WHERE key = ?", key)
}

// Units returns every unit.
func (d *DB) Units() ([]graph.Unit, error) {
	return list(d, func(rows *sql.Rows, u *graph.Unit) error {
		return rows.Scan(&u.Root, &u.Language, &u.Status, &u.Cause, num(&u.Calls), num(&u.Unresolved))
	}, "SELECT root, language, status, cause, calls, unresolved FROM units ORDER BY key")
}

const selectFiles = "SELECT key, unit, symbol, flags, lines, hash, path, language, package, tier, cause FROM files "

func scanFile(rows *sql.Rows, f *graph.File) error {
	return rows.Scan(num(&f.Key), num(&f.Unit), num(&f.Symbol), num(&f.Flags), num(&f.Lines), num(&f.Hash),
		&f.Path, &f.Language, &f.Package, (*string)(&f.Tier), (*string)(&f.Cause))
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

// FoldersLikeRepositories returns the name of each folder "@name" at the top.
func (d *DB) FoldersLikeRepositories() ([]string, error) {
	return list(d, scanOne[string], "SELECT DISTINCT substr(path, 2, instr(path, '/') - 2) FROM files WHERE path GLOB '@*/*'")
}

// Text returns a file's text, or nil if it is empty or was left out.
func (d *DB) Text(key graph.FileKey) ([]byte, error) {
	return one[[]byte](d, "SELECT text FROM sources WHERE file = ?", int64(key))
}
