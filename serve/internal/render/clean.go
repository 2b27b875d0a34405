package render

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Widths, in code points, past which a line is cut.
const (
	rowWidth    = 160
	sourceWidth = 500
)

// Clean spells out each character that could steer a terminal, start a line or
// reorder the text around it. Tabs stay.
func Clean(s string) string {
	if !strings.ContainsFunc(s, isControl) && utf8.ValidString(s) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case !isControl(r):
			b.WriteRune(r)
		case r < utf8.RuneSelf:
			fmt.Fprintf(&b, `\x%02x`, r)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

func isControl(r rune) bool {
	return r != '\t' && unicode.IsControl(r) || 0x2028 <= r && r <= 0x202e || 0x2066 <= r && r <= 0x2069
}

// excerpt returns a line without its indent, cut to the part around a column.
func excerpt(line []byte, col int32) string {
	rest := bytes.TrimLeft(line, " \t")
	start := int(col) - 1 - (len(line) - len(rest)) - rowWidth/3
	rest = bytes.TrimRight(rest, " \t")
	start = min(start, utf8.RuneCount(rest)-rowWidth)
	if start <= 0 {
		return shorten(string(rest[:min(len(rest), utf8.UTFMax*(rowWidth+1))]), rowWidth)
	}
	for range start {
		_, size := utf8.DecodeRune(rest)
		rest = rest[size:]
	}
	return "…" + excerpt(rest, 0)
}

// shorten cuts s after width code points.
func shorten(s string, width int) string {
	if len(s) > width {
		for i := range s {
			width--
			if width < 0 {
				return s[:i] + "…"
			}
		}
	}
	return s
}

// clip cuts text that ends with a line end to at most room bytes, at the end of
// a line if one fits.
func clip(text string, room int) string {
	const mark = "…\n"
	if len(text) <= room {
		return text
	}
	if room < len(mark) {
		return ""
	}
	text = text[:room-len(mark)]
	if i := strings.LastIndexByte(text, '\n'); i >= 0 {
		text = text[:i+1]
	}
	return strings.ToValidUTF8(text, "") + mark
}
