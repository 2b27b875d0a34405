// Package text turns a file's bytes, as an editor saved them, into the one form
// that the rest of cg handles: UTF-8 with "\n" line ends and no byte order mark.
package text

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// headLen is how much of a file decides whether it is text. It is git's number.
const headLen = 8000

// Decode returns data as clean text, or false if data is not text. Data is UTF-8
// unless a byte order mark says UTF-16. Each stray byte becomes one U+FFFD, so the
// columns of a file in Latin-1 stay as they were.
func Decode(data []byte) (clean []byte, isText bool) {
	decoder := transform.Chain(unicode.BOMOverride(transform.Nop), runes.ReplaceIllFormed())
	head := make([]byte, headLen)
	n, _, _ := decoder.Transform(head, data, true) // it stops where head is full
	if isBinary(head[:n]) {
		return nil, false
	}
	clean, _, _ = transform.Bytes(decoder, data)         // it starts afresh, and these decoders never fail
	return withLF(bytes.TrimLeft(clean, "\uFEFF")), true // a tool may have added a second mark
}

// isBinary goes by the share of control bytes. A few prove nothing
// where all else is sound, since source code may hold a raw NUL in a string.
func isBinary(head []byte) bool {
	controls := 0
	for _, b := range head {
		if b < ' ' && (b < '\t' || b > '\r') && b != 0x1b {
			controls++
		}
	}
	if controls > 0 && bytes.ContainsRune(head, utf8.RuneError) {
		return controls*100 > len(head) || bytes.IndexByte(head, 0) >= 0
	}
	return controls*20 > len(head)
}

// withLF ends lines with "\n" alone. A lone "\r" ends a line only in a file
// with no "\n": elsewhere it may be data, and git and grep do not count it.
func withLF(data []byte) []byte {
	switch {
	case bytes.IndexByte(data, '\r') < 0:
		return data
	case bytes.IndexByte(data, '\n') < 0:
		return bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	out := make([]byte, 0, len(data))
	for line := range bytes.Lines(data) {
		if body, ok := bytes.CutSuffix(line, []byte("\n")); ok {
			out = append(append(out, bytes.TrimRight(body, "\r")...), '\n')
		} else {
			out = append(out, line...)
		}
	}
	return out
}
