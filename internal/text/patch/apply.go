package patch

import (
	"slices"
	"strings"
	"unicode"
)

// Sides returns the text before and after the diff, given either. It is false if
// text is neither.
func (f *File) Sides(text []byte) (before, after []byte, ok bool) {
	var lines []string
	for line := range strings.Lines(string(text)) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	reversed := make([]Hunk, len(f.Hunks))
	growth := 0
	for i, h := range f.Hunks {
		reversed[i] = Hunk{OldStart: h.NewStart, NewStart: h.OldStart, Old: h.New, New: h.Old}
		for _, at := range h.context {
			reversed[i].context = append(reversed[i].context, [2]int{at[1], at[0]})
		}
		growth += len(h.New) - len(h.Old)
	}
	applied, shiftOn, okOn := apply(lines, f.Hunks)
	undone, shiftBack, okBack := apply(lines, reversed)
	// Both fit where one side is part of the other. Then the longer says more.
	if okBack && (!okOn || shiftBack < shiftOn || shiftBack == shiftOn && growth > 0) {
		return undone, text, true
	}
	return text, applied, okOn
}

// apply also returns how far in all the hunks lay from where they said.
func apply(lines []string, hunks []Hunk) (text []byte, shift int, ok bool) {
	write := func(lines []string) {
		for _, line := range lines {
			text = append(append(text, line...), '\n')
		}
	}
	done, offset, effort := 0, 0, maxEffort
	for _, h := range hunks {
		at, found := find(lines, h.Old, h.OldStart+offset, done, &effort)
		if !found {
			return nil, 0, false
		}
		write(lines[done:at])
		changed := slices.Clone(h.New)
		for _, kept := range h.context { // the diff's copy may end in other spaces
			changed[kept[1]] = lines[at+kept[0]]
		}
		write(changed)
		done, offset = at+len(h.Old), at-h.OldStart
		shift += max(offset, -offset)
	}
	write(lines[done:])
	return text, shift, true
}

// maxEffort is how many lines may be compared to place one file's hunks. Only
// thousands of equal lines on both sides come near it.
const maxEffort = 1 << 25

// find returns the place from first on, and nearest to near, where lines hold part.
func find(lines, part []string, near, first int, effort *int) (int, bool) {
	same := func(a, b string) bool {
		*effort--
		return trimEnd(a) == trimEnd(b)
	}
	last := len(lines) - len(part)
	near = min(max(near, first), last)
	for far := 0; *effort > 0 && (near-far >= first || near+far <= last); far++ {
		for _, at := range [...]int{near + far, near - far} {
			if first <= at && at <= last && slices.EqualFunc(lines[at:at+len(part)], part, same) {
				return at, true
			}
		}
	}
	return 0, false
}

func trimEnd(line string) string { return strings.TrimRightFunc(line, unicode.IsSpace) }
