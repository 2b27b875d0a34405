package clang

import "strings"

// A source is a file on its way to the grammar, which knows no preprocessor and
// no Objective-C. What it cannot read is overwritten in a copy of equal length.
type source struct {
	tokens
	mended     []byte
	directives []tokens // each starts with its name
	macros     []token  // the uses that were overwritten
	tests      []int    // where each test's head starts
	sends      map[int32]send
}

func newSource(text string) *source {
	s := &source{mended: []byte(text), sends: map[int32]send{}}
	var open []conditional
	for _, t := range scan(text, 0) {
		skipping := len(open) > 0 && open[len(open)-1].skipping
		if t.text[0] == '#' || skipping {
			s.overwrite(t.start, t.end, "")
		}
		if t.text[0] == '#' {
			words := scan(text[:t.end], int(t.start)+1).paired()
			if open = branch(open, words); len(words) > 1 && !skipping {
				words[0].start, words[0].comment = t.start, t.comment
				s.directives = append(s.directives, words)
			}
		} else if !skipping {
			s.tokens = append(s.tokens, t)
			if len(open) > 0 {
				open[len(open)-1].count(t)
			}
		}
	}
	s.paired()
	return s
}

// A conditional is an open #if. All its branches are read, as long as each
// closes the brackets that it opens.
type conditional struct {
	depth          int
	skipping, dead bool // this branch; all of them
}

func (c *conditional) count(t token) {
	if t.is("(", "{") {
		c.depth++
	} else if t.is(")", "}") {
		c.depth--
	}
}

func branch(open []conditional, words tokens) []conditional {
	name, last := words.at(0).text, len(open)-1
	switch {
	case strings.HasPrefix(name, "if"):
		dead := last >= 0 && open[last].skipping
		return append(open, conditional{dead: dead, skipping: dead || len(words) == 2 && words[1].is("0")})
	case last < 0:
	case strings.HasPrefix(name, "el"):
		open[last].skipping = open[last].dead || open[last].depth != 0
	case name == "endif":
		if last > 0 {
			open[last-1].depth += open[last].depth
		}
		return open[:last]
	}
	return open
}

// overwrite puts a text, and then spaces, between two offsets.
func (s *source) overwrite(start, end int32, with string) {
	for i := start; i < end; i++ {
		if s.mended[i] != '\n' {
			s.mended[i] = ' '
		}
	}
	copy(s.mended[start:max(start, end)], with)
}

// replace overwrites the tokens from i up to j.
func (s *source) replace(i, j int, with string) {
	if j = min(j, len(s.tokens)); i < j {
		s.overwrite(s.tokens[i].start, s.tokens[j-1].end, with)
	}
}

func (s *source) dropMacro(i, j int) {
	s.macros = append(s.macros, s.tokens[i])
	s.replace(i, j, "")
}

// isTest reports whether a test of GoogleTest, Catch2, doctest or Boost starts at i.
func (s *source) isTest(i int) bool {
	return s.at(i).is("TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P", "TEST_CASE", "TEST_CASE_METHOD", "TEST_CASE_FIXTURE",
		"TEMPLATE_TEST_CASE", "SCENARIO", "BOOST_AUTO_TEST_CASE", "BOOST_FIXTURE_TEST_CASE") &&
		s.afterCall(i) > i+3 && s.at(s.afterCall(i)).is("{")
}

// mendDeclarations removes the macros that only annotate: those for exports,
// calling conventions, locks and the like.
func (s *source) mendDeclarations() {
	for i := 0; i < len(s.tokens); {
		t, next := s.tokens[i], s.afterCall(i)
		named := s.at(next).isWord() && !s.at(next).isMacro() && s.at(next+1).is("(", ";", "=", "[")
		switch {
		case s.mended[t.start] == ' ':
			i++
		case s.isTest(i):
			s.tests = append(s.tests, i)
			s.replace(i, next, "")
			i = s.after(next)
		case t.isMacro() && next > i+1 && named: // as in EXPORT(int) f()
			s.dropMacro(i, i+2)
			s.replace(next-1, next, "")
			i = s.mendHead(next)
		case t.isMacro() && !named && !s.at(next).is("{", ":", "const") && (s.at(next).first || next > i+1 && !s.at(next).is("*") || next == len(s.tokens)):
			s.dropMacro(i, next)
			i = next
		default:
			i = s.mendHead(i)
		}
	}
}

// mendHead mends one declaration, and returns where the next may start.
func (s *source) mendHead(i int) int {
	var words []int // of the type and the name
	holds, past := false, false
	for ; i < len(s.tokens); i = s.after(i) {
		switch t, before := s.tokens[i], s.at(i-1); {
		case t.is(";", "}"), t.is(":") && before.is("public", "protected", "private"):
			s.thin(words, 2)
			return i + 1
		case t.is("{"):
			if !holds {
				return s.after(i)
			}
			s.thin(words, 1)
			return i + 1
		case t.is("<") && !past:
			i = max(i, s.afterAngles(i)-1)
		case t.is("class", "struct", "union", "enum", "namespace") || t.text[0] == '"' && before.is("extern"):
			holds = !past
			if s.at(i+1).isMacro() && s.afterCall(i+1) > i+2 {
				s.dropMacro(i+1, s.afterCall(i+1))
				i = s.afterCall(i+1) - 1
			}
		case t.is("=", ":"):
			if holds = holds && t.is(":"); holds {
				s.thin(words, 1)
			}
			s.thin(words, 2)
			for words, past = nil, true; i+1 < len(s.tokens) && !s.at(i+1).is(";", "{", "}"); {
				i = s.after(i+1) - 1
			}
		case t.is("(", ","):
			s.thin(words, 2)
			words, holds, past = nil, false, past || t.is("(")
			if s.at(i+1).isMacro() && s.at(i+2).is("*") && s.at(s.after(i)).is("(") { // as in (CDECL *f)()
				s.dropMacro(i+1, i+2)
			}
		case t.isMacro() && (past && !before.is("->", "::", ",") || s.at(i+1).is("(") && len(words) > 1 && !s.tokens[words[0]].isMacro()):
			s.dropMacro(i, s.afterCall(i))
			i = s.afterCall(i) - 1
		case t.isWord() && !past && !before.is("::") &&
			!t.is("static", "extern", "inline", "const", "constexpr", "virtual", "typedef", "explicit", "friend", "template", "final", "volatile", "mutable"):
			words = append(words, i)
		}
	}
	return i
}

// thin drops macros from the words of a head while they are too many. The last is the name.
func (s *source) thin(words []int, most int) {
	for n, i := range words {
		if len(words) > most && n < len(words)-1 && s.tokens[i].isMacro() {
			s.dropMacro(i, i+1)
			most++
		}
	}
}
