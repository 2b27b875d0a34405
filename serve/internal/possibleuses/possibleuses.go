// Package possibleuses says which places may mean a symbol though the graph does not
// say that they do. Every tool that lists or counts uses asks it, so that none
// shows unknown as none.
//
// Each place that spells a symbol's name is in exactly one class:
//
//	use       an occurrence of the symbol, or edited code that names it: a row
//	possible  what [Of] returns
//	other     code that is proven to mean something else
//	prose     a comment, a document, or a string that does not look like a reference
package possibleuses

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/spelling"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
)

// Of returns the places that may mean one of some symbols, as they are today, in
// order. The Used of a row is a symbol that it may mean.
func Of(v *query.View, symbols []*graph.Symbol) []query.Row {
	_, edited := v.NewSpellings(symbols)
	rows := slices.Concat(Indexed(v, symbols), edited, newlyUnread(v, symbols), ByShape(v, symbols), retyped(v, symbols), foreign(v, symbols),
		ByAccessor(v, symbols, AccessorTies(v, symbols)), finders(v, symbols), rpcEnds(v, symbols), requestsTo(v, symbols))
	query.Sort(rows)
	return slices.CompactFunc(rows, func(a, b query.Row) bool { return a.File.Path == b.File.Path && a.Line == b.Line && a.Col == b.Col })
}

// IsKept reports whether a graph knows all its possible places. One from an earlier cg knows only the calls among them.
func IsKept(v *query.View) bool {
	kept, err := v.DB.HasSpellings()
	v.Check(err)
	return kept
}

// Indexed is the part of [Of] that takes one read, however many the symbols are. It is in no order.
// A known use of one of the symbols is no possible place of another.
func Indexed(v *query.View, symbols []*graph.Symbol) (rows []query.Row) {
	isUse, seen := useFinder(v, symbols), map[Spot]bool{}
	for home, own := range v.ByMember(symbols) {
		found := slices.DeleteFunc(indexedFor(v, home, own, isUse), func(r query.Row) bool { return seen[SpotOf(&r)] })
		for i := 0; i < len(found) && len(own) < len(symbols); i++ {
			seen[SpotOf(&found[i])] = true
		}
		rows = append(rows, found...)
	}
	return append(rows, inUsers(v, symbols)...)
}

// indexedFor is [Indexed] for the symbols of one repository.
func indexedFor(v *query.View, home *joined.Member, symbols []*graph.Symbol, isUse func(string, Spot) bool) (rows []query.Row) {
	sought := v.Seek(symbols)
	all, taken := spellingsOf(v, home, sought), usesOfDependencies(v, symbols)
	var file *graph.File
	var origin spelling.Origin
	var isPlain func() bool
	for _, s := range all {
		if file == nil || file.Key != s.File {
			file = v.File(s.File)
			origin, isPlain = spelling.OriginOf(file, ""), sync.OnceValue(func() bool { return isPlainPage(v, file) })
		}
		meant := sought.Meant(s.Name, s.Form, &origin)
		if meant == nil || s.Form == graph.FormEcho || s.Form == graph.FormShorthand || taken[Spot{s.File, s.Line, s.Col}] {
			continue
		}
		if s.Form == graph.FormMember && (s.Derived && makeNoNames(sought[s.Name]) || isUse(s.Name, Spot{s.File, s.Line, s.Col})) {
			continue
		}
		if v.DB.MemberOfFile(s.File) != home && (meant.External() || isUse(s.Name, Spot{s.File, s.Line, s.Col})) {
			continue
		}
		mayBeInPage := func(c query.Candidate) bool {
			lang := v.Home(c.Symbol).Lang()
			return c.Fit(s.Form, &origin) && (lang.InPages || !lang.IsTestFile(file.Path) || !isPlain())
		}
		if s.Form == graph.FormTemplate && !slices.ContainsFunc(sought[s.Name], mayBeInPage) {
			continue
		}
		if row, ok := today(v, rowOf(file, &s, meant.Key)); ok {
			rows = append(rows, row)
		}
	}
	return rows
}

// makeNoNames reports whether all are functions in a language whose frameworks derive names, such as ping_set, only from fields and classes.
func makeNoNames(all []query.Candidate) bool {
	return !slices.ContainsFunc(all, func(c query.Candidate) bool {
		return !c.Language.Lookups || c.Kind != graph.KindMethod && c.Kind != graph.KindFunction
	})
}

// useFinder returns a test of whether one of the symbols with a name is known to be used at a spot.
// It reads their uses once, when that name is first asked for.
func useFinder(v *query.View, symbols []*graph.Symbol) func(string, Spot) bool {
	named, used := map[string][]graph.Key{}, map[string]map[Spot]bool{}
	for _, s := range v.WithClasses(symbols) {
		name := spelling.NameOf(s, v.Symbol(s.Parent))
		named[name] = append(named[name], s.Key)
	}
	return func(name string, at Spot) bool {
		if used[name] == nil {
			used[name] = map[Spot]bool{}
			for _, key := range named[name] {
				for _, o := range v.OccurrencesOf(key) {
					used[name][Spot{o.File, o.Line, o.Col}] = true
				}
			}
		}
		return used[name][at]
	}
}

// Echoes returns the places that have no occurrence of their own and yet must follow a
// symbol's name, and the uses that are written as a shorthand, both as indexed.
func Echoes(v *query.View, symbols []*graph.Symbol) (echoes []query.Row, shorthands map[Spot]bool) {
	own := map[graph.Key]bool{}
	for _, s := range symbols {
		own[s.Key] = true
	}
	shorthands = map[Spot]bool{}
	var all []graph.Spelling
	for home, group := range v.ByMember(symbols) {
		all = append(all, spellingsOf(v, home, v.Seek(group))...)
	}
	for _, s := range all {
		if s.Form == graph.FormShorthand {
			shorthands[Spot{s.File, s.Line, s.Col}] = true
		} else if s.Form == graph.FormEcho && own[s.Symbol] {
			row := rowOf(v.File(s.File), &s, s.Symbol)
			row.Use, row.Confidence = graph.UseRead, v.SymbolRow(v.Symbol(s.Within)).Confidence
			echoes = append(echoes, row)
		}
	}
	return echoes, shorthands
}

// A Spot is where a name starts.
type Spot struct {
	File      graph.FileKey
	Line, Col int32
}

// SpotOf returns where a row stands.
func SpotOf(r *query.Row) Spot { return Spot{r.File.Key, r.Line, r.Col} }

// spellingsOf adds to what is sought the files whose text is not known, which go by their family's name, and reads
// the spellings in the repository that has the symbols, and in its users.
func spellingsOf(v *query.View, home *joined.Member, sought query.Sought) []graph.Spelling {
	for _, name := range slices.Sorted(maps.Keys(sought)) {
		for _, c := range sought[name] {
			for _, family := range []string{spelling.UnreadName(c.Language.Family), spelling.UnreadName("")} {
				sought[family] = append(sought[family], c)
			}
		}
	}
	names := slices.Sorted(maps.Keys(sought))
	own, errOwn := v.DB.SpellingsIn(home, names)
	users, errUsers := v.DB.SpellingsInUsers(home, names)
	v.Check(cmp.Or(errOwn, errUsers))
	return append(own, users...)
}

// usesOfDependencies returns where the dependencies' symbols among some are used. Such a
// use is a spelling too where the module may be the repository's own.
func usesOfDependencies(v *query.View, symbols []*graph.Symbol) map[Spot]bool {
	spots := map[Spot]bool{}
	for _, s := range query.Where(symbols, (*graph.Symbol).External) {
		for _, o := range v.OccurrencesOf(s.Key) {
			spots[Spot{o.File, o.Line, o.Col}] = true
		}
	}
	return spots
}

func rowOf(file *graph.File, s *graph.Spelling, meant graph.Key) query.Row {
	return query.Row{
		File: file, Line: s.Line, Col: s.Col, From: s.Line, To: s.Line,
		Symbol: s.Within, Used: meant, Use: graph.UseMention, Confidence: graph.Inferred, Form: s.Form,
	}
}

// today moves a row to today's line. It drops one that is gone or edited: the search of new text judges that afresh.
func today(v *query.View, row query.Row) (query.Row, bool) {
	c := v.Changes().Of(row.File)
	switch {
	case c == nil:
		return row, true
	case c.Is == nil, v.Stale(c) && !c.Opaque:
		return row, false
	case c.Opaque:
		row.File, row.Today = c.Is, true
		return row, true
	}
	for _, moved := range v.Present([]query.Row{row}) {
		return moved, row.Form != graph.FormUnread && !v.InDoubt(c, moved.Line, moved.Col)
	}
	return row, false
}

// newlyUnread returns the changed files that could hold a use and cannot be read.
func newlyUnread(v *query.View, symbols []*graph.Symbol) (rows []query.Row) {
	for _, c := range v.Changes().All() {
		if c.Is == nil || !c.Opaque {
			continue
		}
		origin := spelling.OriginOf(c.Is, "")
		for i := 0; i < len(symbols) && origin.IsCode(); i++ {
			if t := spelling.TraitsOf(symbols[i], v.Symbol(symbols[i].Parent), v.Home(symbols[i])); t.Fit(graph.FormUnread, &origin) {
				row := rowOf(c.Is, &graph.Spelling{Line: 1, Col: 1, Within: c.Is.Symbol, Form: graph.FormUnread}, symbols[i].Key)
				row.Today = true
				rows = append(rows, row)
				break
			}
		}
	}
	return rows
}
