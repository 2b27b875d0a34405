package query

import (
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/joined"
)

// Alone returns a view of the local graph without the others, for the call under way. That call finishes it.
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
	var own *View
	if m.IsLocal() {
		own = v.Alone()
	} else {
		own = NewView(joined.Alone(m.DB), m.Digest, "")
		own.ctx = v.ctx
	}
	read(own)
	if own != v {
		v.Check(own.Finish())
	}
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
	slices.SortFunc(found, func(a, b *graph.Symbol) int { return int(a.Key - b.Key) })
	return slices.CompactFunc(found, func(a, b *graph.Symbol) bool { return a.Key == b.Key })
}
