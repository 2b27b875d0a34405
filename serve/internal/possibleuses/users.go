package possibleuses

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/query"
)

// inUsers returns the uses of dependencies in other repositories that may mean one of some symbols.
func inUsers(v *query.View, symbols []*graph.Symbol) []query.Row {
	if v.DB.IsAlone() {
		return nil
	}
	var own, above []graph.Key
	var uses []graph.Occurrence
	for _, s := range symbols {
		if own = append(own, s.Key); s.External() || !s.Kind.Callable() {
			continue
		}
		home := v.FileOf(s)
		for _, r := range v.Above(s.Key) {
			if r.Kind == graph.Overrides && home.Lang().Overloads {
				above = append(above, r.To)
			}
		}
		if home.Ecosystem() == graph.Cargo && (v.Symbol(s.Parent).Kind == graph.KindInterface || v.Above(s.Key) != nil) {
			guessed, err := v.DB.GuessedMembers(v.DB.MemberOf(s.Key), s.Name) // a trait adds its methods to any crate's types
			v.Check(err)
			uses = append(uses, guessed...)
		}
	}
	_, open := v.Undecided(own)
	sharedAbove, openAbove := v.Undecided(above)
	dispatched := slices.DeleteFunc(append(sharedAbove, openAbove...), func(o graph.Occurrence) bool { return o.Exact })
	return withForm(graph.FormMember, AsPossible(v, v.OccurrenceRows(query.Distinct(slices.Concat(uses, open, dispatched))), symbols))
}

// Unseen says what uses of some symbols in other repositories can be neither rows nor possible places, or returns "".
func Unseen(v *query.View, symbols []*graph.Symbol) string {
	for home, own := range v.ByMember(symbols) {
		users := v.DB.UsersOf(home)
		for i := 0; i < len(own) && users != nil; i++ {
			if isRunBySign(v, own[i]) {
				return v.UnnamedUser(own[i])
			}
			if giver := handedOutBy(v, own[i]); giver != nil {
				return "other repositories may get it from " + giver.Qualified + ", and their calls of it are not followed"
			}
		}
		if i := slices.IndexFunc(users, func(m *joined.Member) bool { return m.LacksText }); i >= 0 {
			return "names in strings, templates and settings are not known in a user without source, such as @" + users[i].Name
		}
	}
	return ""
}

// handedOutBy returns a function that another repository uses, and that may give it s as a value, or nil.
// That is one which returns s, or which s is nested in; or a function around either.
func handedOutBy(v *query.View, s *graph.Symbol) *graph.Symbol {
	if !s.Kind.Callable() || s.External() {
		return nil
	}
	home, isNested := v.DB.MemberOf(s.Key), v.Holder(s) != nil
	isElsewhere := func(o graph.Occurrence) bool { return v.DB.MemberOfFile(o.File) != home }
	for _, o := range v.OccurrencesOf(s.Key) {
		if o.Use != graph.UseValue || isElsewhere(o) || !isNested && !lines.Spells(v.IndexedText(o.File).Line(o.Line), "return") {
			continue
		}
		for giver := v.Symbol(o.Within); giver != nil && giver.Kind.Callable(); giver = v.Holder(giver) {
			if slices.ContainsFunc(v.OccurrencesOf(giver.Key), isElsewhere) {
				return giver
			}
		}
	}
	return nil
}

// isRunBySign reports whether the language calls a function for an operator, a delegate or the like.
func isRunBySign(v *query.View, s *graph.Symbol) bool {
	return !s.External() && v.IsSpecial(s) || slices.ContainsFunc(v.Above(s.Key), func(r graph.Relation) bool {
		above := v.Symbol(r.To)
		return r.Kind == graph.Overrides && above.External() && strings.Contains(above.ID(), "::ops::")
	})
}
