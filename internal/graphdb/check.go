package graphdb

import (
	"database/sql"
	"errors"
	"fmt"
	"strings"
)

// ErrTooNew means that a graph needs a later version of the reader.
var ErrTooNew = errors.New("the graph is in a newer format")

// metaMinReader is the meta key that holds [MinReader], for a database that
// comes without an artifact's frame.
const metaMinReader = "min_reader"

// Check reads the whole database, and fails unless it has this format's schema,
// is sound, and passes the audit. A database from elsewhere must pass it before it is opened.
func Check(path string) error {
	d, err := Open(path)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	defer d.Close()
	db := d.db
	if err := checkSchema(db); err != nil {
		return err
	}
	var verdict string
	if err := db.QueryRow("PRAGMA integrity_check(1)").Scan(&verdict); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	if verdict != "ok" {
		return fmt.Errorf("%w: %s", ErrDamaged, verdict)
	}
	return d.audit()
}

// checkSchema accepts further tables, which a later format may add and this
// reader never touches.
func checkSchema(db *sql.DB) error {
	rows, err := db.Query("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL")
	if err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	statements, err := collect(rows, func(s *string) error { return rows.Scan(s) })
	if err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	has := make(map[string]bool, len(statements))
	for _, statement := range statements {
		has[statement] = true
	}
	if has[schema[0]] {
		var need int
		if db.QueryRow("SELECT value FROM meta WHERE key = ?", metaMinReader).Scan(&need) == nil && need > Version {
			return fmt.Errorf("%w: it needs reader version %d, and this is %d", ErrTooNew, need, Version)
		}
	}
	for _, statement := range schema {
		if !has[statement] {
			head, _, _ := strings.Cut(strings.TrimPrefix(statement, "CREATE "), "(")
			return fmt.Errorf("%w: %s is missing or altered", ErrDamaged, strings.ToLower(head))
		}
	}
	return nil
}
