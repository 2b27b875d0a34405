package cache

import (
	"os"
	"sync"
	"time"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/checkout/fswatch"
)

// Stats remember the sums of the files that the runs on one repository read, so
// that a file is read again only when its stamp has moved.
type Stats struct {
	home  Home
	name  string
	saved statsRecord

	mu    sync.Mutex
	used  map[string]stat
	dirty bool
}

type statsRecord struct {
	Scope repo.Sum
	Files map[string]stat
}

type stat struct {
	Stamp fswatch.Stamp
	Sum   string // which gob handles much faster than an array
}

// LoadStats returns the sums that this program saved for root under the same settings.
func LoadStats(home Home, root string, settings ...any) *Stats {
	s, scope := &Stats{home: home, name: "stats " + root}, Hash(programStamp(), settings)
	if !home.Load(s.name, &s.saved) || s.saved.Scope != scope {
		s.saved = statsRecord{Scope: scope}
	}
	s.used = make(map[string]stat, len(s.saved.Files))
	return s
}

// Scope stands for the program's file and the settings.
func (s *Stats) Scope() repo.Sum { return s.saved.Scope }

// Text is the [repo.Memo] for the files of the tree.
func (s *Stats) Text(path string, read func() (repo.Sum, bool)) repo.Sum {
	return s.sum("text ", path, read)
}

// sum takes the stamp before it reads, so a write in between shows next time.
func (s *Stats) sum(kind, path string, read func() (repo.Sum, bool)) repo.Sum {
	now, name := time.Now(), kind+path
	info, err := os.Stat(path)
	if err != nil {
		sum, _ := read()
		return sum
	}
	current := fswatch.StampOf(info)
	s.mu.Lock()
	known, ok := s.used[name]
	if !ok {
		known, ok = s.saved.Files[name]
		if ok {
			s.used[name] = known
		}
	}
	s.mu.Unlock()
	if ok && known.Stamp == current && len(known.Sum) == len(repo.Sum{}) {
		return repo.Sum([]byte(known.Sum))
	}
	sum, lasting := read()
	if lasting && current.Settled(now) {
		s.mu.Lock()
		s.used[name], s.dirty = stat{current, string(sum[:])}, true
		s.mu.Unlock()
	}
	return sum
}

// Save keeps the sums that were asked for, if any of them is new.
func (s *Stats) Save() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.dirty {
		s.home.Save(s.name, statsRecord{s.saved.Scope, s.used})
	}
}
