package cache

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/klauspost/compress/zstd"

	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/graph"
)

// An entry is the SHA-256 of its key and its body, and then the body: one zstd
// frame of unsigned varints. A list or a string follows its length.
//
//	symbols     strings
//	documents   each a path, a language, 1 if it is stale, 1 if it is faulty, occurrences and definitions
//	occurrence  its start less the previous start, its length, four times its symbol
//	            plus 2 if it is mixed and 1 for a definition, and its use
//	definition  the same for its name, its extent's start and end, kind, owner and doc
//	implements  pairs of symbols
//	signatures  each a symbol and a string
//	parts       strings of 32 bytes
//	common      paths
//
// There is no version, since the key holds the program's. Package gob would make
// entries nearly three times as large, and is not meant for untrusted input.
const maxEntrySize = 1 << 30

// ErrDamaged marks an entry that is not what was stored under its key.
var ErrDamaged = errors.New("the entry is damaged")

func seal(key Key, body []byte) []byte {
	sum := sha256.Sum256(slices.Concat(key[:], body))
	return slices.Concat(sum[:], body)
}

func unseal(key Key, entry []byte) ([]byte, error) {
	body := entry[min(len(entry), sha256.Size):]
	if !bytes.Equal(seal(key, body), entry) {
		return nil, fmt.Errorf("%w: it fails its checksum", ErrDamaged)
	}
	return body, nil
}

func encode(key Key, index *scipread.Index) ([]byte, error) {
	var b []byte
	number := func(n int) { b = binary.AppendUvarint(b, uint64(n)) }
	text := func(s string) { number(len(s)); b = append(b, s...) }
	number(len(index.Symbols))
	for _, symbol := range index.Symbols {
		text(symbol)
	}
	number(len(index.Documents))
	for _, d := range index.Documents {
		text(d.Path)
		text(d.Language)
		number(bit(d.Stale))
		number(bit(d.Faulty))
		number(len(d.Occurrences))
		var last int32
		for _, o := range d.Occurrences {
			number(int(o.Start - last))
			number(int(o.End - o.Start))
			number(4*int(o.Symbol) + 2*bit(o.Mixed) + bit(o.Definition))
			number(int(o.Use))
			last = o.Start
		}
		number(len(d.Definitions))
		last = 0
		for _, def := range d.Definitions {
			for _, n := range []int32{def.Start - last, def.End - def.Start, def.From, def.To} {
				number(int(n))
			}
			text(string(def.Kind))
			text(def.Owner)
			text(def.Doc)
			last = def.Start
		}
	}
	number(len(index.Implements))
	for _, pair := range index.Implements {
		number(int(pair[0]))
		number(int(pair[1]))
	}
	number(len(index.Signatures))
	for _, signature := range index.Signatures {
		number(int(signature.Symbol))
		text(signature.Text)
	}
	number(len(index.Parts))
	for _, part := range index.Parts {
		text(string(part[:]))
	}
	number(len(index.Common))
	for _, path := range index.Common {
		text(path)
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	return seal(key, encoder.EncodeAll(b, nil)), nil
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// decode returns only an index that [scipread.Read] could have made of the tree,
// because the linker relies on that: anyone who can write an entry can seal it.
func decode(key Key, entry []byte, tree *repo.Tree) (*scipread.Index, error) {
	index, err := parse(key, entry)
	if err != nil {
		return nil, err
	}
	return index, Fits(index, tree)
}

// Fits fails if an index has a document or a position that the tree does not.
func Fits(index *scipread.Index, tree *repo.Tree) error {
	for _, d := range index.Documents {
		file := tree.File(d.Path)
		past := func(offset int32) bool { return int(offset) > len(file.Text) }
		if !file.HasText() ||
			slices.ContainsFunc(d.Occurrences, func(o scipread.Occurrence) bool { return past(o.End) }) ||
			slices.ContainsFunc(d.Definitions, func(def scipread.Definition) bool { return past(max(def.End, def.To)) }) {
			return fmt.Errorf("%w: it is no index of these files", ErrDamaged)
		}
	}
	return nil
}

// parse returns an index that is sound in itself.
func parse(key Key, entry []byte) (*scipread.Index, error) {
	body, err := unseal(key, entry)
	if err != nil {
		return nil, err
	}
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxEntrySize))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	r := &reader{}
	if r.rest, err = decoder.DecodeAll(body, nil); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}

	index := &scipread.Index{}
	index.Symbols = list(r, r.text)
	index.Documents = list(r, func() scipread.Document { return r.document(len(index.Symbols)) })
	index.Implements = list(r, func() [2]int32 { return [2]int32{r.upTo(len(index.Symbols) - 1), r.upTo(len(index.Symbols) - 1)} })
	index.Signatures = list(r, func() scipread.Signature {
		return scipread.Signature{Symbol: r.upTo(len(index.Symbols) - 1), Text: r.text()}
	})
	index.Parts = list(r, func() (part repo.Sum) {
		copy(part[:], r.text())
		return part
	})
	index.Common = list(r, r.text)
	byPath := func(a, b scipread.Document) int { return cmp.Compare(a.Path, b.Path) }
	if r.failed || len(r.rest) > 0 || !slices.IsSorted(index.Symbols) || !slices.IsSortedFunc(index.Documents, byPath) {
		return nil, fmt.Errorf("%w: it is no index", ErrDamaged)
	}
	return index, nil
}

// A reader gives zeros once it has failed.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) upTo(limit int) int32 {
	n, size := binary.Uvarint(r.rest)
	r.failed = r.failed || size <= 0 || limit < 0 || n > uint64(min(limit, math.MaxInt32))
	if r.failed {
		return 0
	}
	r.rest = r.rest[size:]
	return int32(n)
}

func (r *reader) text() string {
	n := int(r.upTo(len(r.rest)))
	r.failed = r.failed || n > len(r.rest)
	if r.failed {
		return ""
	}
	text := string(r.rest[:n])
	r.rest = r.rest[n:]
	return text
}

func list[T any](r *reader, item func() T) (items []T) {
	for n := r.upTo(len(r.rest)); n > 0 && !r.failed; n-- {
		items = append(items, item())
	}
	return items
}

func (r *reader) document(symbols int) scipread.Document {
	d := scipread.Document{Path: r.text(), Language: r.text(), Stale: r.upTo(1) == 1, Faulty: r.upTo(1) == 1}
	var start, end int32
	next := func() {
		start += r.upTo(math.MaxInt32 - int(start))
		end = start + r.upTo(math.MaxInt32-int(start))
	}
	d.Occurrences = list(r, func() scipread.Occurrence {
		next()
		role, use := r.upTo(4*symbols-1), graph.Use(r.upTo(int(graph.UseImport)))
		return scipread.Occurrence{Start: start, End: end, Symbol: role / 4, Mixed: role&2 != 0, Definition: role&1 != 0, Use: use}
	})
	start = 0
	d.Definitions = list(r, func() scipread.Definition {
		next()
		return scipread.Definition{
			Start: start, End: end, From: r.upTo(int(start)), To: r.upTo(math.MaxInt32),
			Kind: graph.Kind(r.text()), Owner: r.text(), Doc: r.text(),
		}
	})
	return d
}
