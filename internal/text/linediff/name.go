package linediff

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/comments"
	"example.com/codegraph/internal/text/lines"
)

// Columns returns where a line spells name as a whole word.
func Columns(line []byte, name string) (cols []int32) {
	col, counted := int32(1), 0
	for at := range lines.Spellings(line, name) {
		col, counted = col+int32(utf8.RuneCount(line[counted:at])), at
		cols = append(cols, col)
	}
	return cols
}

// WordAt returns the word around a column, with any sign that stands there
// before it, and the column at which that starts.
func WordAt(line []byte, col int32) (string, int32) {
	runes := bytes.Runes(line)
	if col < 1 || int(col) > len(runes) {
		return "", col
	}
	from, end := col-1, int(col)
	for from > 0 && lines.InName(runes[from]) && lines.InName(runes[from-1]) {
		from--
	}
	for end < len(runes) && lines.InName(runes[end]) {
		end++
	}
	return string(runes[from:end]), from + 1
}

// Follow returns where the name at an old position is now. The line is zero if
// the name is gone.
func (d *Diff) Follow(line, col int32) (newLine, newCol int32) {
	return cross(d.OldSide, d.NewSide, line, d.ToNew(line), col)
}

// Trace is the reverse of [Diff.Follow].
func (d *Diff) Trace(line, col int32) (oldLine, oldCol int32) {
	return cross(d.NewSide, d.OldSide, line, d.ToOld(line), col)
}

// cross follows a name from a line of one side to its partner, unless only one of the two is code.
func cross(from, to Side, line, partner, col int32) (int32, int32) {
	was, is := from.Line(line), to.Line(partner)
	partner, now := follow(was, is, partner, col)
	if partner == 0 || from.isCode(line, col) != to.isCode(partner, now) {
		return 0, 0
	}
	return partner, now
}

func follow(was, is []byte, line, col int32) (int32, int32) {
	if line == 0 {
		return 0, 0
	}
	if bytes.Equal(was, is) {
		return line, col
	}
	name, start := WordAt(was, col)
	before, after := Columns(was, name), Columns(is, name)
	nth := slices.Index(before, start)
	if nth < 0 || len(after) == 0 {
		return 0, 0
	}
	if len(before) != len(after) {
		// The one that was added or removed is told by the end of the line that stayed.
		a, b := bytes.Runes(was), bytes.Runes(is)
		end := int(start) - 1 + utf8.RuneCountInString(name)
		switch rest := a[start-1:]; {
		case end <= len(b) && slices.Equal(a[:end], b[:end]):
		case len(rest) <= len(b) && slices.Equal(rest, b[len(b)-len(rest):]):
			return line, col + int32(len(b)-len(a))
		}
	}
	if nth >= len(after) {
		return 0, 0
	}
	return line, after[nth] + col - start
}

// Drops reports whether the name at an old position is gone, and no changed line of code may have taken it over.
func (d *Diff) Drops(line, col int32) bool {
	if now, _ := d.Follow(line, col); now != 0 {
		return false
	}
	name, _ := WordAt(d.Old.Line(line), col)
	words := wordsOf(name)
	return len(words) > 0 && len(d.writtenWith(words[0])) == 0
}

// Declaration returns where a declaration stands in the new text, if it still does.
func (d *Diff) Declaration(at graph.Span) (graph.Span, bool) {
	line, col := d.Follow(at.Line, at.Col)
	if line == 0 {
		line, col = d.rewritten(at)
	}
	if line == 0 {
		return graph.Span{}, false
	}
	key := [3]int32{at.StartLine, at.EndLine, line}
	extent, known := d.extents[key]
	if !known {
		extent[0], extent[1] = d.extent(at.StartLine, at.EndLine, line)
		d.extents[key] = extent
	}
	return graph.Span{Line: line, Col: col, StartLine: extent[0], EndLine: extent[1]}, true
}

// rewritten finds a declaration whose first line changed past recognition: the
// name is on a line that replaced it, and no deeper than it was.
func (d *Diff) rewritten(at graph.Span) (line, col int32) {
	was := d.Old.Line(at.Line)
	name, _ := WordAt(was, at.Col)
	h := d.hunkAt(at.Line)
	words := wordsOf(name)
	if len(words) == 0 {
		words = []string{""}
	}
	holders := d.writtenWith(words[0])
	first, _ := slices.BinarySearch(holders, h.New)
	for _, n := range holders[first:] {
		if n >= h.NewEnd {
			break
		}
		is := d.New.Line(n)
		if cols := Columns(is, name); cols != nil && d.ToOld(n) == 0 && d.NewSide.isCode(n, cols[0]) == d.OldSide.isCode(at.Line, at.Col) && indent(is) <= indent(was) {
			return n, cols[0]
		}
	}
	return 0, 0
}

// writtenWith returns the new and edited lines of code that hold a word, or all for "".
func (d *Diff) writtenWith(word string) []int32 {
	if d.written == nil {
		d.written = map[string][]int32{}
		for _, h := range d.Hunks {
			for n := h.New; n < h.NewEnd; n++ {
				if line := d.New.Line(n); d.NewSide.Kind(n) == comments.Code {
					for _, w := range append(slices.Compact(wordsOf(string(line))), "") {
						d.written[w] = append(d.written[w], n)
					}
				}
			}
		}
	}
	return d.written[word]
}
