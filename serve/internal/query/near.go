package query

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// MaxNameLen is the length past which text is no name, however mistyped.
const MaxNameLen = 200

const maxNear = 6

// notFound offers the symbols whose names are nearest to the last name in text,
// or the files nearest to its path.
func (v *View) notFound(text string) error {
	err := &TargetError{Kind: ErrNotFound, Problem: fmt.Sprintf("nothing in the graph matches %q", text), Target: text}
	all := spellings(text)
	dotted := all[len(all)-1].dotted
	wanted := dotted[strings.LastIndexAny(dotted, "./:")+1:]
	if prefix, _, _ := strings.Cut(text, ":"); v.isExtension(path.Ext(prefix)) && v.filesLike(prefix) == nil {
		wanted = path.Base(prefix)
	}
	names, dbErr := v.DB.Names()
	v.Check(dbErr)
	var near []*graph.Symbol
	for _, name := range Nearest(wanted, names, maxNear) {
		found := Where(v.Keep(v.DB.SymbolsNamed(name)), func(s *graph.Symbol) bool { return !s.External() })
		near = append(near, found[:min(len(found), 200)]...)
	}
	// Among symbols of one name, the qualifier or the path that was given decides.
	if len(text) <= MaxNameLen {
		far := map[graph.Key]int{}
		for _, s := range near {
			far[s.Key] = min(distance(text, s.ID()), distance(dotted, cmp.Or(s.Qualified, s.Name)))
		}
		slices.SortStableFunc(near, func(a, b *graph.Symbol) int { return far[a.Key] - far[b.Key] })
	}
	err.Candidates = byID(near)
	err.Candidates = err.Candidates[:min(len(err.Candidates), maxNear)]
	return err
}

func (v *View) isExtension(ext string) bool {
	return ext != "" && slices.ContainsFunc(v.Files(), func(f graph.File) bool { return strings.HasSuffix(f.Path, ext) })
}

// Nearest returns at most limit of the names that word could be a typo for, nearest first.
func Nearest(word string, names []string, limit int) []string {
	if word == "" || len(word) > MaxNameLen {
		return nil
	}
	word = strings.ToLower(word)
	maxEdits := min(len(word)/3, 3)
	far := map[string]int{}
	var near []string
	for _, name := range names {
		lower := strings.ToLower(name)
		longer := len(lower) - len(word)
		if max(longer, -longer) <= maxEdits {
			if d := distance(word, lower); d <= maxEdits {
				far[name], near = d, append(near, name)
				continue
			}
		}
		if len(word) >= 4 && strings.Contains(lower, word) {
			far[name], near = maxEdits+longer, append(near, name)
		}
	}
	slices.SortStableFunc(near, func(a, b string) int { return far[a] - far[b] })
	return near[:min(len(near), limit)]
}

// distance counts the bytes to add, drop, change or swap that turn a into b.
func distance(a, b string) int {
	width := len(b) + 1
	cells := make([]int, 3*width)
	older, above, row := cells[:width], cells[width:2*width], cells[2*width:]
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range len(b) {
			best := above[j]
			if a[i] != b[j] {
				best = 1 + min(above[j], above[j+1], row[j])
				if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
					best = min(best, older[j-1]+1)
				}
			}
			row[j+1] = best
		}
	}
	return row[len(b)]
}
