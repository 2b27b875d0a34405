// Package joined reads the graphs of several repositories as one.
//
// Each [Member] has a range of the keys, and the local one keeps its own. Another's paths
// start with "@name/". A dependency's symbol that a member provides is tied to the real one,
// which then has its uses and relations.
//
// What a [DB] does not override is the local graph's alone: the list of files, ranks,
// the search index, and look-ups by name.
package joined

import (
	"sync"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
)

// A DB is some graphs with the ties between them. It is safe for concurrent use,
// and whoever opened the graphs closes them.
type DB struct {
	*shelf
	Unused []Unused
	// Faults are the notes on the artifacts that an answer lacks, wholly or in part, and Spares that on those which it does not need.
	Faults, Spares []string

	ties     func() (*ties, error)
	services func() (services, error) // nil if it is alone

	used    memo[graph.Key, graph.Occurrence]
	named   memo[[2]string, graph.Symbol]
	members memo[membersQuery, graph.Symbol]
	spelled memo[nameIn, graph.Spelling]
	torn    memo[graph.Key, tornUse]
	guessed memo[nameIn, graph.Occurrence]
}

// A Source is an open graph, and what it is called.
type Source struct {
	DB     *graphdb.DB
	Name   string // unique among those that are joined, and without a slash
	Digest string
	From   string // its artifact, as the user knows it
}

// Alone returns a DB of one graph. It reads nothing.
func Alone(db *graphdb.DB) *DB {
	only := &Member{Source: Source{DB: db}}
	none := new(ties)
	return &DB{shelf: &shelf{DB: db, Local: only, Members: []*Member{only}}, ties: func() (*ties, error) { return none, nil }}
}

// Join returns a DB of the local graph and others. It ties them when that is first needed.
func Join(local Source, others []Source) (*DB, error) {
	if len(others) == 0 {
		d := Alone(local.DB)
		d.Local.Source = local
		return d, nil
	}
	s, err := newShelf(append([]Source{local}, others...))
	if err != nil {
		return nil, err
	}
	return &DB{shelf: s, ties: sync.OnceValues(s.tie), services: sync.OnceValues(s.link)}, nil
}

// IsAlone reports whether there is only the local graph.
func (s *shelf) IsAlone() bool { return len(s.Members) == 1 }

// AreMany reports whether there are too many members to search each for what is only a hint.
func (s *shelf) AreMany() bool { return len(s.Members) > 10 }
