package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"time"

	reader "github.com/ledongthuc/pdf"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/repo"
)

// The reader believes what a file says of its sizes and references. Running out
// of stack or memory cannot be recovered from, so these checks come before it.
const (
	patience   = 30 * time.Second
	maxPages   = 10_000
	maxReads   = 100_000 // of the file, for one page; each step of a loop of references takes one
	maxContent = 4 << 20 // of one page's instructions, unpacked
)

// hugeTable finds ten million or more where the reader would allocate as many entries.
var hugeTable = lazyregexp.New(`(?:/(?:Size|Columns)\s+|/(?:Index|W)\s*\[[\d\s+]*?|\bxref\s+)\+?[1-9]\d{7}`)

// A meter is a file that ends the reader's work after too many reads, or once nobody waits for it.
type meter struct {
	*bytes.Reader
	reads int
	until time.Time
}

func (m *meter) ReadAt(p []byte, at int64) (int, error) {
	m.reads++
	if m.reads > maxReads || time.Now().After(m.until) {
		panic("its references go round in a loop") // the reader drops some errors
	}
	return m.Reader.ReadAt(p, at)
}

// checkStreams refuses a stream of objects that lies in such a stream. The format
// forbids it, and the reader would recur without a read. It does not export its table.
func checkStreams(document *reader.Reader) error {
	table := reflect.ValueOf(document).Elem().FieldByName("xref")
	packed := func(i int) bool { return i < table.Len() && table.Index(i).FieldByName("inStream").Bool() }
	for i := range table.Len() {
		if packed(i) && packed(int(table.Index(i).FieldByName("stream").FieldByName("id").Uint())) {
			return errors.New("a stream of objects lies inside another")
		}
	}
	return nil
}

// checkContent refuses a page whose instructions unpack to too much.
func checkContent(page reader.Page) error {
	contents, left := page.V.Key("Contents"), int64(maxContent)
	for i := range max(contents.Len(), 1) {
		stream := contents
		if contents.Kind() == reader.Array {
			stream = contents.Index(i)
		}
		n, _ := io.CopyN(io.Discard, stream.Reader(), left) // the reader meets any error again
		left -= n
		if left == 0 {
			return fmt.Errorf("%w: a page is too large", repo.ErrTooCostly)
		}
	}
	return nil
}
