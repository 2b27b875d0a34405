// Package text turns a file's bytes, as an editor saved them, into the one form
// that the rest of cg handles: UTF-8 with "\n" line ends and no byte order mark.
package text

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// sniffLen is how much of a file decides whether it is text. It is git's number.
const sniffLen = 8000

// Decode returns data as clean text, or false if data is not text. It reads
// UTF-8, UTF-16 with or without a byte order mark, and Windows-1252, which
// includes Latin-1. Clean input is returned as it is, without a copy.
func Decode(data []byte) (clean []byte, isText bool) {
	if order, mark := utf16Order(data); order != nil {
		data = fromUTF16(data[mark:], order)
	}
	for bytes.HasPrefix(data, []byte("\uFEFF")) {
		data = data[len("\uFEFF"):]
	}
	if looksBinary(data) {
		return nil, false
	}
	if !utf8.Valid(data) {
		data = fromLegacy(data)
	}
	return withLF(data), true
}

// looksBinary goes by the share of control bytes. A few prove nothing in valid
// UTF-8, since source code may hold a raw NUL or escape in a string.
func looksBinary(data []byte) bool {
	head := data[:min(len(data), sniffLen)]
	controls := 0
	for _, b := range head {
		if b < ' ' && (b < '\t' || b > '\r') && b != 0x1b {
			controls++
		}
	}
	if controls == 0 {
		return false
	}
	if utf8.Valid(data) {
		return controls*20 > len(head)
	}
	return controls*100 > len(head) || bytes.IndexByte(head, 0) >= 0
}

// utf16Order returns the byte order of UTF-16 data and the length of its mark,
// or nil. Without a mark, UTF-16 shows in the zero half of its ASCII characters.
func utf16Order(data []byte) (binary.ByteOrder, int) {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return binary.LittleEndian, 2
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return binary.BigEndian, 2
	}
	head := data[:min(len(data), sniffLen)]
	if len(data)%2 != 0 || bytes.IndexByte(head, 0) < 0 {
		return nil, 0
	}
	var little, big int
	for i := 0; i < len(head); i += 2 {
		switch a, b := head[i], head[i+1]; {
		case b == 0 && isPlainASCII(a):
			little++
		case a == 0 && isPlainASCII(b):
			big++
		}
	}
	switch units := len(head) / 2; {
	case little*3 > units && little > big*4:
		return binary.LittleEndian, 0
	case big*3 > units && big > little*4:
		return binary.BigEndian, 0
	}
	return nil, 0
}

func isPlainASCII(b byte) bool { return ' ' <= b && b <= '~' || '\t' <= b && b <= '\r' }

func fromUTF16(data []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}

// fromLegacy reads each byte that is not part of a UTF-8 sequence as
// Windows-1252. A UTF-8 file with one pasted Latin-1 byte thus keeps the rest.
func fromLegacy(data []byte) []byte {
	// Windows-1252 differs from Latin-1 only from 0x80 to 0x9F.
	high := []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")
	keepUTF8 := mostlyUTF8(data)
	out := make([]byte, 0, len(data)+len(data)/8)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 || !keepUTF8 {
			r, size = rune(data[0]), 1
			if 0x80 <= r && r <= 0x9F {
				r = high[r-0x80]
			}
		}
		out = utf8.AppendRune(out, r)
		data = data[size:]
	}
	return out
}

// mostlyUTF8 tells a damaged UTF-8 file from a Latin-1 file in which some bytes,
// such as those of "É»", happen to form a sequence.
func mostlyUTF8(data []byte) bool {
	balance := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			balance++
		} else if r == utf8.RuneError {
			balance--
		}
		data = data[size:]
	}
	return balance > 0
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
