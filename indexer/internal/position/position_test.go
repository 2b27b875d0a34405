package position

import (
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"
)

func TestConversionsAgreeWithCounting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SliceOf(rapid.SampledFrom([]rune("ab\n\té語🎈"))).Draw(t, "text")
		table := New([]byte(string(text)))
		for _, n := range rapid.SliceOf(rapid.IntRange(0, len(text))).Draw(t, "places") { // in any order
			before := string(text[:n])
			line, start := int32(strings.Count(before, "\n")), before[strings.LastIndexByte(before, '\n')+1:]
			if l, c := table.Place(int32(len(before))); l != line+1 || int(c) != len([]rune(start))+1 {
				t.Fatalf("after %q: %d:%d", before, l, c)
			}
			for unit, col := range []int{Bytes: len(start), UTF16: len(utf16.Encode([]rune(start))), CodePoints: len([]rune(start))} {
				if offset, ok := table.Offset(line, int32(col), Unit(unit)); !ok || int(offset) != len(before) {
					t.Fatalf("after %q in unit %d: %d, %t", before, unit, offset, ok)
				}
			}
		}
	})
}

func TestPlacesOutsideTheTextAreRefused(t *testing.T) {
	table := New([]byte("🎈\nab"))
	for _, at := range [][2]int32{{0, 1}, {0, 3}, {1, 3}, {2, 0}, {-1, 0}, {0, -1}} {
		if offset, ok := table.Offset(at[0], at[1], UTF16); ok {
			t.Errorf("%v gave %d", at, offset)
		}
	}
}

func TestSeparatorsCanEndLines(t *testing.T) {
	table := New([]byte("a\u2028b\nc"))
	table.BreakAtSeparators()
	if offset, _ := table.Offset(2, 0, UTF16); offset != 6 {
		t.Errorf("line 2 starts at %d, want 6", offset)
	}
}
