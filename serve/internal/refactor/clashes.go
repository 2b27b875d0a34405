package refactor

import (
	"bytes"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
)

// Clashes returns the places where a new name is taken: by a member of a related
// type, in the symbol's scope, or in the code that would have to spell it.
func Clashes(v *query.View, r *Renaming, name string) (rows []query.Row) {
	var rivals, overloads []*graph.Symbol
	for _, rival := range spelled(v, name) {
		rivalry, meets := rivalryOf(v, r, rival)
		if meets && rivalry != query.Colliding {
			overloads = append(overloads, rival)
			continue
		}
		rivals = append(rivals, rival)
		if meets {
			rows = append(rows, v.SymbolRow(rival))
		}
	}
	variables, _ := variablesOf(v, r.Members[0], name)
	rows = append(rows, v.DeclarationRows(variables)...)
	harmless := spotsOf(v, overloads)
	switch s := r.Members[0]; {
	case !v.IsMember(s):
		rows = append(rows, captures(v, r.indexed, rivals, harmless, name)...)
	case s.Kind == graph.KindField && v.FileOf(s).Lang().ImplicitSelf: // a local hides a field that is written bare
		rows = append(rows, captures(v, query.Where(r.indexed, func(e query.Row) bool { return isBareField(v, &e) }), nil, harmless, name)...)
	}
	query.Sort(rows)
	return slices.CompactFunc(rows, func(a, b query.Row) bool { return a.Line != 0 && a.File.Key == b.File.Key && a.Line == b.Line })
}

// Competitors returns the functions of a new name that the renamed ones would overload, and that a call may fit as well.
func Competitors(v *query.View, r *Renaming, name string) []*graph.Symbol {
	return query.Where(spelled(v, name), func(rival *graph.Symbol) bool {
		rivalry, _ := rivalryOf(v, r, rival)
		return rivalry == query.Competing
	})
}

// rivalryOf returns the worst rivalry of a symbol with the renamed ones, and whether it shares a scope with any.
func rivalryOf(v *query.View, r *Renaming, rival *graph.Symbol) (worst query.Rivalry, meets bool) {
	for _, s := range r.Members {
		if shareScope(v, s, rival) {
			worst, meets = max(worst, v.RivalryOf(s, rival)), true
		}
	}
	return worst, meets
}

func isBareField(v *query.View, edit *query.Row) bool {
	before, _ := splitAt(v, possibleuses.SpotOf(edit))
	return !slices.Contains(edit.Fields, accessorMark) &&
		!slices.ContainsFunc([]string{".", "->", "::", "@"}, func(sign string) bool { return bytes.HasSuffix(before, []byte(sign)) })
}

func shareScope(v *query.View, s, rival *graph.Symbol) bool {
	if s.Parent == rival.Parent {
		return true
	}
	if v.IsMember(s) {
		owner := v.Symbol(rival.Parent)
		return owner.Key != 0 && slices.ContainsFunc(append(v.Above(s.Parent), v.Below(s.Parent)...), func(r graph.Relation) bool {
			return r.Kind <= graph.Implements && (r.To == owner.Key || r.From == owner.Key)
		})
	}
	home := v.File(s.File)
	return !rival.External() && s.Qualified == s.Name && rival.Qualified == rival.Name &&
		home.Lang().ScopeOf(s.Path) == home.Lang().ScopeOf(rival.Path) && home.Package == v.File(rival.File).Package
}

// captures returns the lines that already give the name a meaning where an edit
// would spell it bare: at the top of that file, or in the function around.
func captures(v *query.View, edits []query.Row, rivals []*graph.Symbol, harmless map[possibleuses.Spot]bool, name string) (rows []query.Row) {
	users := map[graph.FileKey][]*graph.Symbol{}
	for i := range edits {
		if e := &edits[i]; !qualified(v, possibleuses.SpotOf(e)) {
			user := v.Symbol(e.Symbol)
			for outer := v.Holder(user); outer != nil; outer = v.Holder(user) {
				user = outer
			}
			if e.Used == 0 {
				user = new(graph.Symbol) // a declaration's own locals hide nothing that it needs
			}
			users[e.File.Key] = append(users[e.File.Key], user)
		}
	}
	for _, rival := range rivals {
		if users[rival.File] != nil && rival.Qualified == name {
			rows = append(rows, v.SymbolRow(rival))
		}
	}
	// A bare use of an import or a built-in would come to mean the renamed symbol.
	bare := map[graph.FileKey]bool{}
	for _, row := range v.OccurrenceRows(usesOf(v, query.Where(rivals, func(s *graph.Symbol) bool { return s.Qualified == name }))) {
		if key, at := row.File.Key, possibleuses.SpotOf(&row); users[key] != nil && !bare[key] && v.Symbol(row.Used).File != key && !qualified(v, at) && spellsAt(v, at, name) {
			bare[key], rows = true, append(rows, row)
		}
	}
	for file, functions := range users {
		listed := map[graph.Key]bool{}
		for _, m := range matchesIn(v, v.File(file), name) {
			i := slices.IndexFunc(functions, func(f *graph.Symbol) bool { return f.Kind.Callable() && f.StartLine <= m.Line && m.Line <= f.EndLine })
			if i >= 0 && !m.prose && !m.dotted && !harmless[m.Spot] && !listed[functions[i].Key] {
				row := matchRow(v, m, functions[i].Key)
				row.Symbol, row.Use, listed[functions[i].Key] = functions[i].Key, graph.UseRead, true
				rows = append(rows, row)
			}
		}
	}
	return rows
}
