// Package position converts between byte offsets, which the indexer works
// with, and the lines and columns of SCIP and of the graph.
package position

import (
	"bytes"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// A Unit is what a column counts.
type Unit uint8

// The units of a column.
const (
	Bytes Unit = iota
	UTF16
	CodePoints
)

// A Table knows where a text's lines start. It is not safe for concurrent use.
type Table struct {
	text   []byte
	starts []int32
	ascii  bool // each byte is a character
	// The last conversion, so that many on one long line take linear time.
	line, offset, col int32
	unit              Unit
}

// New indexes a text whose lines end with "\n".
func New(text []byte) *Table {
	t := &Table{text: text, starts: make([]int32, 1+bytes.Count(text, []byte{'\n'})), ascii: utf8.RuneCount(text) == len(text)}
	for i := 1; i < len(t.starts); i++ {
		t.starts[i] = t.starts[i-1] + int32(bytes.IndexByte(text[t.starts[i-1]:], '\n')) + 1
	}
	return t
}

// BreakAtSeparators makes U+2028 and U+2029 end lines too, as they do in JavaScript.
func (t *Table) BreakAtSeparators() {
	if t.ascii {
		return
	}
	for i, r := range string(t.text) {
		if r == '\u2028' || r == '\u2029' {
			t.starts = append(t.starts, int32(i+utf8.RuneLen(r)))
		}
	}
	slices.Sort(t.starts)
}

// Line returns the line of an offset, counted from 1.
func (t *Table) Line(offset int32) int32 {
	i, _ := slices.BinarySearch(t.starts, offset+1)
	return int32(i)
}

// Start returns the offset of a line that is counted from 1, or the text's length if it has no such line.
func (t *Table) Start(line int32) int32 {
	if int(line) > len(t.starts) {
		return int32(len(t.text))
	}
	return t.starts[line-1]
}

// Place returns the line and column of an offset as the graph counts them:
// from 1, and in code points.
func (t *Table) Place(offset int32) (line, col int32) {
	line = t.Line(offset)
	if t.ascii {
		return line, offset - t.starts[line-1] + 1
	}
	if t.line != line-1 || t.unit != CodePoints {
		t.line, t.offset, t.col, t.unit = line-1, t.starts[line-1], 0, CodePoints
	}
	if offset >= t.offset {
		t.col += int32(utf8.RuneCount(t.text[t.offset:offset]))
	} else {
		t.col -= int32(utf8.RuneCount(t.text[offset:t.offset]))
	}
	t.offset = offset
	return line, t.col + 1
}

// Offset returns the offset of a line and column as SCIP counts them, from 0.
// It reports whether the text has such a place.
func (t *Table) Offset(line, col int32, unit Unit) (int32, bool) {
	if line < 0 || col < 0 || int(line) >= len(t.starts) {
		return 0, false
	}
	start, end := t.starts[line], int32(len(t.text))
	if int(line)+1 < len(t.starts) {
		end = t.starts[line+1] - 1
	}
	if t.ascii || unit == Bytes {
		return start + col, col <= end-start
	}
	if t.line != line || t.unit != unit || t.col > col {
		t.line, t.offset, t.col, t.unit = line, start, 0, unit
	}
	for t.col < col && t.offset < end {
		r, size := utf8.DecodeRune(t.text[t.offset:])
		t.offset += int32(size)
		t.col++
		if unit == UTF16 && utf16.RuneLen(r) == 2 {
			t.col++
		}
	}
	return t.offset, t.col == col
}
