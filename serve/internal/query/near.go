package query

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/joined"
)

// MaxNameLen is the length past which text is no name, however mistyped.
const MaxNameLen = 200

const maxNear = 6

// notFound offers the symbols whose names are nearest to the last name in text,
// or the files nearest to its path. The members of a type that it names come first.
func (v *View) notFound(text string) error {
	all := spellings(text)
	dotted := all[len(all)-1].dotted
	wanted := dotted[strings.LastIndexAny(dotted, "./:")+1:]
	prefix, _, _ := strings.Cut(text, ":")
	isFile := v.isExtension(path.Ext(prefix)) && v.filesLike(prefix) == nil
	if isFile {
		wanted = path.Base(prefix)
	}
	near := v.nearNamed(v.DB.Local, wanted)
	for _, m := range v.DB.Members[1:] {
		if named, _ := v.DB.MemberAt(prefix); m == named || !v.DB.AreMany() || v.DB.Reaches(v.DB.Local, m) {
			near = append(near, v.nearNamed(m, wanted)...)
		}
	}
	// Among symbols of one name, the qualifier or the path that was given decides.
	if len(text) <= MaxNameLen {
		far := map[graph.Key]int{}
		for _, s := range near {
			far[s.Key] = min(distance(text, s.ID()), distance(dotted, cmp.Or(s.Qualified, s.Name)))
		}
		slices.SortStableFunc(near, func(a, b *graph.Symbol) int {
			return cmp.Or(far[a.Key]-far[b.Key], FileOrder(v.FileOf(a))-FileOrder(v.FileOf(b)))
		})
	}
	if members := v.nearMembers(text); members != nil {
		near = slices.Concat(members, Where(near, func(s *graph.Symbol) bool { return s.Name == wanted && s.Parent != members[0].Parent }))
	}
	near = Prefer(near, func(s *graph.Symbol) bool {
		return (s.Kind == graph.KindFile) == isFile && s.Kind != graph.KindTest && s.Kind != graph.KindSection
	})
	candidates := byID(near)
	return &TargetError{
		Kind: ErrNotFound, Problem: fmt.Sprintf("nothing in the graph matches %q", text), Target: text,
		Candidates: candidates[:min(len(candidates), maxNear)],
	}
}

// nearNamed returns a member's symbols whose names are nearest to one.
func (v *View) nearNamed(m *joined.Member, wanted string) (near []*graph.Symbol) {
	names, err := m.DB.Names()
	v.Check(err)
	for _, name := range Nearest(wanted, names, maxNear) {
		found := Where(v.Keep(m.SymbolsNamed(name)), func(s *graph.Symbol) bool { return !s.External() })
		near = append(near, found[:min(len(found), 200)]...)
	}
	return near
}

// nearMembers returns those of the type in Type.member whose names are nearest to the member's.
func (v *View) nearMembers(text string) (near []*graph.Symbol) {
	types, own := v.cutOwner(text)
	var members []*graph.Symbol
	for _, s := range types[:min(len(types), maxNear)] {
		members = append(members, v.Members(s.Key)...)
	}
	names := map[string]bool{}
	for _, m := range members {
		names[m.Name] = true
	}
	for _, name := range Nearest(own, slices.Sorted(maps.Keys(names)), maxNear) {
		near = append(near, Where(members, func(m *graph.Symbol) bool { return m.Name == name })...)
	}
	return near
}

func (v *View) isExtension(ext string) bool {
	return ext != "" && slices.ContainsFunc(v.Files(), func(f graph.File) bool { return strings.HasSuffix(f.Path, ext) })
}

// Nearest returns at most limit of the names that word could stand for, nearest first. It gives only
// the best kind that there is: the word in another case or style, a typo, or a name with a part more or less.
func Nearest(word string, names []string, limit int) []string {
	word = Fold(word)
	if word == "" || len(word) > MaxNameLen {
		return nil
	}
	maxEdits := min((len(word)+1)/4, 3)
	far := map[string]int{}
	var same, typos, parts []string
	for _, name := range names {
		folded := Fold(name)
		short, long := word, folded
		if len(short) > len(long) {
			short, long = long, short
		}
		edits := len(long) - len(short)
		if edits <= maxEdits {
			edits = distance(word, folded)
		}
		switch {
		case edits == 0:
			same = append(same, name)
		case edits <= maxEdits:
			far[name], typos = edits, append(typos, name)
		case len(short) >= 4 && 5*len(short) >= 2*len(long) && strings.Contains(long, short):
			far[name], parts = edits, append(parts, name)
		}
	}
	for _, near := range [][]string{same, typos, parts} {
		if near != nil {
			slices.SortStableFunc(near, func(a, b string) int { return far[a] - far[b] })
			return near[:min(len(near), limit)]
		}
	}
	return nil
}

// Fold spells newName, new_name and new-name alike.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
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
