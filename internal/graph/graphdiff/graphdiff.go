// Package graphdiff says which symbols differ between two versions of a repository.
package graphdiff

import (
	"cmp"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphdb"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/internal/text/lines"
)

// A File is one that differs.
type File struct {
	Old, New *graph.File    // nil on the side that lacks it
	Lines    *linediff.Diff // nil if the text of either side is not known
	Symbols  []Change
	Outside  []Range // the changed lines that belong to no symbol
	// OldOutside and NewOutside are those lines one by one, in each text.
	OldOutside, NewOutside []int32
}

// Path returns the file's last path.
func (f *File) Path() string { return cmp.Or(f.New, f.Old).Path }

// Compare returns the files that differ between two graphs, in order of path.
// Symbols are matched by id, and a file that moved by its text.
func Compare(before, after *graphdb.DB) ([]File, error) {
	olds, errOld := before.Files()
	news, errNew := after.Files()
	if err := cmp.Or(errOld, errNew); err != nil {
		return nil, err
	}
	files := pairFiles(olds, news)
	for i := range files {
		f := &files[i]
		oldText, oldSymbols, errOld := read(before, f.Old)
		newText, newSymbols, errNew := read(after, f.New)
		if err := cmp.Or(errOld, errNew); err != nil {
			return nil, err
		}
		if oldText != nil && newText != nil {
			f.Lines = linediff.Of(cmp.Or(f.New, f.Old).Language, oldText, newText)
		}
		f.Classify(pairSymbols(oldSymbols, newSymbols))
	}
	return files, nil
}

func pairFiles(olds, news []graph.File) (files []File) {
	left := make(map[string]*graph.File, len(olds))
	for i := range olds {
		left[olds[i].Path] = &olds[i]
	}
	for i := range news {
		f := File{Old: left[news[i].Path], New: &news[i]}
		delete(left, f.New.Path)
		if f.Old == nil || f.Old.Hash != f.New.Hash {
			files = append(files, f)
		}
	}
	added := map[uint64]int{}
	for i, f := range files {
		if f.Old == nil && f.New.Lines > 0 {
			added[f.New.Hash] = i
		}
	}
	for i := range olds {
		gone := left[olds[i].Path]
		if at, moved := added[olds[i].Hash]; gone != nil && moved && files[at].Old == nil {
			files[at].Old = gone
		} else if gone != nil {
			files = append(files, File{Old: gone})
		}
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Compare(a.Path(), b.Path()) })
	return files
}

// read gives nil for a text that the graph does not hold.
func read(db *graphdb.DB, f *graph.File) (*lines.Text, []graph.Symbol, error) {
	if f == nil {
		return new(lines.Text), nil, nil
	}
	text, errText := db.Text(f.Key)
	symbols, errSymbols := db.SymbolsIn(f.Key)
	symbols = slices.DeleteFunc(symbols, func(s graph.Symbol) bool { return s.Kind == graph.KindFile })
	if text == nil && (f.Lines > 0 || f.Tier == graph.TierOmitted) {
		return nil, symbols, cmp.Or(errText, errSymbols)
	}
	return lines.Of(text), symbols, cmp.Or(errText, errSymbols)
}

// pairSymbols matches namesakes by signature first, since one added before them renumbers the rest.
// From f(int) to f(bool), f(int), it pairs the two f(int), and f(bool) is new.
func pairSymbols(olds, news []graph.Symbol) []Pair {
	left := map[string][]*graph.Symbol{}
	for i := range olds {
		left[olds[i].Qualified] = append(left[olds[i].Qualified], &olds[i])
	}
	pairs := make([]Pair, len(news))
	for _, exactly := range []bool{true, false} {
		for i := range news {
			s := &news[i]
			at := slices.IndexFunc(left[s.Qualified], func(old *graph.Symbol) bool { return !exactly || old.Signature == s.Signature })
			pairs[i].New = s
			if at >= 0 && pairs[i].Old == nil {
				pairs[i].Old = left[s.Qualified][at]
				left[s.Qualified] = slices.Delete(left[s.Qualified], at, at+1)
			}
		}
	}
	for i := range olds {
		if slices.Contains(left[olds[i].Qualified], &olds[i]) {
			pairs = append(pairs, Pair{Old: &olds[i]})
		}
	}
	return pairs
}
