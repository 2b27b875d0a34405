package clang

import (
	"strings"

	"example.com/codegraph/indexer/internal/syntax/cst"
)

// A source is a file on its way to the grammar, which knows no preprocessor and
// no Objective-C. What it cannot read is overwritten in a copy of equal length,
// so that every offset stays true.
type source struct {
	tokens              // of the code, without directives and skipped branches
	mended     []byte   // the copy
	directives []tokens // each starts with its name
	macros     []token  // the uses that were overwritten
	tests      []int    // where each test's head starts
	sends      map[int32]send
}

func newSource(text string) *source {
	s := &source{mended: []byte(text), sends: map[int32]send{}}
	var open conditionals
	for _, t := range scan(text, 0) {
		switch {
		case t.text[0] == '#':
			s.overwrite(t.start, t.end, "")
			words := scan(text[:t.end], int(t.start)+1).paired()
			if len(words) > 1 && !open.skipping() {
				words[0].start, words[0].comment = t.start, t.comment
				s.directives = append(s.directives, words)
			}
			open = open.after(words)
		case open.skipping():
			s.overwrite(t.start, t.end, "")
		default:
			s.tokens = append(s.tokens, t)
			open.countBracket(t)
		}
	}
	s.paired()
	return s
}

// overwrite puts a text, and then spaces, between two offsets.
func (s *source) overwrite(start, end int32, with string) {
	cst.Blank(s.mended[start:max(start, end)])
	copy(s.mended[start:max(start, end)], with)
}

// replace overwrites the tokens from i up to j.
func (s *source) replace(i, j int, with string) {
	j = min(j, len(s.tokens))
	if i < j {
		s.overwrite(s.tokens[i].start, s.tokens[j-1].end, with)
	}
}

// conditionals are the open #ifs, the innermost last. All branches are read but
// that of #if 0, and those after one that leaves a bracket open:
//
//	#ifdef WIDE
//	void put(long n) {  read
//	#else
//	void put(int n) {   skipped, since one "}" cannot close both
//	#endif
type conditionals []conditional

type conditional struct {
	brackets   int // opened and not closed, in the branches that were read
	skipBranch bool
	skipAll    bool // it lies in a branch that is skipped
}

func (open conditionals) skipping() bool { return len(open) > 0 && open[len(open)-1].skipBranch }

func (open conditionals) countBracket(t token) {
	switch last := len(open) - 1; {
	case last < 0:
	case t.is("(", "{"):
		open[last].brackets++
	case t.is(")", "}"):
		open[last].brackets--
	}
}

// after returns those that are open after a directive.
func (open conditionals) after(directive tokens) conditionals {
	name, last := directive.at(0).text, len(open)-1
	switch {
	case strings.HasPrefix(name, "if"):
		never := len(directive) == 2 && directive[1].is("0")
		return append(open, conditional{skipAll: open.skipping(), skipBranch: open.skipping() || never})
	case last < 0:
	case strings.HasPrefix(name, "el"):
		open[last].skipBranch = open[last].skipAll || open[last].brackets != 0
	case name == "endif":
		if last > 0 {
			open[last-1].brackets += open[last].brackets
		}
		return open[:last]
	}
	return open
}
