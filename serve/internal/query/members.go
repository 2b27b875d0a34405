package query

import (
	"iter"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/joined"
)

// Alone returns a view of the local graph without the others, for the call under way.
func (v *View) Alone() *View {
	if v.DB.IsAlone() {
		return v
	}
	if v.alone == nil {
		v.alone = NewView(joined.Alone(v.DB.Local.DB), v.Digest, "")
	}
	v.alone.Root, v.alone.ctx = v.Root, v.ctx
	v.alone.LayOver(v.overlay.shared, nil)
	v.alone.overlay.trouble = v.overlay.trouble
	return v.alone
}

// In gives read a view of one member by itself, which has that graph's own keys and paths.
func (v *View) In(m *joined.Member, read func(*View)) {
	if m.IsLocal() {
		read(v.Alone())
		return
	}
	own := NewView(joined.Alone(m.DB), m.Digest, "")
	own.ctx = v.ctx
	read(own)
	v.Check(own.Finish())
}

// Real returns the symbols that a dependency's stands for, if a member has them. Otherwise it returns the symbol.
func (v *View) Real(s *graph.Symbol) []*graph.Symbol {
	if s.External() {
		if keys, err := v.DB.Real(s.Key); v.Check(err) && keys != nil {
			return v.Symbols(keys)
		}
	}
	return []*graph.Symbol{s}
}

// localFirst chooses among the symbols that fit a name equally well: what the local repository declares or uses,
// else the others' own. A dependency's symbol that no member provides is meant in all of them.
func (v *View) localFirst(local, others []*graph.Symbol) []*graph.Symbol {
	if v.DB.IsAlone() {
		return local
	}
	found := Prefer(local, func(s *graph.Symbol) bool { return v.DB.MemberOf(s.Key).IsLocal() })
	if found == nil {
		found = Prefer(others, func(s *graph.Symbol) bool { return !s.External() })
	} else {
		found = append(found, Where(others, func(other *graph.Symbol) bool {
			return other.External() && slices.ContainsFunc(local, func(s *graph.Symbol) bool { return s.ID() == other.ID() })
		})...)
	}
	return distinctSymbols(found)
}

// allReal is [View.Real] for each of some symbols.
func (v *View) allReal(symbols []*graph.Symbol) (all []*graph.Symbol) {
	for _, s := range symbols {
		all = append(all, v.Real(s)...)
	}
	return distinctSymbols(all)
}

func distinctSymbols(all []*graph.Symbol) []*graph.Symbol {
	slices.SortFunc(all, func(a, b *graph.Symbol) int { return int(a.Key - b.Key) })
	return slices.CompactFunc(all, func(a, b *graph.Symbol) bool { return a.Key == b.Key })
}

// FilesOf returns every file of a member, in order of key and of path.
func (v *View) FilesOf(m *joined.Member) []graph.File {
	if m.IsLocal() {
		return v.Files()
	}
	if v.filesOf[m] == nil {
		files, err := m.Files()
		v.Check(err)
		v.filesOf[m] = files
	}
	return v.filesOf[m]
}

// ByMember divides symbols by the member that has them, in the members' order.
func (v *View) ByMember(symbols []*graph.Symbol) iter.Seq2[*joined.Member, []*graph.Symbol] {
	return func(yield func(*joined.Member, []*graph.Symbol) bool) {
		groups := map[*joined.Member][]*graph.Symbol{}
		for _, s := range symbols {
			m := v.DB.MemberOf(s.Key)
			groups[m] = append(groups[m], s)
		}
		for _, m := range v.DB.Members {
			if groups[m] != nil && !yield(m, groups[m]) {
				return
			}
		}
	}
}

// MemberAround returns the member that has the file at a path, else the local one.
func (v *View) MemberAround(path string) *joined.Member {
	if file := v.FileSymbol(path); file != nil {
		return v.DB.MemberOf(file.Key)
	}
	return v.DB.Local
}

// DependenciesOf is [View.Dependencies] for any member. A package that another member provides has one of its files as To.
func (v *View) DependenciesOf(m *joined.Member) []graph.Dependency {
	if v.DB.IsAlone() {
		return v.Dependencies()
	}
	all, err := m.Dependencies()
	v.Check(err)
	for i := range all {
		if d := &all[i]; d.Package != 0 {
			d.To = v.Real(v.Symbol(d.Package))[0].File
		}
	}
	return all
}
