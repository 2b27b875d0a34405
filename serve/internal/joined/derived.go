package joined

import (
	"example.com/codegraph/internal/graph"
)

// Hooks returns those of all members, in order.
func (s *shelf) Hooks() ([]graph.Key, error) {
	return gather(s.Members, func(m *Member) ([]graph.Key, error) {
		return raised(func(key *graph.Key) { *key = m.Key(*key) })(m.DB.Hooks())
	})
}

// NearMatches returns those of all members, and those between them.
func (d *DB) NearMatches() ([]graph.NearMatch, error) {
	t, err := d.ties()
	if err != nil {
		return nil, err
	}
	own, err := gather(d.Members, func(m *Member) ([]graph.NearMatch, error) {
		return raised(func(n *graph.NearMatch) { n.Type, n.Interface = m.Key(n.Type), m.Key(n.Interface) })(m.DB.NearMatches())
	})
	return append(own, t.near...), err
}

// ImplicitCalls returns those of all members, by target.
func (s *shelf) ImplicitCalls() ([]graph.ImplicitCall, error) {
	return gather(s.Members, func(m *Member) ([]graph.ImplicitCall, error) {
		return raised(func(c *graph.ImplicitCall) {
			c.Target, c.Within, c.File = m.Key(c.Target), m.Key(c.Within), m.FileKey(c.File)
		})(m.DB.ImplicitCalls())
	})
}

// Files returns a member's files, with the keys and paths of the joined graph.
func (m *Member) Files() ([]graph.File, error) { return raised(m.raiseFile)(m.DB.Files()) }

// Dependencies returns what a member's files depend on, with the keys of the joined graph.
func (m *Member) Dependencies() ([]graph.Dependency, error) {
	return raised(func(d *graph.Dependency) {
		d.From, d.To, d.Package = m.FileKey(d.From), m.FileKey(d.To), m.Key(d.Package)
	})(m.DB.Dependencies())
}
