package tool

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/downstream"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

// A plan is made in the local graph alone, so no patch can hold a line of another repository.
// What it leaves to do there is added from the joined view.

const elsewhereTitle = "to change in other repositories"

// alone returns the call with a view of the local graph alone.
func (c *Call) alone() *Call {
	local := *c
	local.View = c.Alone()
	return &local
}

// checkPlace refuses a target or a destination that lies in another repository.
func checkPlace(c *Call, args *changeArgs) error {
	if c.DB.IsAlone() {
		return nil
	}
	if m, _ := c.DB.MemberAt(args.To); m != nil && !m.IsLocal() && c.Alone().Folder("@"+m.Name) == "" {
		return usagef("change %s: %s lies in the repository %s; add it there, and see `change remove` for what uses it here", args.Intent, args.To, m.Name)
	}
	place, _, _ := strings.Cut(args.Target, "::")
	m, _ := c.DB.MemberAt(place)
	t, err := c.Resolve(args.Target)
	if err == nil {
		m = c.DB.MemberOf(t[0].Key)
	}
	if m == nil || m.IsLocal() || args.Intent == "replace" || err == nil && t[0].External() {
		return nil
	}
	name := args.Target
	if err == nil {
		name = t.ID()
	}
	return usagef("change %s: %s lies in the repository %s; plan it in that checkout, with this one's artifact in --with. Here `references` lists its uses",
		args.Intent, name, m.Name)
}

// elsewhere adds what find gives of the other repositories, if there are any: lines to change, and places that may be.
func (p *plan) elsewhere(style render.Style, find func(*downstream.Users) (rows, possible []query.Row)) {
	if p.all.DB.IsAlone() {
		return
	}
	rows, possible := find(downstream.Of(p.all.View))
	rows, possible = query.OnePerLine(inOrder(rows)), query.OnePerLine(inOrder(possible))
	if len(rows) > 0 {
		after := slices.IndexFunc(p.Sections, func(s render.Section) bool { return s.Name == "unresolved" || s.Name == "text" })
		if after < 0 {
			after = len(p.Sections)
		}
		p.Sections = slices.Insert(p.Sections, after, render.Section{Title: elsewhereTitle, Style: style, Rows: rows})
	}
	addPossibleElsewhere(p.all, &p.Reply, possible)
	p.countElsewhere(rows, nil, possible)
}

// countElsewhere says beside the verdict how far a plan reaches into other repositories.
func (p *plan) countElsewhere(rows, heirs, possible []query.Row) {
	if p.all.DB.IsAlone() {
		return
	}
	rows = query.Where(rows, downstream.IsElsewhere)
	p.Lines = append(p.Lines, tallyElsewhere(p.all, usersOf(p.all.View), counted{"to change", rows}, counted{"implementing or extending", heirs}, counted{"possible", possible}))
	if len(rows) > 0 {
		p.warn("other repositories depend on it in %s, which must change with their next upgrade", render.Count(len(rows), "line"))
	}
}

// renamedElsewhere finds the lines that spell the name of some members, or of what overrides them.
func renamedElsewhere(u *downstream.Users, members []*graph.Symbol) (rows, possible []query.Row) {
	all, heirs := withOverriders(u, members)
	rows = query.Where(u.Naming(all...), func(r query.Row) bool {
		text := u.IndexedText(r.File.Key)
		return text.Count() == 0 || lines.Spells(text.Line(r.Line), u.Symbol(r.Used).Name) || lines.Spells(text.Line(r.Line), members[0].Name)
	})
	// A request depends on its handler's name only if it has that name too, as the call of an rpc does.
	possible = query.Where(u.Possible(all...), func(r query.Row) bool {
		line := u.IndexedText(r.File.Key).Line(r.Line)
		return r.Form != graph.FormRequest || len(line) == 0 || strings.Contains(query.Fold(string(line)), query.Fold(members[0].Name))
	})
	return append(rows, u.Headers(heirs)...), possible
}

func withOverriders(u *downstream.Users, members []*graph.Symbol) (all, heirs []*graph.Symbol) {
	heirs = query.Where(u.Heirs(members...), func(s *graph.Symbol) bool { return !s.Kind.IsType() })
	return slices.Concat(members, heirs), heirs
}

// resignedElsewhere finds the lines that depend on the signature of some members.
func resignedElsewhere(u *downstream.Users, members []*graph.Symbol) (rows, possible []query.Row) {
	all, heirs := withOverriders(u, members)
	rows = slices.DeleteFunc(u.Naming(all...), func(r query.Row) bool { return r.Use == graph.UseImport })
	return append(rows, u.Headers(heirs)...), u.Possible(all...)
}

// movedElsewhere finds the lines that name a target by its place. Those that reach it through a re-export stay as they are.
func movedElsewhere(u *downstream.Users, t query.Target) (rows, possible []query.Row) {
	moved := t
	if t[0].Kind == graph.KindFile {
		moved = query.Where(u.SymbolsIn(t[0].File), func(s *graph.Symbol) bool { return s.Kind == graph.KindFile || s.Parent == t[0].Key })
	}
	for _, s := range moved {
		f := u.FileOf(s)
		own := strings.TrimSuffix(strings.ReplaceAll(f.Package, "::", ".")+"."+s.Qualified, ".")
		rows = append(rows, query.Where(u.Naming(s), func(r query.Row) bool {
			return f.Lang().Headers.Passes == "" || u.IsMember(s) || u.Imports(r, []string{own}) || !isPassedOn(u.View, s)
		})...)
	}
	return rows, u.Possible(moved...)
}

// isPassedOn reports whether another file of its repository offers a symbol, or all of its file.
func isPassedOn(v *query.View, s *graph.Symbol) bool {
	exports := *query.Kept(v, func(v *query.View) *[]graph.Export {
		all, err := v.DB.Local.DB.Exports()
		v.Check(err)
		return &all
	})
	home := v.FileOf(s).Symbol
	return slices.ContainsFunc(exports, func(e graph.Export) bool {
		return e.Holder != 0 && e.Holder != home && !e.Incidental && (e.Symbol == s.Key || e.Symbol == home && e.Name == graph.ExportAll)
	})
}
