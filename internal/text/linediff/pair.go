package linediff

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/language/comments"
	"example.com/codegraph/internal/text/lines"
)

// maxCells bounds the lines of a hunk, old times new, that are all compared with
// each other. In a larger one, only those at about the same place are.
const (
	maxCells = 1 << 16
	window   = 8
)

// pairMoved follows blocks that went elsewhere in the file.
func (d *Diff) pairMoved(a, b []string) {
	free := func(o, n int32) bool {
		return o > 0 && n > 0 && int(o) < len(a) && int(n) < len(b) && d.toNew[o] == 0 && d.toOld[n] == 0 && a[o] == b[n]
	}
	for _, p := range unique(a, b, d.Hunks) {
		if !free(p.old, p.new) {
			continue
		}
		for free(p.old-1, p.new-1) {
			p = pair{p.old - 1, p.new - 1}
		}
		var size int32
		for free(p.old+size, p.new+size) {
			size++
		}
		// One line alone may be another statement that reads the same.
		for i := int32(0); i < size && size > 1; i++ {
			d.pair(p.old+i, p.new+i)
		}
	}
}

// pairEdited pairs the lines left in a hunk, the most alike first.
func (d *Diff) pairEdited(h Hunk, a, b []string) {
	olds, news := h.OldEnd-h.Old, h.NewEnd-h.New
	if olds == 0 || news == 0 {
		return
	}
	type candidate struct {
		pair
		likeness int
	}
	var candidates []candidate
	newWords, newKinds := make([][]string, news), make([]comments.Kind, news)
	for i := range newWords {
		newWords[i], newKinds[i] = wordsOf(b[h.New+int32(i)]), d.NewSide.Kind(h.New+int32(i))
	}
	for o := h.Old; o < h.OldEnd; o++ {
		from, end := h.New, h.NewEnd
		if int(olds)*int(news) > maxCells {
			middle := h.New + int32(int(o-h.Old)*int(news)/int(olds))
			from, end = max(from, middle-window), min(end, middle+window)
		}
		words, kind := wordsOf(a[o]), d.OldSide.Kind(o)
		for n := from; n < end && d.toNew[o] == 0; n++ {
			score := likeness(words, newWords[n-h.New])
			if strings.TrimSpace(a[o]) == strings.TrimSpace(b[n]) {
				score = 101
			}
			if (score >= 50 || score > 0 && olds == news && o-h.Old == n-h.New) && kind == newKinds[n-h.New] {
				candidates = append(candidates, candidate{pair{o, n}, score})
			}
		}
	}
	slices.SortStableFunc(candidates, func(p, q candidate) int { return q.likeness - p.likeness })
	for _, c := range candidates {
		if d.toNew[c.old] == 0 && d.toOld[c.new] == 0 {
			d.pair(c.old, c.new)
		}
	}
}

// clusters returns the runs of hunks that only blank lines and brackets part. Such
// lines match by chance, and can come between an edited line and what it was.
func (d *Diff) clusters(a []string) (joined []Hunk) {
	hasWord := func(line string) bool { return strings.ContainsFunc(line, lines.InName) }
	for i := 0; i < len(d.Hunks); i++ {
		h := d.Hunks[i]
		first := h
		for i+1 < len(d.Hunks) && !slices.ContainsFunc(a[h.OldEnd:d.Hunks[i+1].Old], hasWord) {
			i++
			h.OldEnd, h.NewEnd = d.Hunks[i].OldEnd, d.Hunks[i].NewEnd
		}
		if h != first {
			joined = append(joined, h)
		}
	}
	return joined
}

func wordsOf(line string) []string {
	words := strings.FieldsFunc(line, func(r rune) bool { return !lines.InName(r) })
	slices.Sort(words)
	return words
}

// likeness is the percentage of two sorted lists of words that they share.
func likeness(a, b []string) int {
	all, shared := len(a)+len(b), 0
	for len(a) > 0 && len(b) > 0 {
		switch strings.Compare(a[0], b[0]) {
		case 0:
			a, b, shared = a[1:], b[1:], shared+2
		case -1:
			a = a[1:]
		default:
			b = b[1:]
		}
	}
	return 100 * shared / max(all, 1)
}
