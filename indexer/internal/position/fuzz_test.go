package position

import (
	"strings"
	"testing"
	"unicode/utf16"

	"example.com/codegraph/internal/testenv/fuzztest"
)

// FuzzRange holds a table, with what it remembers of the last place, to counting from the line's start.
func FuzzRange(f *testing.F) {
	for i, text := range fuzztest.Inputs(200, "é := 𝒳.Run()\nx\n\n日本", "plain\ntext") {
		f.Add(string(text), int32(i%4), int32(i%11-1), int32(i%7), uint8(i))
	}
	f.Add("a\nb", int32(1), int32(1<<31-1), int32(-1<<31), uint8(0))
	f.Fuzz(func(t *testing.T, text string, line, from, to int32, n uint8) {
		text, unit := strings.ToValidUTF8(text, "?"), Unit(n%3)
		table := New([]byte(text))
		for _, col := range []int32{from, to} {
			offset, ok := table.Offset(line, col, unit)
			if !ok {
				continue
			}
			before := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
			width := [...]int{Bytes: len(before), UTF16: len(utf16.Encode([]rune(before))), CodePoints: len([]rune(before))}
			if strings.Count(text[:offset], "\n") != int(line) || width[unit] != int(col) {
				t.Fatalf("column %d is not at %d", col, offset)
			}
			if l, c := table.Place(offset); unit != Bytes && (l != line+1 || int(c) != width[CodePoints]+1) {
				t.Fatalf("%d is not at %d:%d", offset, l, c)
			}
		}
	})
}
