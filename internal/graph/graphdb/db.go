package graphdb

import (
	"database/sql"
	"fmt"
	"os"
	"slices"
	"sync"
)

// A DB reads one graph through a memory map. It is safe for concurrent use.
type DB struct {
	db           *sql.DB
	hasSpellings func() (bool, error)
	keepsChains  func() (bool, error)

	path string
	file os.FileInfo // what path led to when it was opened
}

// Open maps the database at path, which has passed [Check]. It writes nothing.
func Open(path string) (*DB, error) {
	file, _ := os.Stat(path) // the driver reports a missing file
	db, err := connect(path, readOptions+keepStatements, ReadPragmas)
	if err != nil {
		return nil, err
	}
	d := &DB{db: db, path: path, file: file}
	d.hasSpellings = sync.OnceValues(func() (bool, error) { return d.has(spellingsTable) })
	d.keepsChains = sync.OnceValues(func() (bool, error) { return d.has(chainsTable) })
	return d, nil
}

// Close releases the map and the file.
func (d *DB) Close() error { return d.db.Close() }

// list returns every row of a query.
func list[T any](d *DB, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := d.db.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		all = append(all, *new(T))
		if err := scan(rows, &all[len(all)-1]); err != nil {
			return nil, damaged(err)
		}
	}
	return all, rows.Err()
}

// first returns the first row of a query, or nil.
func first[T any](d *DB, scan func(*sql.Rows, *T) error, query string, args ...any) (*T, error) {
	all, err := list(d, scan, query, args...)
	if len(all) == 0 {
		return nil, err
	}
	return &all[0], nil
}

// byKey returns the row that another row refers to, and that must be there.
func byKey[T any, K ~int32](d *DB, scan func(*sql.Rows, *T) error, query string, key K) (*T, error) {
	v, err := first(d, scan, query, int64(key))
	if v == nil && err == nil {
		err = fmt.Errorf("%w: no row has the key %d", ErrDamaged, key)
	}
	return v, err
}

// one returns the value of a query's first row, or zero if it has no row.
func one[T any](d *DB, query string, args ...any) (value T, _ error) {
	found, err := first(d, scanOne[T], query, args...)
	if found != nil {
		value = *found
	}
	return value, err
}

// keys returns a query's one column of keys, sorted.
func keys[K ~int32](d *DB, query string, args ...any) ([]K, error) {
	all, err := list(d, func(rows *sql.Rows, key *K) error { return rows.Scan(num(key)) }, query, args...)
	slices.Sort(all)
	return all, err
}

func scanOne[T any](rows *sql.Rows, v *T) error { return rows.Scan(v) }

// integer scans into an integer type of any name. database/sql would do that
// by reflection and by way of a string.
type integer[T ~int | ~int32 | ~uint8 | ~uint16 | ~uint64] struct{ to *T }

func num[T ~int | ~int32 | ~uint8 | ~uint16 | ~uint64](to *T) integer[T] { return integer[T]{to} }

// Scan implements [sql.Scanner].
func (i integer[T]) Scan(value any) error {
	n, ok := value.(int64)
	if !ok {
		return fmt.Errorf("%T where an integer belongs", value)
	}
	*i.to = T(n)
	return nil
}
