package linediff

import (
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"example.com/codegraph/internal/text/lines"
)

// maxDepth bounds the recursion on texts that yield one anchor at a time.
const maxDepth = 32

// A matcher finds the hunks between two lists of lines. It anchors on the lines
// that each side has once, as patience diff does: package lcs alone gives up
// after a hundred edits, and would match one function's braces with another's.
//
// Take the lines a b c d and c a b e. Each side has a, b and c once, and their new
// numbers are 2, 3 and 1. The longest rising series is 2, 3, so a and b are the
// anchors. The gaps around them are compared in the same way, and give two hunks:
// c is added before a, and c d becomes e.
type matcher struct {
	a, b  []string
	hunks []Hunk
}

func (m *matcher) compare(h Hunk, depth int) {
	for h.Old < h.OldEnd && h.New < h.NewEnd && m.a[h.Old] == m.b[h.New] {
		h.Old, h.New = h.Old+1, h.New+1
	}
	for h.Old < h.OldEnd && h.New < h.NewEnd && m.a[h.OldEnd-1] == m.b[h.NewEnd-1] {
		h.OldEnd, h.NewEnd = h.OldEnd-1, h.NewEnd-1
	}
	if h.Old == h.OldEnd || h.New == h.NewEnd {
		if h.Old < h.OldEnd || h.New < h.NewEnd {
			m.hunks = append(m.hunks, h)
		}
		return
	}
	anchors := rising(unique(m.a, m.b, []Hunk{h}))
	if len(anchors) == 0 || depth == maxDepth {
		for _, d := range lcs.DiffLines(m.a[h.Old:h.OldEnd], m.b[h.New:h.NewEnd]) {
			m.hunks = append(m.hunks, Hunk{h.Old + int32(d.Start), h.Old + int32(d.End), h.New + int32(d.ReplStart), h.New + int32(d.ReplEnd)})
		}
		return
	}
	for _, p := range anchors {
		m.compare(Hunk{h.Old, p.old, h.New, p.new}, depth+1)
		h.Old, h.New = p.old+1, p.new+1
	}
	m.compare(h, depth+1)
}

type pair struct{ old, new int32 }

// unique returns the lines with a word in them that each side of the hunks has once.
func unique(a, b []string, hunks []Hunk) (pairs []pair) {
	const many = -1
	seen := map[string]pair{}
	note := func(place *int32, line int32) {
		if *place != 0 {
			line = many
		}
		*place = line
	}
	for _, h := range hunks {
		for o := h.Old; o < h.OldEnd; o++ {
			p := seen[a[o]]
			note(&p.old, o)
			seen[a[o]] = p
		}
	}
	for _, h := range hunks {
		for n := h.New; n < h.NewEnd; n++ {
			if p, ok := seen[b[n]]; ok {
				note(&p.new, n)
				seen[b[n]] = p
			}
		}
	}
	for line, p := range seen {
		if p.old > 0 && p.new > 0 && strings.ContainsFunc(line, lines.InName) {
			pairs = append(pairs, p)
		}
	}
	slices.SortFunc(pairs, func(p, q pair) int { return int(p.old - q.old) })
	return pairs
}

// rising returns a longest series of the pairs in which the new lines rise too.
func rising(pairs []pair) []pair {
	var ends []int // of the best series of each length
	before := make([]int, len(pairs))
	for i, p := range pairs {
		n := sort.Search(len(ends), func(n int) bool { return pairs[ends[n]].new > p.new })
		if n > 0 {
			before[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	series := make([]pair, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		series[n] = pairs[ends[n]]
		if n > 0 {
			ends[n-1] = before[ends[n]]
		}
	}
	return series
}

// slide shifts each block of added or of deleted lines, where repeated lines
// leave a choice, so that it starts where a declaration would.
func (m *matcher) slide() {
	for i := range m.hunks {
		h := &m.hunks[i]
		text, from, end := m.b, h.New, h.NewEnd
		if h.New == h.NewEnd {
			text, from, end = m.a, h.Old, h.OldEnd
		} else if h.Old != h.OldEnd {
			continue
		}
		up, down := h.Old-1, int32(len(m.a))-h.OldEnd
		if i > 0 {
			up = h.Old - m.hunks[i-1].OldEnd
		}
		if i+1 < len(m.hunks) {
			down = m.hunks[i+1].Old - h.OldEnd
		}
		var by int32
		for by < down && text[from+by] == text[end+by] {
			by++
		}
		best := by
		for by > -up && text[from+by-1] == text[end+by-1] {
			by--
			if startPenalty(text, from+by) < startPenalty(text, from+best) {
				best = by
			}
		}
		*h = Hunk{h.Old + best, h.OldEnd + best, h.New + best, h.NewEnd + best}
	}
}

// startPenalty rates a line as the first of a block: the lower the better.
func startPenalty(text []string, line int32) int {
	switch trimmed := strings.TrimSpace(text[line]); {
	case trimmed == "" || strings.TrimSpace(text[line-1]) == "":
		return 0
	case closes([]byte(trimmed)):
		return 2
	}
	return 1
}
