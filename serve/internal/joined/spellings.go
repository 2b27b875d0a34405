package joined

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// Spellings returns those of some names in all members, by name and position, but for those that another member's types explain.
func (d *DB) Spellings(names []string) ([]graph.Spelling, error) {
	all, errStored := gather(d.Members, func(m *Member) ([]graph.Spelling, error) { return raised(m.raiseSpelling)(m.DB.Spellings(names)) })
	t, errTies := d.ties()
	if err := cmp.Or(errStored, errTies); err != nil || d.IsAlone() {
		return all, err
	}
	for _, name := range names {
		all = append(all, t.open[name]...)
	}
	all = slices.DeleteFunc(all, func(s graph.Spelling) bool { return s.Form != graph.FormShorthand && t.explains(s.File, s.Line, s.Col) })
	slices.SortStableFunc(all, func(a, b graph.Spelling) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), int(cmp.Or(int32(a.File-b.File), a.Line-b.Line, a.Col-b.Col)))
	})
	return slices.Compact(all), nil
}
