package graphdiff

import (
	"bytes"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/comments"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/internal/text/lines"
)

// A Pair is a symbol before and after, nil on the side that lacks it.
type Pair struct{ Old, New *graph.Symbol }

// A Change is a symbol that differs.
type Change struct {
	Pair
	How How
}

// How a symbol differs.
type How string

// The ways, of which the first that holds is given.
const (
	Added     How = "added"
	Removed   How = "removed"
	Signature How = "signature" // of something that is called
	Body      How = "body"      // its own lines, not those of a symbol inside it
	Comment   How = "comment"   // only comments, in it or just above
)

// A Range is changed lines of the new text, or the place there of lines that were deleted.
type Range struct {
	From, To int32
	Deleted  bool
}

// Classify sets Symbols and Outside, given all of the file's symbols with their
// spans in the two texts of Lines.
func (f *File) Classify(pairs []Pair) {
	touched := make([]How, len(pairs))
	if f.Lines != nil {
		f.attribute(pairs, touched)
	}
	for i, p := range pairs {
		how := touched[i]
		switch {
		case p.Old == nil:
			how = Added
		case p.New == nil:
			how = Removed
		case p.Old.Signature != p.New.Signature && p.New.Kind.Callable() && p.New.Kind != graph.KindTest:
			how = Signature
		case f.Lines == nil && (p.Old.Signature != p.New.Signature || p.Old.EndLine-p.Old.StartLine != p.New.EndLine-p.New.StartLine):
			how = Body
		case how != "" && bytes.Equal(whole(f.Lines.Old, p.Old), whole(f.Lines.New, p.New)):
			how = "" // it only moved
		}
		if how != "" {
			f.Symbols = append(f.Symbols, Change{p, how})
		}
	}
}

func whole(text *lines.Text, s *graph.Symbol) []byte {
	return text.Range(text.CommentAbove(s.StartLine), s.EndLine)
}

// attribute gives each changed line to the innermost symbol around it, or to Outside.
func (f *File) attribute(pairs []Pair, touched []How) {
	d := f.Lines
	oldOwners := owners(d.Old, pairs, func(p Pair) *graph.Symbol { return p.Old })
	newOwners := owners(d.New, pairs, func(p Pair) *graph.Symbol { return p.New })
	// touch reports whether the line counts and has no owner.
	touch := func(text linediff.Side, owners []int, n int32) bool {
		line, owner := bytes.TrimSpace(text.Line(n)), owners[n]-1
		switch {
		case len(line) == 0:
		case owner < 0:
			return true
		case text.Kind(n) != comments.Comment:
			touched[owner] = Body
		case touched[owner] == "":
			touched[owner] = Comment
		}
		return false
	}
	for _, h := range d.Hunks {
		deleted, known := false, len(f.Outside)
		for n := h.Old; n < h.OldEnd; n++ {
			if touch(d.OldSide, oldOwners, n) {
				deleted, f.OldOutside = true, append(f.OldOutside, n)
			}
		}
		for n, joins := h.New, false; n < h.NewEnd; n++ {
			outside := touch(d.NewSide, newOwners, n)
			if outside {
				f.NewOutside = append(f.NewOutside, n)
			}
			switch {
			case outside && joins:
				f.Outside[len(f.Outside)-1].To = n
			case outside:
				f.Outside, joins = append(f.Outside, Range{From: n, To: n}), true
			case newOwners[n] != 0:
				joins = false
			}
		}
		if deleted && len(f.Outside) == known {
			at := max(min(h.New, d.New.Count()), 1)
			f.Outside = append(f.Outside, Range{at, at, true})
		}
	}
}

// owners returns for each line the place in pairs, counted from 1, of its
// innermost symbol. Of those that share all their lines, that is the first.
func owners(text *lines.Text, pairs []Pair, side func(Pair) *graph.Symbol) []int {
	owner, size := make([]int, text.Count()+1), make([]int32, text.Count()+1)
	for i, p := range pairs {
		s := side(p)
		if s == nil {
			continue
		}
		for n := max(text.CommentAbove(s.StartLine), 1); n <= min(s.EndLine, text.Count()); n++ {
			if owner[n] == 0 || s.EndLine-s.StartLine < size[n] {
				owner[n], size[n] = i+1, s.EndLine-s.StartLine
			}
		}
	}
	return owner
}
