package refactor

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
)

// A Renaming accounts for every line that spells a symbol's name. Each row is a line of today.
type Renaming struct {
	Group
	Edits      []query.Row     // code that names it
	Possible   []query.Row     // places that may
	Prose      []query.Row     // comments, strings and documents
	Meant      []query.Row     // those of them that mean it, and that a patch leaves
	Links      []query.Row     // the words in prose that resolve to it, which a patch edits
	Sharing    []*graph.Symbol // the members of other types that one of the edits names too
	Namesakes  int             // lines that name only other symbols, or document them
	Locals     int             // lines where it is proven to be no symbol, as a local variable is
	Unique     bool            // no other symbol has its name, and no local
	Aliased    int             // uses under another name, which stay as they are
	Shorthands int             // the edits where one word is both a key and a value
	Accessors  []string        // the prefixes, such as "get", of the generated methods among the edits
	Files      []*graph.File   // those of a component that must bear its name, its own first
	Bridged    bool            // Kotlin uses it and it is Java's, or the reverse

	indexed []query.Row // the edits where they stood
	words   []query.Row // the edits as they are today, one for each word
}

var shorthandMark = query.Field{Name: "shorthand", Value: true, Mark: "shorthand"}

// LinkMark is on a line of prose that a patch edits.
var LinkMark = query.Field{Name: "link", Value: true, Mark: "link"}

// Rename finds what renaming a target touches.
func Rename(v *query.View, t query.Target) *Renaming {
	r, name := &Renaming{Group: GroupOf(v, t)}, query.WithoutSetterSign(t[0].Name)
	counterparts, others := r.takeCounterparts(v), r.takeNamesakes(v, t)
	echoes, shorthands := possibleuses.Echoes(v, r.Members)
	parameters, derived := asParameter(v, t[0])
	variables, otherVariables := variablesOf(v, t[0], name)
	for _, row := range slices.Concat(v.DeclarationRows(r.Members), v.OccurrenceRows(usesOf(v, r.Members)), echoes, parameters, variableRows(v, variables)) {
		switch {
		case !row.IsUse() && row.File.Lang().Markup != 0 && row.Line == 1 && row.Col == 1: // a component, which its file names
			r.Files = componentFiles(v, row.File, name)
		case hasFixedName(v, &row, t[0]):
			r.Aliased++
		case spellsAt(v, possibleuses.SpotOf(&row), name), isInOtherCase(v, &row, name):
			if shorthands[possibleuses.SpotOf(&row)] {
				row.Fields, r.Shorthands = []query.Field{shorthandMark}, r.Shorthands+1
			}
			r.Edits, r.Bridged = append(r.Edits, row), r.Bridged || isForeign(v, &row, t[0])
		case row.IsUse() && isGeneratedUse(v, &row, t[0]):
			prefix := accessorPrefix(v, possibleuses.SpotOf(&row), name)
			if prefix == "" { // as the singular of a collection's name is
				derived = append(derived, row)
				continue
			}
			row.Fields = []query.Field{accessorMark}
			r.Edits, r.Accessors = append(r.Edits, row), append(r.Accessors, prefix)
			r.Bridged = r.Bridged || isForeign(v, &row, t[0])
		case row.IsUse() && isDerivedAt(v, possibleuses.SpotOf(&row), name), isForeign(v, &row, t[0]) && !t[0].Kind.IsType():
			derived = append(derived, row)
		case row.IsUse() && row.Use != graph.UseImport:
			r.Aliased++
		}
	}
	r.indexed, r.Accessors = r.Edits, slices.Compact(slices.Sorted(slices.Values(r.Accessors)))
	newCode, _ := v.NewSpellings(r.Members)
	r.words = slices.Concat(v.Present(r.Edits), newCode)
	r.Edits = oneRowALine(v, slices.Clone(r.words))

	sharing := sharingUses(v, r.Members, others)
	if v.IsMember(t[0]) { // others share a word as the key and the value of a shorthand do
		r.Sharing = slices.Concat(sharing, otherHalves(v, r.Members))
	}
	tied := slices.Concat(alike(v, r.Members), sharing, counterparts)
	r.Possible = slices.Concat(possibleuses.Of(v, r.Members), possibleuses.ByAccessor(v, r.Members, accessorSiblings(v, r.Members)),
		possibleuses.AsPossible(v, slices.Concat(derived, v.DeclarationRows(tied), v.OccurrenceRows(usesOf(v, tied))), r.Members))
	r.Possible = slices.Concat(r.Possible, strayVariables(v, t[0], slices.Concat(variables, otherVariables)))
	r.sortMatches(v, others)
	r.Unique = others == nil && r.Locals == 0
	return r
}

// componentFiles returns a component's file and its companions, if no import ties the component to another name than the file's.
func componentFiles(v *query.View, file *graph.File, name string) (files []*graph.File) {
	if file.Lang().Companions == "" || withoutExtension(path.Base(file.Path)) != name {
		return nil
	}
	for _, ending := range append([]string{""}, strings.Fields(file.Lang().Companions)...) {
		if s := v.FileSymbol(file.Path + ending); s != nil {
			files = append(files, v.FileOf(s))
		}
	}
	return files
}

// Remaining returns the edits that are still to be made, given the indexed places of those that were.
func (r *Renaming) Remaining(v *query.View, done map[possibleuses.Spot]bool) []query.Row {
	code := query.Where(r.indexed, func(row query.Row) bool { return !done[possibleuses.SpotOf(&row)] })
	return slices.Concat(v.Present(code), query.Where(r.Links, func(row query.Row) bool { return !row.InDoubt() }))
}

// takeNamesakes adds the symbols that get their name from the target, and returns the others of that name.
func (r *Renaming) takeNamesakes(v *query.View, t query.Target) (others []*graph.Symbol) {
	own, uses := map[graph.Key]bool{}, map[possibleuses.Spot]bool{}
	for _, m := range r.Members {
		own[m.Key] = true
	}
	for i := 0; i < len(t) && t[i].Kind.IsType(); i++ {
		for _, o := range v.OccurrencesOf(t[i].Key) {
			uses[possibleuses.Spot{File: o.File, Line: o.Line, Col: o.Col}] = true
		}
	}
	for _, s := range spelled(v, t[0].Name) {
		isConstructor := s.Kind == graph.KindConstructor && s.Parent == t[0].Key
		embeds := s.Kind == graph.KindField && uses[possibleuses.Spot{File: s.File, Line: s.Line, Col: s.Col}]
		switch {
		case own[s.Key]:
		case isConstructor || embeds:
			r.Members = append(r.Members, s)
		default:
			others = append(others, s)
		}
	}
	return others
}

// sharingUses returns the namesakes that one word names together with a member, as on a value of a union type.
func sharingUses(v *query.View, members, namesakes []*graph.Symbol) []*graph.Symbol {
	own, shared := map[possibleuses.Spot]bool{}, map[graph.Key]bool{}
	for _, o := range usesOf(v, members) {
		own[possibleuses.Spot{File: o.File, Line: o.Line, Col: o.Col}] = true
	}
	for _, o := range usesOf(v, namesakes) {
		shared[o.Symbol] = shared[o.Symbol] || own[possibleuses.Spot{File: o.File, Line: o.Line, Col: o.Col}]
	}
	return query.Where(namesakes, func(s *graph.Symbol) bool { return shared[s.Key] && v.IsMember(s) == v.IsMember(members[0]) })
}

// spellsAt reports whether a name stands at a spot, or could, there being no source.
func spellsAt(v *query.View, at possibleuses.Spot, name string) bool {
	before, from := splitAt(v, at)
	rest, ok := bytes.CutPrefix(bytes.TrimLeft(from, `"'`), []byte(name))
	next, _ := utf8.DecodeRune(rest)
	isLookup := bytes.HasPrefix(rest, []byte("__")) // as in Django's height__gt
	return ok && (isLookup || !lines.InName(next)) || len(before)+len(from) == 0
}

// isInOtherCase reports whether a row spells a name in a letter case that its language does not tell apart.
func isInOtherCase(v *query.View, row *query.Row, name string) bool {
	_, from := splitAt(v, possibleuses.SpotOf(row))
	return row.File.Lang().AnyCaseNames && strings.EqualFold(firstWord(bytes.TrimLeft(from, `"'`)), name)
}

// firstWord returns the name that a text starts with.
func firstWord(text []byte) string {
	return string(text[:len(text)-len(bytes.TrimLeftFunc(text, lines.InName))])
}

// isDerivedAt reports whether the use at a spot is written by a name that is made from its own, as title
// is for getTitle, user-card for UserCard, Mark for MarkAttribute, or :comments for Comment.
func isDerivedAt(v *query.View, at possibleuses.Spot, name string) bool {
	before, from := splitAt(v, at)
	inTag := func(r rune) bool { return r == '-' || lines.InName(r) }
	if kebab := string(from[:len(from)-len(bytes.TrimLeftFunc(from, inTag))]); strings.Contains(kebab, "-") &&
		strings.EqualFold(strings.ReplaceAll(kebab, "-", ""), name) {
		return true
	}
	if bytes.HasSuffix(before, []byte(" :")) || bytes.HasSuffix(before, []byte("(:")) {
		return true
	}
	word := strings.ToLower(firstWord(from))
	name = strings.ToLower(name)
	return word+"attribute" == name || endsInDot(before) && word != "" && (strings.Contains(name, word) || strings.Contains(word, name))
}

// sortMatches puts each line that spells the name, and is neither an edit nor possible, in its class.
func (r *Renaming) sortMatches(v *query.View, others []*graph.Symbol) {
	type line struct {
		path   string
		number int32
	}
	type place struct {
		line
		col int32
	}
	done, edited := map[line]bool{}, map[place]bool{}
	for _, e := range r.Edits {
		done[line{e.File.Path, e.Line}] = true
		for _, col := range e.Fields[0].Value.([]int32) {
			edited[place{line{e.File.Path, e.Line}, col}] = true
		}
	}
	target, taken := r.Members[0], spotsOf(v, others)
	own, named := map[graph.Key]bool{}, slices.Concat(r.Members, others)
	for _, s := range r.Members {
		own[s.Key] = true
	}
	var classes [matchClasses][]query.Row
	for _, file := range filesHolding(v, target.Name) {
		for _, m := range matchesIn(v, file, target.Name) {
			class := classify(v, m, own, named, taken)
			classes[class] = append(classes[class], matchRow(v, m, target.Key))
		}
	}
	for _, link := range v.Present(classes[linkMatch]) {
		if at := (place{line{link.File.Path, link.Line}, link.Col}); !edited[at] {
			r.Links, edited[at] = append(r.Links, link), true
		}
	}
	r.Possible = slices.DeleteFunc(r.Possible, func(p query.Row) bool { return edited[place{line{p.File.Path, p.Line}, p.Col}] })
	for _, p := range r.Possible {
		done[line{p.File.Path, p.Line}] = true
	}

	classes[meantMatch] = append(classes[meantMatch], v.Mentions(query.Target{target})...)
	for class, rows := range classes {
		rows = slices.DeleteFunc(v.Present(rows), func(row query.Row) bool {
			was := done[line{row.File.Path, row.Line}]
			done[line{row.File.Path, row.Line}] = true
			return was
		})
		query.Sort(rows)
		classes[class] = rows
	}
	r.Possible = append(r.Possible, classes[unprovenMatch]...)
	for i := range classes[linkMatch] {
		classes[linkMatch][i].Fields = []query.Field{LinkMark}
	}
	r.Prose = slices.Concat(classes[linkMatch], classes[meantMatch], classes[proseMatch])
	query.Sort(r.Prose)
	r.Meant, r.Namesakes, r.Locals = classes[meantMatch], len(classes[namesakeMatch]), len(classes[localMatch])
}

// The classes of a match. A line with several takes the first.
const (
	unprovenMatch = iota
	linkMatch
	meantMatch
	proseMatch
	namesakeMatch
	localMatch
	matchClasses
)

func classify(v *query.View, m match, own map[graph.Key]bool, named []*graph.Symbol, taken map[possibleuses.Spot]bool) int {
	sense := unrelated
	if m.prose && !taken[m.Spot] {
		sense = senseOf(v, m, own, named)
	}
	switch {
	case sense == linked:
		return linkMatch
	case sense == meant:
		return meantMatch
	case taken[m.Spot], m.prose && taken[possibleuses.Spot{File: m.File, Line: m.Line}]:
		return namesakeMatch
	case m.prose:
		return proseMatch
	case !possibleuses.IsKept(v):
		return unprovenMatch
	}
	return localMatch
}

// spotsOf returns where symbols are declared and used, and with column zero the
// lines of the comments above them.
func spotsOf(v *query.View, symbols []*graph.Symbol) map[possibleuses.Spot]bool {
	spots := map[possibleuses.Spot]bool{}
	for _, o := range usesOf(v, symbols) {
		spots[possibleuses.Spot{File: o.File, Line: o.Line, Col: o.Col}] = true
	}
	for _, d := range v.DeclarationRows(symbols) {
		spots[possibleuses.SpotOf(&d)] = true
		for n := v.IndexedText(d.File.Key).CommentAbove(d.From); 0 < n && n < d.From; n++ {
			spots[possibleuses.Spot{File: d.File.Key, Line: n}] = true
		}
	}
	return spots
}

// oneRowALine makes one row of each line's edits.
// Its first field has their columns, which it shows if the line spells the name elsewhere too.
func oneRowALine(v *query.View, edits []query.Row) (rows []query.Row) {
	query.Sort(edits)
	for len(edits) > 0 {
		row := edits[0]
		var cols []int32
		var marks []query.Field
		for ; len(edits) > 0 && edits[0].File.Path == row.File.Path && edits[0].Line == row.Line; edits = edits[1:] {
			cols = append(cols, nameColumn(v, &edits[0]))
			for _, f := range edits[0].Fields {
				if !slices.Contains(marks, f) {
					marks = append(marks, f)
				}
			}
		}
		cols = slices.Compact(cols)
		field := query.Field{Name: "cols", Value: cols}
		if spellsElsewhere(v.Text(row.File).Line(row.Line), cols) {
			field.Mark = "only col " + strings.Trim(fmt.Sprint(cols), "[]")
		}
		row.Fields = append([]query.Field{field}, marks...)
		rows = append(rows, row)
	}
	return rows
}

// spellsElsewhere reports whether a line has a word at some columns at others too.
func spellsElsewhere(line []byte, cols []int32) bool {
	counts := map[string]int{}
	for _, col := range cols {
		word, _ := linediff.WordAt(line, col)
		counts[word]++
	}
	for word, edited := range counts {
		if len(linediff.Columns(line, word)) > edited {
			return true
		}
	}
	return false
}
