//go:build !cgo

package graphdb

import (
	"context"
	"errors"
	"time"
)

var errNoCgo = errors.New("SQLite needs a build with cgo")

// Without cgo the driver lacks most of its methods, and opens no database.
type console struct{}

func (*console) close() {}

// Select fails, as [Open] does in such a build.
func (*DB) Select(context.Context, time.Duration, string, RowFunc) ([]string, error) {
	return nil, errNoCgo
}

// Scan fails likewise.
func (*DB) Scan(context.Context, string, func([]any)) error { return errNoCgo }
