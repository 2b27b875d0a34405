package graphdb

import (
	"database/sql"
	"errors"
	"strconv"
	"strings"
)

// The driver crosses into C several times for each column, which costs more than
// finding the row does. So the wide rows are selected as one value, a record:
// the columns joined by spaces, each text after its length in bytes.

// asRecord returns the expression for a record of integer columns, then text columns.
func asRecord(integers string, texts ...string) string {
	for _, column := range texts {
		integers += ", octet_length(" + column + "), " + column
	}
	return "concat_ws(' ', " + integers + ", '.')"
}

// A record is read from the front. A read that fails gives zero, and leaves
// nothing for the reads after it.
type record struct{ rest string }

// scanRecord scans a row that is one record, all of which read must take.
func scanRecord[T any](rows *sql.Rows, v *T, read func(*record, *T)) error {
	var r record
	if err := rows.Scan(&r.rest); err != nil {
		return err
	}
	if read(&r, v); r.rest != "." {
		return errors.New("a row has a value of the wrong type")
	}
	return nil
}

func (r *record) int() int64 {
	digits, rest, _ := strings.Cut(r.rest, " ")
	n, err := strconv.ParseInt(digits, 10, 64)
	if r.rest = rest; err != nil {
		r.rest = ""
		return 0
	}
	return n
}

func (r *record) int32() int32 { return int32(r.int()) }

func (r *record) text() string {
	n := r.int()
	if n < 0 || n >= int64(len(r.rest)) {
		r.rest = ""
		return ""
	}
	text := r.rest[:n]
	r.rest = r.rest[n+1:]
	return text
}

// A blob keeps the bytes that the driver has already copied out of the database,
// where database/sql would copy them again.
type blob []byte

// Scan implements [sql.Scanner].
func (b *blob) Scan(value any) error {
	data, ok := value.([]byte)
	if *b = data; !ok && value != nil {
		return errors.New("a row has another value where bytes belong")
	}
	return nil
}
