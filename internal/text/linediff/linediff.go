// Package linediff says which line of one text became which line of another.
// Unlike a plain diff, it follows lines that were edited or moved. It leaves to
// go-udiff only the stretches between unique lines, since that gives up on many edits.
package linediff

import (
	"bytes"
	"sort"
	"strings"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/text/lines"
)

// A Diff relates two texts. Lines count from 1, and zero is no line.
type Diff struct {
	Old, New *lines.Text
	Hunks    []Hunk // what a plain diff would show, in order

	// OldSide and NewSide are the same texts, with their comments and strings.
	OldSide, NewSide Side

	toNew, toOld []int32
	written      map[string][]int32    // the lines of the hunks that hold each word; made on first use
	extents      map[[3]int32][2]int32 // what extent has returned; each use in a function asks for the same
}

// A Hunk replaces old lines with new ones. Each range ends before its End, and may be empty.
type Hunk struct{ Old, OldEnd, New, NewEnd int32 }

// Of compares two texts in a language, which may be "". A line or a name that has gone
// from code into a comment or a string counts as deleted, and the reverse as added.
func Of(languageName string, before, after *lines.Text) *Diff {
	d := &Diff{Old: before, New: after, toNew: make([]int32, before.Count()+1), toOld: make([]int32, after.Count()+1)}
	d.extents = map[[3]int32][2]int32{}
	l := language.Named(languageName)
	d.OldSide, d.NewSide = sideOf(l, before), sideOf(l, after)
	m := matcher{a: d.OldSide.split(), b: d.NewSide.split()}
	m.compare(Hunk{1, before.Count() + 1, 1, after.Count() + 1}, 0)
	m.slide()
	d.Hunks = m.hunks
	o, n := int32(1), int32(1)
	for _, h := range append(m.hunks, Hunk{Old: before.Count() + 1}) {
		for ; o < h.Old; o, n = o+1, n+1 {
			d.pair(o, n)
		}
		o, n = h.OldEnd, h.NewEnd
	}
	d.pairMoved(m.a, m.b)
	for _, h := range d.Hunks {
		d.pairEdited(h, m.a, m.b)
	}
	for _, h := range d.clusters(m.a) {
		d.pairEdited(h, m.a, m.b)
	}
	return d
}

func (d *Diff) pair(o, n int32) { d.toNew[o], d.toOld[n] = n, o }

// ToNew returns what became of an old line, or zero if it was deleted.
func (d *Diff) ToNew(line int32) int32 { return at(d.toNew, line) }

// ToOld returns what a new line was, or zero if it was added.
func (d *Diff) ToOld(line int32) int32 { return at(d.toOld, line) }

func at(to []int32, line int32) int32 {
	if line < 0 || int(line) >= len(to) {
		return 0
	}
	return to[line]
}

// Kept reports whether an old line is still there, letter for letter.
func (d *Diff) Kept(line int32) bool {
	n := d.ToNew(line)
	return n != 0 && bytes.Equal(d.Old.Line(line), d.New.Line(n))
}

// Near returns what became of an old line, or the place where it was.
func (d *Diff) Near(line int32) int32 {
	if n := d.ToNew(line); n != 0 {
		return n
	}
	h := d.hunkAt(line)
	return max(min(h.New, d.New.Count()), 1)
}

func (d *Diff) hunkAt(old int32) Hunk {
	i := sort.Search(len(d.Hunks), func(i int) bool { return d.Hunks[i].OldEnd > old })
	if i < len(d.Hunks) && d.Hunks[i].Old <= old {
		return d.Hunks[i]
	}
	return Hunk{}
}

// extent returns the new lines of a block that ran from one old line to another,
// and whose head is now the line head. Lines added at its end belong to it as
// far as their indent says so.
func (d *Diff) extent(from, to, head int32) (first, last int32) {
	first, last = head, head
	if n := d.ToNew(from); n != 0 && n < head && d.lastForeign(n, head, from, to) == 0 {
		first = n
	}
	depth, foreign := indent(d.New.Line(head)), d.lastForeign(head+1, d.ToNew(to), from, to)
	for n := head + 1; n <= d.New.Count(); n++ {
		line, old := d.New.Line(n), d.ToOld(n)
		switch trimmed := bytes.TrimSpace(line); {
		case len(trimmed) == 0:
		case from <= old && old <= to:
			last = n
		case old != 0 && indent(line) <= depth && (n != last+1 || d.ToNew(to) != 0 || !closes(trimmed)):
			return first, last
		case d.ToNew(to) > n && foreign < n && !d.endedBefore(n, depth):
			last = n
		case indent(line) > depth, indent(line) == depth && closes(trimmed):
			last = n
		default:
			return first, last
		}
	}
	return first, last
}

// endedBefore reports whether the last line of code above n closes a block at the given depth.
func (d *Diff) endedBefore(n int32, depth int) bool {
	for n--; n > 0; n-- {
		if line := d.New.Line(n); len(bytes.TrimSpace(line)) > 0 {
			return indent(line) == depth && string(bytes.TrimRight(bytes.TrimSpace(line), ";")) == "}"
		}
	}
	return false
}

// lastForeign returns the last of some new lines that comes from outside the old ones given, or zero.
func (d *Diff) lastForeign(first, last, from, to int32) int32 {
	for n := last; n >= first; n-- {
		if old := d.ToOld(n); old != 0 && (old < from || old > to) && len(bytes.TrimSpace(d.New.Line(n))) > 0 {
			return n
		}
	}
	return 0
}

func closes(trimmed []byte) bool {
	return strings.IndexByte("})]", trimmed[0]) >= 0 || string(trimmed) == "end"
}

func indent[T string | []byte](line T) (n int) {
	for n < len(line) && (line[n] == ' ' || line[n] == '\t') {
		n++
	}
	return n
}
