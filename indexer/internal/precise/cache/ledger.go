package cache

import (
	"slices"
	"sync"

	"example.com/codegraph/indexer/internal/repo"
)

// A Ledger records what one run saw on the disk. It is the tree's [repo.Witness].
type Ledger struct {
	Stats *Stats
	seen  sync.Map // from Look to func() repo.Sum
}

// A Sighting is a look with its answer.
type Sighting struct {
	Look
	Sum repo.Sum
}

// See answers a look as it did the first time in this run.
func (l *Ledger) See(look Look) repo.Sum {
	answer, _ := l.seen.LoadOrStore(look, sync.OnceValue(func() repo.Sum { return l.Stats.See(look) }))
	return answer.(func() repo.Sum)()
}

// Stat implements [repo.Witness].
func (l *Ledger) Stat(path string) { l.See(Look{Presence, path}) }

// List implements [repo.Witness].
func (l *Ledger) List(path string) { l.See(Look{Listing, path}) }

// Read implements [repo.Witness].
func (l *Ledger) Read(path string) { l.See(Look{Content, path}) }

// Sightings returns all that was seen, in no order.
func (l *Ledger) Sightings() (all []Sighting) {
	for look, answer := range l.seen.Range {
		all = append(all, Sighting{look.(Look), answer.(func() repo.Sum)()})
	}
	return all
}

// Hold reports whether the disk still gives the same answers.
func (s *Stats) Hold(sightings []Sighting) bool {
	return !slices.ContainsFunc(sightings, func(was Sighting) bool { return s.See(was.Look) != was.Sum })
}
