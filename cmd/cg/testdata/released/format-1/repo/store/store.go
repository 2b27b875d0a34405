// Package store keeps orders.
package store

import "strings"

// A Saver keeps an order under a key.
type Saver interface {
	Save(key string) int
}

// DB keeps orders in memory.
type DB struct{ rows []string }

// Save appends a row, and returns how many there are.
func (d *DB) Save(key string) int {
	row := normalise(key)
	d.rows = append(d.rows, row)
	return len(d.rows)
}

func normalise(key string) string { return strings.ToLower(key) }

func unused() {}

func init() {}

func init() {}
