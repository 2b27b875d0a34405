//go:build !cgo

package graphdb

import (
	"context"
	"errors"
	"time"
)

// Without cgo the driver lacks most of its methods, and opens no database.
type console struct{}

func (*console) close() {}

// Select fails, as [Open] does in such a build.
func (*DB) Select(context.Context, time.Duration, string, RowFunc) ([]string, error) {
	return nil, errors.New("SQLite needs a build with cgo")
}
