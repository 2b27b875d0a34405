// Package lines finds lines, counted from 1, and names in text whose lines end with "\n".
package lines

import (
	"bytes"
	"unicode/utf8"
)

// A Text is a text and where its lines start. The zero value has no lines.
type Text struct {
	Bytes  []byte
	starts []int32
}

// Of indexes text, which it keeps.
func Of(text []byte) *Text {
	t := &Text{Bytes: text, starts: make([]int32, 0, bytes.Count(text, []byte("\n"))+1)}
	at := 0
	for line := range bytes.Lines(text) {
		t.starts = append(t.starts, int32(at))
		at += len(line)
	}
	return t
}

// Count returns the number of lines.
func (t *Text) Count() int32 { return int32(len(t.starts)) }

// Start returns the offset of line n, which must exist.
func (t *Text) Start(n int32) int { return int(t.starts[n-1]) }

// Offset returns that of a column of line n, which must exist, or that of the line's end.
func (t *Text) Offset(n, col int32) int {
	line := t.Line(n)
	at := 0
	for ; col > 1 && at < len(line); col-- {
		_, size := utf8.DecodeRune(line[at:])
		at += size
	}
	return t.Start(n) + at
}

// Line returns line n without its end, or nil if there is none.
func (t *Text) Line(n int32) []byte { return t.Range(n, n) }

// Range returns those of the lines from and to, and between, that exist,
// without the end of the last.
func (t *Text) Range(from, to int32) []byte {
	from, to = max(from, 1), min(to, t.Count())
	if from > to {
		return nil
	}
	end := len(t.Bytes)
	if to < t.Count() {
		end = int(t.starts[to])
	}
	return bytes.TrimSuffix(t.Bytes[t.starts[from-1]:end], []byte("\n"))
}

// CommentAbove returns the first line of the comment that stands directly above
// line n, or n if none does. It goes by the markers that languages share.
func (t *Text) CommentAbove(n int32) int32 {
	for n > 1 {
		line := bytes.TrimSpace(t.Line(n - 1))
		switch {
		case isLineComment(line):
			n--
		case bytes.HasSuffix(line, []byte("*/")):
			return t.blockStart(n)
		default:
			return n
		}
	}
	return n
}

// blockStart returns the line that opens the block comment which ends above n,
// or n if that comment follows code.
func (t *Text) blockStart(n int32) int32 {
	for i := n - 1; i >= 1; i-- {
		switch at := bytes.Index(bytes.TrimSpace(t.Line(i)), []byte("/*")); {
		case at == 0:
			return i
		case at > 0 && (i == n-1 || bytes.TrimSpace(t.Line(i))[0] != '*'):
			return n
		}
	}
	return n
}

// isLineComment takes "#" for a marker only where it starts no directive or
// private name.
func isLineComment(line []byte) bool {
	if rest, ok := bytes.CutPrefix(line, []byte("#")); ok {
		return len(rest) == 0 || rest[0] == ' ' || rest[0] == '#' || rest[0] == ':'
	}
	return bytes.HasPrefix(line, []byte("//")) || bytes.HasPrefix(line, []byte("-- "))
}
