package pdf

import (
	"strings"
	"unicode"

	reader "github.com/ledongthuc/pdf"
)

// A font keeps what it has read, since the reader unpacks an object anew at each look.
type font struct {
	encoding   reader.TextEncoding
	codeLength int
	widths     map[int]float64 // by code, in thousandths of the font's size
	usualWidth float64
	texts      map[string]string
}

func readFont(f reader.Font) *font {
	read := &font{encoding: f.Encoder(), codeLength: 1, widths: map[int]float64{}, texts: map[string]string{}}
	if f.V.Key("Subtype").Name() != "Type0" {
		read.listWidths(f.FirstChar(), f.V.Key("Widths"))
		return read
	}
	inner := f.V.Key("DescendantFonts").Index(0)
	read.codeLength, read.usualWidth = 2, 1000
	if width := inner.Key("DW"); !width.IsNull() {
		read.usualWidth = width.Float64()
	}
	// Each entry is FIRST [WIDTH…], or FIRST LAST WIDTH.
	const codes = 1 << 16
	entries, left := inner.Key("W"), codes
	for i := 0; i < entries.Len(); i += 2 {
		first, next := int(entries.Index(i).Int64()), entries.Index(i+1)
		if next.Kind() == reader.Array {
			read.listWidths(first, next)
			continue
		}
		i++
		for code, width := first, entries.Index(i+1).Float64(); code <= int(next.Int64()) && left > 0; code, left = code+1, left-1 {
			read.widths[code] = width
		}
	}
	return read
}

func (f *font) listWidths(first int, widths reader.Value) {
	for i := range widths.Len() {
		f.widths[first+i] = widths.Index(i).Float64()
	}
}

// glyph returns what a code prints, and its width at size 1.
func (f *font) glyph(code string) (text string, width float64) {
	text, known := f.texts[code]
	if !known {
		text = ligatures.Replace(strings.Map(printable, f.encoding.Decode(code)))
		f.texts[code] = text
	}
	number := 0
	for i := range len(code) {
		number = number<<8 | int(code[i])
	}
	width, known = f.widths[number]
	if !known {
		width = f.usualWidth
	}
	return text, width / 1000
}

var ligatures = strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl")

func printable(r rune) rune {
	if !unicode.IsPrint(r) || r == unicode.ReplacementChar {
		return -1
	}
	return r
}
