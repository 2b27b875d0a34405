package refactor

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/lines"
	"example.com/codegraph/serve/internal/dialect"
	"example.com/codegraph/serve/internal/query"
)

// A Renaming accounts for every line that spells a symbol's name. Each row is a line.
type Renaming struct {
	Kin
	Edits     []query.Row // code that names it
	Unsure    []query.Row // code that may: the graph has no symbol there
	Prose     []query.Row // comments, strings and documents
	Namesakes int         // lines that name only other symbols, or document them
	Locals    int         // lines where it is a local variable, a parameter or a key
	Aliased   int         // uses under another name, which stay as they are
}

// Rename finds what renaming a target touches.
func Rename(v *query.View, t query.Target) *Renaming {
	r, name := &Renaming{Kin: KinOf(v, t)}, t[0].Name
	uses := usesOf(v, r.Members)
	var others []*graph.Symbol
	for _, s := range spelled(v, name) {
		switch {
		case slices.ContainsFunc(r.Members, func(m *graph.Symbol) bool { return m.Key == s.Key }):
		case t[0].Kind.IsType() && takesNameOf(s, t, uses):
			r.Members = append(r.Members, s)
		default:
			others = append(others, s)
		}
	}
	for _, row := range append(v.DeclarationRows(r.Members), v.OccurrenceRows(usesOf(v, r.Members))...) {
		switch {
		case spellsAt(v, spotOf(&row), name):
			r.Edits = append(r.Edits, row)
		case row.Use != graph.UseImport:
			r.Aliased++
		}
	}
	query.Sort(r.Edits)
	sortMatches(v, r, others)
	return r
}

// takesNameOf reports whether s is a type's constructor, or a field that embeds it.
func takesNameOf(s *graph.Symbol, t query.Target, uses []graph.Occurrence) bool {
	if s.Kind == graph.KindConstructor {
		return s.Parent == t[0].Key
	}
	return s.Kind == graph.KindField && slices.ContainsFunc(uses, func(o graph.Occurrence) bool {
		return o.File == s.File && o.Line == s.Line && o.Col == s.Col
	})
}

// spellsAt reports whether a name stands at a spot, or could, there being no source.
func spellsAt(v *query.View, at spot, name string) bool {
	before, from := splitAt(v, at)
	rest, ok := bytes.CutPrefix(bytes.TrimLeft(from, `"'`), []byte(name))
	next, _ := utf8.DecodeRune(rest)
	return ok && !lines.InName(next) || len(before)+len(from) == 0
}

// sortMatches puts each line that spells the name, and is not an edit, in its class.
func sortMatches(v *query.View, r *Renaming, namesakes []*graph.Symbol) {
	target, taken := r.Members[0], spotsOf(v, namesakes)
	r.Edits = markColumns(r.Edits, taken)
	done := map[spot]bool{} // by line
	for i := range r.Edits {
		done[spot{r.Edits[i].File.Key, r.Edits[i].Line, 0}] = true
	}
	var classes [matchClasses][]match
	for _, file := range filesHolding(v, target.Name) {
		for _, m := range matchesIn(v, file, target.Name) {
			class := classify(v, m, target, taken)
			classes[class] = append(classes[class], m)
		}
	}
	var rows [matchClasses][]query.Row
	for class, matches := range classes {
		for _, m := range matches {
			if line := (spot{m.file, m.line, 0}); !done[line] {
				done[line], rows[class] = true, append(rows[class], matchRow(v, m, target.Key))
			}
		}
		query.Sort(rows[class])
	}
	r.Unsure, r.Prose, r.Namesakes, r.Locals = rows[unsureMatch], rows[proseMatch], len(rows[namesakeMatch]), len(rows[localMatch])
}

// The classes of a match. A line with several takes the first.
const (
	unsureMatch = iota
	proseMatch
	namesakeMatch
	localMatch
	matchClasses
)

func classify(v *query.View, m match, target *graph.Symbol, taken map[spot]bool) int {
	file := v.File(m.file)
	switch {
	case taken[m.spot], m.prose && taken[spot{m.file, m.line, 0}]:
		return namesakeMatch
	case m.prose:
		return proseMatch
	case !slices.Contains(dialect.Family(v.FileOf(target).Language), file.Language):
		return namesakeMatch
	case m.dotted, file.Tier != graph.TierPrecise && !v.IsMember(target), m.keyed && slices.Contains(dialect.Of(file).Keyed, target.Kind):
		return unsureMatch
	}
	return localMatch
}

// spotsOf returns where symbols are declared and used, and with column zero the
// lines of the comments above them.
func spotsOf(v *query.View, symbols []*graph.Symbol) map[spot]bool {
	spots := map[spot]bool{}
	for _, o := range usesOf(v, symbols) {
		spots[spot{o.File, o.Line, o.Col}] = true
	}
	for _, d := range v.DeclarationRows(symbols) {
		spots[spotOf(&d)] = true
		for n := v.IndexedText(d.File.Key).CommentAbove(d.From); 0 < n && n < d.From; n++ {
			spots[spot{d.File.Key, n, 0}] = true
		}
	}
	return spots
}

// markColumns makes one row of each line's edits. The row shows their columns
// if the line also names a namesake.
func markColumns(edits []query.Row, taken map[spot]bool) (rows []query.Row) {
	shared := map[spot]bool{}
	for at := range taken {
		shared[spot{at.file, at.line, 0}] = at.col != 0 || shared[spot{at.file, at.line, 0}]
	}
	for len(edits) > 0 {
		row := edits[0]
		var cols []int32
		for ; len(edits) > 0 && edits[0].File.Key == row.File.Key && edits[0].Line == row.Line; edits = edits[1:] {
			cols = append(cols, edits[0].Col)
		}
		field := query.Field{Name: "cols", Value: slices.Compact(cols)}
		if shared[spot{row.File.Key, row.Line, 0}] && !taken[spotOf(&row)] {
			field.Mark = "only col " + strings.Trim(fmt.Sprint(field.Value), "[]")
		}
		row.Fields = []query.Field{field}
		rows = append(rows, row)
	}
	return rows
}
