package worktree

import (
	"bytes"
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graphdb"
)

// A difference is a file's path in the graph and in the folder. A new file lacks
// the first, and a deleted one the second.
type difference struct{ was, is string }

// compare finds the differences between the state's files and a graph's.
func (t *Tree) compare(g Graph) error {
	indexed, err := g.DB.Files()
	if err != nil {
		return err
	}
	s := &t.state
	var differences []difference
	var deleted []*graph.File
	known, held := make(map[string]bool, len(indexed)), 0
	for i := range indexed {
		f := &indexed[i]
		known[f.Path] = true
		e := s.file(f.Path)
		if e != nil {
			held++
		}
		switch {
		case f.Tier == graph.TierOmitted && (e == nil || e.sort != textFile): // no text, then or now
		case f.Flags&graph.Extracted != 0 && e != nil && e.sort != hidden: // only indexing can read it
		case e == nil || e.sort == hidden:
			deleted = append(deleted, f)
		case e.sort != textFile || e.hash != f.Hash:
			differences = append(differences, difference{f.Path, f.Path})
		}
	}
	var added []entry
	for _, e := range s.files {
		if e.sort == textFile && !known[e.path] {
			added = append(added, e)
		}
	}
	holds := 2*held > len(indexed)
	if holds {
		moved, err := t.pairUp(g.DB, deleted, added)
		if err != nil {
			return err
		}
		differences = append(differences, moved...)
	}
	slices.SortFunc(differences, func(a, b difference) int { return cmp.Compare(cmp.Or(a.is, a.was), cmp.Or(b.is, b.was)) })
	s.digest, s.holds, s.differences = g.Digest, holds, differences
	return nil
}

// pairUp takes an added file for a deleted one under a new name if it has the
// same text, or else if they share most of their lines.
func (t *Tree) pairUp(db *graphdb.DB, deleted []*graph.File, added []entry) (differences []difference, _ error) {
	byHash := map[uint64][]*graph.File{}
	for _, f := range deleted {
		byHash[f.Hash] = append(byHash[f.Hash], f)
	}
	taken := map[*graph.File]bool{}
	added = slices.DeleteFunc(added, func(e entry) bool {
		same := byHash[e.hash]
		if len(same) > 0 {
			differences = append(differences, difference{same[0].Path, e.path})
			taken[same[0]], byHash[e.hash] = true, same[1:]
		}
		return len(same) > 0
	})
	holders, sizes := map[string][]*graph.File{}, map[*graph.File]int{}
	for _, f := range deleted {
		if taken[f] || len(added) == 0 {
			continue
		}
		text, err := db.Text(f.Key)
		if err != nil {
			return nil, err
		}
		for line := range distinctLines(text) {
			holders[line] = append(holders[line], f)
			sizes[f] += len(line)
		}
	}
	for _, e := range added {
		d := difference{is: e.path}
		if len(holders) > 0 {
			if f := likest(t.text(e.path).Bytes, holders, sizes); f != nil && !taken[f] {
				d.was, taken[f] = f.Path, true
			}
		}
		differences = append(differences, d)
	}
	for _, f := range deleted {
		if !taken[f] {
			differences = append(differences, difference{was: f.Path})
		}
	}
	return differences, nil
}

func likest(text []byte, holders map[string][]*graph.File, sizes map[*graph.File]int) (best *graph.File) {
	const common = 16 // a line that more files have, as of a licence, tells nothing
	shared, size := map[*graph.File]int{}, 0
	for line := range distinctLines(text) {
		if size += len(line); len(holders[line]) <= common {
			for _, f := range holders[line] {
				shared[f] += len(line)
			}
		}
	}
	for f, n := range shared {
		if 2*n > max(size, sizes[f]) && (best == nil || cmp.Or(n-shared[best], int(best.Key-f.Key)) > 0) {
			best = f
		}
	}
	return best
}

func distinctLines(text []byte) map[string]bool {
	set := map[string]bool{}
	for line := range bytes.Lines(text) {
		set[string(bytes.TrimSpace(line))] = true
	}
	return set
}
