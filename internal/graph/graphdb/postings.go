package graphdb

import (
	"encoding/binary"
	"fmt"

	"example.com/codegraph/internal/graph"
)

// A role packs an occurrence's use into bits 0 to 3, its confidence into bits
// 4 and 5, and whether it is exact, indirect and handed into bits 6, 7 and 8.
const (
	useMask         = 0x0f
	confidenceShift = 4
	exactBit        = 0x40
	indirectBit     = 0x80
	handedBit       = 0x100
)

func role(o *graph.Occurrence) int64 {
	r := int64(o.Use) | int64(o.Confidence)<<confidenceShift
	if o.Exact {
		r |= exactBit
	}
	if o.Indirect {
		r |= indirectBit
	}
	if o.Handed {
		r |= handedBit
	}
	return r
}

func setRole(o *graph.Occurrence, r int64) {
	o.Use = graph.Use(r & useMask)
	o.Confidence = graph.Confidence(r >> confidenceShift & 3)
	o.Exact, o.Indirect, o.Handed = r&exactBit != 0, r&indirectBit != 0, r&handedBit != 0
}

// extraLines is how many lines a call runs on after that of its name.
func extraLines(o *graph.Occurrence) int64 { return int64(max(o.EndLine-o.Line, 0)) }

func setEnd(o *graph.Occurrence, extraLines, endCol int64) {
	if endCol != 0 {
		o.EndLine, o.EndCol = o.Line+int32(extraLines), int32(endCol)
	}
}

// appendPosting packs one occurrence after prev, the one before it in order of
// position. A posting is a series of signed varints:
//
//	file − prev.file
//	line − prev.line, or line itself in another file
//	col
//	within − prev.within
//	role
//	extra lines and end column, for a call only
func appendPosting(b []byte, prev, o *graph.Occurrence) []byte {
	line := o.Line
	if o.File == prev.File {
		line -= prev.Line
	}
	for _, n := range [...]int64{int64(o.File - prev.File), int64(line), int64(o.Col), int64(o.Within - prev.Within), role(o)} {
		b = binary.AppendVarint(b, n)
	}
	if o.Use == graph.UseCall {
		b = binary.AppendVarint(b, extraLines(o))
		b = binary.AppendVarint(b, int64(o.EndCol))
	}
	return b
}

// minPosting is the fewest bytes that a posting takes.
const minPosting = 5

func unpackPostings(symbol graph.Key, b []byte) ([]graph.Occurrence, error) {
	all := make([]graph.Occurrence, 0, len(b)/minPosting)
	r := varints{rest: b}
	prev := graph.Occurrence{Symbol: symbol}
	for len(r.rest) > 0 {
		o := r.posting(&prev)
		if r.short {
			return nil, fmt.Errorf("%w: the postings of symbol %d end early", ErrDamaged, symbol)
		}
		all, prev = append(all, o), o
	}
	return all, nil
}

// posting reads the one after prev.
func (r *varints) posting(prev *graph.Occurrence) graph.Occurrence {
	o := graph.Occurrence{Symbol: prev.Symbol, File: prev.File + graph.FileKey(r.next()), Line: int32(r.next())}
	if o.File == prev.File {
		o.Line += prev.Line
	}
	o.Col = int32(r.next())
	o.Within = prev.Within + graph.Key(r.next())
	setRole(&o, r.next())
	if o.Use == graph.UseCall {
		setEnd(&o, r.next(), r.next())
	}
	return o
}

// varints reads a series of signed varints, and remembers if one was missing.
type varints struct {
	rest  []byte
	short bool
}

func (r *varints) next() int64 {
	n, size := binary.Varint(r.rest)
	if size <= 0 {
		r.rest, r.short = nil, true
		return 0
	}
	r.rest = r.rest[size:]
	return n
}
