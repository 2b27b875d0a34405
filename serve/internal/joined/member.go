package joined

import (
	"example.com/codegraph/internal/graph"
)

// A Member is one of the joined graphs. Its DB has keys and paths of its own.
type Member struct {
	Source
	// Packages is nil for a graph that does not record them, and for one that is alone.
	Packages *graph.Packages
	// LacksText says that it was indexed with --no-source. It is false for one that is alone.
	LacksText bool

	place   int           // in the list of members
	symbols graph.Key     // what its symbols' keys are raised by
	files   graph.FileKey // likewise
	inside  graph.Key     // its own last key that is no dependency's

	handlers func() (map[graph.Key]bool, error)
}

// IsLocal reports whether it is the repository at hand.
func (m *Member) IsLocal() bool { return m.place == 0 }

// Prefix returns what its paths start with.
func (m *Member) Prefix() string {
	if m.IsLocal() {
		return ""
	}
	return graph.RepositoryPrefix(m.Name)
}

// Key turns the key of one of its own symbols into that of the joined graph.
func (m *Member) Key(own graph.Key) graph.Key {
	if own == 0 {
		return 0
	}
	return own + m.symbols
}

// FileKey is [Member.Key] for a file.
func (m *Member) FileKey(own graph.FileKey) graph.FileKey {
	if own == 0 {
		return 0
	}
	return own + m.files
}

// OwnKey is the reverse of [Member.Key].
func (m *Member) OwnKey(key graph.Key) graph.Key { return key - m.symbols }

// OwnFileKey is the reverse of [Member.FileKey].
func (m *Member) OwnFileKey(key graph.FileKey) graph.FileKey { return key - m.files }

func (m *Member) raiseKey(key *graph.Key) { *key = m.Key(*key) }

// raiseTyping leaves the formulas as they are.
func (m *Member) raiseTyping(t *graph.Typing) { t.Symbol = m.Key(t.Symbol) }

func (m *Member) raiseSymbol(s *graph.Symbol) {
	s.Key, s.Parent, s.File = m.Key(s.Key), m.Key(s.Parent), m.FileKey(s.File)
	if !s.External() {
		s.Path = m.Prefix() + s.Path
	}
}

func (m *Member) raiseFile(f *graph.File) {
	if !m.IsLocal() {
		f.Key, f.Symbol, f.Unit = m.FileKey(f.Key), m.Key(f.Symbol), 0
		f.Path, f.Repository = m.Prefix()+f.Path, m.Name
	}
}

func (m *Member) raiseDeclaration(d *graph.Declaration) {
	d.Symbol, d.File = m.Key(d.Symbol), m.FileKey(d.File)
}

func (m *Member) raiseOccurrence(o *graph.Occurrence) {
	o.Symbol, o.Within, o.File = m.Key(o.Symbol), m.Key(o.Within), m.FileKey(o.File)
}

func (m *Member) raiseRelation(r *graph.Relation) { r.From, r.To = m.Key(r.From), m.Key(r.To) }

func (m *Member) raiseUnresolved(u *graph.Unresolved) {
	u.Within, u.File = m.Key(u.Within), m.FileKey(u.File)
}

func (m *Member) raiseSpelling(s *graph.Spelling) {
	s.Within, s.Symbol, s.File = m.Key(s.Within), m.Key(s.Symbol), m.FileKey(s.File)
}

// raised returns a function that takes what a member's DB gave, and raises its keys.
func raised[T any](raise func(*T)) func([]T, error) ([]T, error) {
	return func(all []T, err error) ([]T, error) {
		for i := range all {
			raise(&all[i])
		}
		return all, err
	}
}
