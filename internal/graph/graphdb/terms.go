package graphdb

import (
	"encoding/binary"
	"fmt"
	"math"

	"example.com/codegraph/internal/graph"
)

// The search index treats each symbol of the repository as a document of three
// fields, whose terms are those of package searchterms.
//
// A row of the table terms packs the symbols that hold one term, by rising key.
// Each is an unsigned varint, its key less the key before, and then a byte of
// frequencies: the body's in bits 0 to 3, the header's in bits 4 and 5, the
// name's in bits 6 and 7. A frequency stops at the most that its bits hold.
//
// The one row of the table profiles packs four planes, each with a byte for
// every such symbol in order of key: the lengths of the name, the header and
// the body, and then the [Traits]. A length of n terms is stored as n up to 63,
// and past that as 64 + 12·log₂(n/64), in whole steps.

// A Field is a part of a symbol's text.
type Field int

// The fields.
const (
	FieldName   Field = iota // its own name
	FieldHeader              // the names that qualify it, its signature and its doc; a file's folders
	FieldBody                // its lines, less those of the functions and types inside it
	Fields
)

var (
	frequencyShift = [Fields]uint8{6, 4, 0}
	frequencyLimit = [Fields]uint8{3, 3, 15}
)

// A Hit says that a symbol holds a term.
type Hit struct {
	Symbol      graph.Key
	Frequencies uint8 // of all fields, as they are stored
}

// Frequency returns how often the term stands in a field.
func (h Hit) Frequency(f Field) uint8 { return h.Frequencies >> frequencyShift[f] & frequencyLimit[f] }

// Hits returns the symbols that hold a term, by rising key.
func (d *DB) Hits(term string) ([]Hit, error) {
	packed, err := one[[]byte](d, "SELECT packed FROM terms WHERE term = ?", term)
	hits := make([]Hit, 0, len(packed)/2)
	var key graph.Key
	for b := packed; len(b) > 0; {
		step, size := binary.Uvarint(b)
		if size <= 0 || size == len(b) || step == 0 || step > uint64(math.MaxInt32-key) {
			return nil, fmt.Errorf("%w: the hits of the term %q cannot be read", ErrDamaged, term)
		}
		key += graph.Key(step)
		hits, b = append(hits, Hit{key, b[size]}), b[size+1:]
	}
	return hits, err
}

// TermsFrom returns the terms that start with prefix, shortest first.
func (d *DB) TermsFrom(prefix string, limit int) ([]string, error) {
	return list(d, scanOne[string], "SELECT term FROM terms WHERE term >= ? AND term < ? ORDER BY length(term), term LIMIT ?",
		prefix, prefix+"\xff", int64(limit))
}

// Traits are what ranking knows of a symbol without reading it.
type Traits uint8

// The traits.
const (
	InTest   Traits = 1 << iota // its file is test code
	Foreign                     // its file is generated or vendored
	IsFile                      // it stands for a file
	HasBody                     // it is a callable or a type
	IsPublic                    // it is exported
)

// Profiles hold the field lengths and traits of the symbols with keys 1 to Count.
type Profiles struct {
	Count  int
	planes []byte
}

const planes = int(Fields) + 1

// Profiles returns the profile of every symbol of the repository.
func (d *DB) Profiles() (Profiles, error) {
	packed, err := one[[]byte](d, "SELECT packed FROM profiles")
	return Profiles{len(packed) / planes, packed}, err
}

// Length returns about how many terms a field of a symbol has.
func (p Profiles) Length(symbol graph.Key, f Field) float64 {
	code := float64(p.planes[int(f)*p.Count+int(symbol)-1])
	if code <= exactLengths {
		return code
	}
	return exactLengths * math.Exp2((code-exactLengths)/stepsPerDoubling)
}

// Traits returns the traits of a symbol.
func (p Profiles) Traits(symbol graph.Key) Traits {
	return Traits(p.planes[int(Fields)*p.Count+int(symbol)-1])
}

const (
	exactLengths     = 64
	stepsPerDoubling = 12
)

// lengthCode works in integers, which give the same bytes on every processor.
func lengthCode(n int) byte {
	if n < exactLengths {
		return byte(n)
	}
	const one, step = 1 << 16, 69433 // step/one is the twelfth root of two
	code := exactLengths
	for edge := int64(exactLengths * step); edge <= int64(n)*one && code < math.MaxUint8; edge = edge * step / one {
		code++
	}
	return byte(code)
}
