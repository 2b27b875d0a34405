package joined

import (
	"slices"

	"example.com/codegraph/internal/graph"
)

// reaches works out which members depend on which: by a tie, or by a manifest.
func (s *shelf) reaches(t *ties) [][]bool {
	direct := make([][]int, len(s.Members))
	named := map[module][]int{}
	for _, m := range s.Members {
		for i := 0; m.Packages != nil && i < len(m.Packages.Provided); i++ {
			at := module{m.Packages.Provided[i].Ecosystem, m.Packages.Provided[i].Name}
			named[at] = append(named[at], m.place)
		}
	}
	for place, user := range s.Members {
		for _, tie := range t.of[place] {
			direct[place] = append(direct[place], tie.Provider.place)
		}
		for i := 0; user.Packages != nil && i < len(user.Packages.Required); i++ {
			// A member that has the package itself takes it from there.
			if providers := named[module{user.Packages.Required[i].Ecosystem, user.Packages.Required[i].Name}]; !slices.Contains(providers, place) {
				direct[place] = append(direct[place], providers...)
			}
		}
		slices.Sort(direct[place])
		direct[place] = slices.Compact(direct[place])
	}
	reaches := make([][]bool, len(s.Members))
	for place := range reaches {
		reaches[place] = make([]bool, len(s.Members))
		for open := []int{place}; len(open) > 0; open = open[1:] {
			if next := open[0]; !reaches[place][next] {
				reaches[place][next], open = true, append(open, direct[next]...)
			}
		}
	}
	return reaches
}

// Reaches reports whether a member is another, or depends on it, directly or not.
// If the ties cannot be read it reports false, and the reads that need them fail.
func (d *DB) Reaches(user, provider *Member) bool {
	if user == provider {
		return true
	}
	t, err := d.ties()
	return err == nil && t.reaches[user.place][provider.place]
}

// UsersOf returns the other members that depend on one.
func (d *DB) UsersOf(home *Member) []*Member {
	return d.others(home, func(m *Member) bool { return d.Reaches(m, home) })
}

// Together reports whether the code of two members can be in one program: some member reaches both.
func (d *DB) Together(a, b *Member) bool {
	if a == b {
		return true
	}
	t, err := d.ties()
	return err == nil && slices.ContainsFunc(t.reaches, func(reached []bool) bool { return reached[a.place] && reached[b.place] })
}

// MayRun reports whether code in a file can run a symbol by dispatch.
func (d *DB) MayRun(file graph.FileKey, symbol graph.Key) bool {
	return d.IsAlone() || d.Together(d.MemberOfFile(file), d.MemberOf(symbol))
}
