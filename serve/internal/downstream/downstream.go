// Package downstream finds the lines of other repositories that depend on the local one's symbols,
// and says which of them a change breaks.
package downstream

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/joined"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
)

// Users reads what the other members of a view take from the local one.
type Users struct {
	*query.View
	variants map[*joined.Member]map[graph.Key][]graph.Variant // by the member's own keys
}

// Of returns the users in a view.
func Of(v *query.View) *Users {
	return &Users{View: v, variants: map[*joined.Member]map[graph.Key][]graph.Variant{}}
}

// IsElsewhere reports whether a row lies in another repository.
func IsElsewhere(r query.Row) bool { return r.File.Repository != "" }

func (u *Users) rows(all []graph.Occurrence) []query.Row {
	return u.OccurrenceRows(query.Where(all, func(o graph.Occurrence) bool { return !u.DB.MemberOfFile(o.File).IsLocal() }))
}

// Naming returns the places elsewhere that name some symbols. For a type, that includes the calls of its constructors.
func (u *Users) Naming(symbols ...*graph.Symbol) []query.Row {
	all := slices.Clone(symbols)
	for _, s := range symbols {
		if s.Kind.IsType() {
			all = append(all, query.Where(u.Members(s.Key), func(m *graph.Symbol) bool { return m.Kind == graph.KindConstructor })...)
		}
	}
	uses := u.References(all)
	for _, s := range symbols {
		if s.Kind == graph.KindConstructor {
			uses = append(uses, query.Named(u.Callers(query.Target{s}))...)
		}
	}
	return u.rows(query.Distinct(uses))
}

// Importing returns the places elsewhere that import the package of one of some files.
func (u *Users) Importing(files []graph.File) []query.Row {
	var paths []string
	for _, f := range files {
		paths = append(paths, graph.ExternalPrefix+f.Package)
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	var uses []graph.Occurrence
	for _, m := range u.DB.Members[1:] {
		outside, err := m.DB.SymbolsOutside(paths...)
		u.Check(err)
		for _, s := range outside {
			if s.Kind == graph.KindPackage && u.DB.Reaches(m, u.DB.Local) {
				uses = append(uses, u.OccurrencesOf(m.Key(s.Key))...)
			}
		}
	}
	return u.rows(query.Where(uses, func(o graph.Occurrence) bool { return o.Use == graph.UseImport }))
}

// Heirs returns the symbols elsewhere that extend, implement or override some.
func (u *Users) Heirs(symbols ...*graph.Symbol) (heirs []*graph.Symbol) {
	for _, s := range symbols {
		for _, r := range u.Below(s.Key) {
			if r.Kind != graph.Constructs && !u.DB.MemberOf(r.From).IsLocal() {
				heirs = append(heirs, u.Symbol(r.From))
			}
		}
	}
	slices.SortFunc(heirs, func(a, b *graph.Symbol) int { return int(a.Key - b.Key) })
	return query.Where(slices.Compact(heirs), func(s *graph.Symbol) bool { return !s.External() })
}

// Headers returns the first line of each symbol.
func (u *Users) Headers(symbols []*graph.Symbol) []query.Row {
	rows := u.SymbolRows(symbols)
	for i := range rows {
		rows[i].From, rows[i].To = rows[i].Line, rows[i].Line
	}
	return rows
}

// Possible returns the places elsewhere that may mean some symbols.
func (u *Users) Possible(symbols ...*graph.Symbol) []query.Row {
	return query.Where(possibleuses.Of(u.View, symbols), IsElsewhere)
}

// Imports reports whether a use reaches its symbol by one of some names, whose parts are joined by ".".
// Only the last folder of a module counts, since a build puts files into others.
func (u *Users) Imports(r query.Row, names []string) bool {
	last := func(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }
	return slices.ContainsFunc(u.imported(r), func(imported graph.Import) bool {
		written := last(strings.ReplaceAll(imported.Module, "::", ".")) + "." + imported.Name + "."
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(written, last(name)+".") })
	})
}

// imported returns the names of a dependency that the user's own graph has at a row.
func (u *Users) imported(r query.Row) (all []graph.Import) {
	m := u.DB.MemberOfFile(r.File.Key)
	if u.variants[m] == nil {
		variants, err := m.DB.Variants()
		u.Check(err)
		u.variants[m] = map[graph.Key][]graph.Variant{}
		for _, v := range variants {
			u.variants[m][v.Symbol] = append(u.variants[m][v.Symbol], v)
		}
	}
	uses, err := m.DB.OccurrencesIn(m.OwnFileKey(r.File.Key), r.Line, r.Line)
	u.Check(err)
	for _, o := range uses {
		s := u.Symbol(m.Key(o.Symbol))
		if o.Col != r.Col || !s.External() {
			continue
		}
		var imported graph.Import
		for _, v := range u.variants[m][o.Symbol] {
			if slices.Contains(v.Places, o.Position()) {
				imported = v.Imported
				break
			}
			if v.Places == nil {
				imported = v.Imported
			}
		}
		if imported.Module == "" {
			imported = graph.Import{Module: strings.TrimPrefix(s.Path, graph.ExternalPrefix), Name: s.Qualified}
		}
		all = append(all, imported)
	}
	return all
}

// dangling returns the places elsewhere that name something of a local package which its graph lacks.
func (u *Users) dangling() []query.Row {
	var uses []graph.Occurrence
	for _, m := range u.DB.Members[1:] {
		ties, err := u.DB.TiesOf(m)
		u.Check(err)
		for _, tie := range ties {
			if tie.To == 0 && tie.Provider.IsLocal() {
				uses = append(uses, u.OccurrencesOf(tie.From)...)
			}
		}
	}
	return u.rows(query.Distinct(uses))
}
