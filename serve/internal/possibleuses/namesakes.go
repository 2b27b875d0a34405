package possibleuses

import (
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/serve/internal/query"
)

// usesOfNamesakes returns the uses of the other symbols that have the name of one of some, and pass a test.
func usesOfNamesakes(v *query.View, symbols []*graph.Symbol, counts func(s, other *graph.Symbol) bool) (uses []graph.Occurrence) {
	own, searched := map[graph.Key]bool{}, map[string]bool{}
	for _, s := range symbols {
		own[s.Key] = true
	}
	for _, s := range symbols {
		if searched[s.Name] {
			continue
		}
		searched[s.Name] = true
		for _, other := range v.Keep(v.DB.MemberOf(s.Key).SymbolsNamed(s.Name)) {
			if other.Name == s.Name && !own[other.Key] && counts(s, other) {
				uses = append(uses, v.OccurrencesOf(other.Key)...)
			}
		}
	}
	return uses
}

// retyped returns the uses of namesakes whose meaning an edit elsewhere may have changed.
func retyped(v *query.View, symbols []*graph.Symbol) []query.Row {
	if !v.HasRetyped() {
		return nil
	}
	uses := usesOfNamesakes(v, symbols, func(s, other *graph.Symbol) bool { return v.IsMember(other) == v.IsMember(s) })
	uses = slices.DeleteFunc(uses, func(o graph.Occurrence) bool { return !v.IsRetyped(o.File, o.Within, o.Symbol) })
	return withForm(graph.FormEdited, AsPossible(v, v.OccurrenceRows(uses), symbols))
}

// foreign returns the calls of native functions from other languages. To those, such a function is a
// member of a library that loads native code, of a module that was not found, or a declaration with no body.
func foreign(v *query.View, symbols []*graph.Symbol) []query.Row {
	native := query.Where(symbols, func(s *graph.Symbol) bool { return s.Kind == graph.KindFunction && v.FileOf(s).Lang().Native })
	uses := usesOfNamesakes(v, native, func(s, other *graph.Symbol) bool {
		isBound := other.Flags&graph.Abstract != 0 ||
			other.External() && (s.Flags&graph.Decorated != 0 || lexical.Among(other.Path, "ext:C ext:cffi ext:ctypes"))
		return isBound && v.Home(other).Lang().Family != v.FileOf(s).Lang().Family
	})
	return withForm(graph.FormMember, AsPossible(v, v.OccurrenceRows(uses), native))
}

func withForm(form graph.Form, rows []query.Row) []query.Row {
	for i := range rows {
		rows[i].Form = form
	}
	return rows
}
