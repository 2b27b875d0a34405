package graphdb

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	_ "github.com/mattn/go-sqlite3" // the driver
)

// ErrDamaged means that a database is not a whole graph. Package artifact exports it.
var ErrDamaged = errors.New("the artifact is damaged or was altered")

// connect opens one connection and keeps it, so that every query sees the same
// file even if its path is replaced or evicted.
func connect(path, options, pragmas string) (*sql.DB, error) {
	name, err := URI(path, options)
	if err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite3", name)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	if _, err := db.Exec(pragmas); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), db.Close())
	}
	return db, nil
}

const (
	readOptions = "mode=ro&immutable=1&_mutex=no"
	readPragmas = "PRAGMA trusted_schema=OFF; PRAGMA mmap_size=2147418112"
)

func connectReadOnly(path string) (*sql.DB, error) { return connect(path, readOptions, readPragmas) }

// URI names a database for the driver, which drops the options of any name
// that does not start with "file:".
func URI(path, options string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/") // a drive letter needs the slash too
	return "file:" + (&url.URL{Path: path}).EscapedPath() + "?" + options, nil
}
