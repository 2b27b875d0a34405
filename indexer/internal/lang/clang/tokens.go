package clang

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/language/lexical"
)

// A token is a word, a literal, a mark, or a whole directive.
type token struct {
	text       string
	start, end int32
	first      bool     // on its line
	partner    int      // the bracket that closes this one; else its own place
	comment    cst.Span // the comments directly above it
}

func (t token) isWord() bool {
	return t.text != "" && inWord(t.text[0]) && (t.text[0] > '9' || t.text[0] == '$')
}

func (t token) is(texts ...string) bool { return slices.Contains(texts, t.text) }

// isMacro reports whether a word is written as macros are.
func (t token) isMacro() bool {
	return t.isWord() && len(t.text) > 2 && (t.text == strings.ToUpper(t.text) || strings.HasPrefix(t.text, "__"))
}

func (t token) node() *cst.Node { return &cst.Node{Start: t.start, End: t.end, Comment: t.comment} }

func inWord(c byte) bool { return c == '$' || lexical.InWord(c) }

type tokens []token

// at returns token number i, or an empty one beyond either end.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{partner: i}
	}
	return ts[i]
}

// after returns the place after a token, or after the brackets that it opens.
func (ts tokens) after(i int) int { return ts.at(i).partner + 1 }

// afterCall returns the place after a word and its arguments, if it has any.
func (ts tokens) afterCall(i int) int {
	if ts.at(i + 1).is("(") {
		return ts.after(i + 1)
	}
	return i + 1
}

// afterAngles returns the place after the angle brackets that open at i, else i.
func (ts tokens) afterAngles(i int) int {
	depth := 0
	for j := i; j < len(ts) && ts[i].is("<") && !ts[j].is(";", "{"); j = ts.after(j) {
		if ts[j].is("<") {
			depth++
		} else if ts[j].is(">") {
			depth--
			if depth == 0 {
				return j + 1
			}
		}
	}
	return i
}

// paired gives each opening bracket its partner.
func (ts tokens) paired() tokens {
	var open []int
	for i := range ts {
		ts[i].partner = i
		if ts[i].is("(", "[", "{") {
			open = append(open, i)
		} else if ts[i].is(")", "]", "}") && len(open) > 0 {
			ts[open[len(open)-1]].partner, open = i, open[:len(open)-1]
		}
	}
	return ts
}

// scan splits text from an offset. A directive is one token, unless the offset lies inside it.
func scan(text string, from int) (all tokens) {
	first, comment, breaks := from == 0, cst.Span{}, 0
	for i := from; i < len(text); {
		c, n := text[i], 1
		switch {
		case c == '\n':
			first, breaks = true, breaks+1
			if breaks > 1 {
				comment = cst.Span{}
			}
		case c <= ' ' || c == '\\':
		case commentLength(text[i:]) > 0:
			n = commentLength(text[i:])
			if first && (comment.End == 0 || text[i+1] == '*') {
				comment.Start = int32(i)
			}
			if first {
				comment.End, breaks = int32(i+n), 0
			}
		default:
			n = tokenLength(text[i:])
			if c == '#' && first && from == 0 {
				n = directiveLength(text[i:])
			}
			all = append(all, token{text: text[i : i+n], start: int32(i), end: int32(i + n), first: first, comment: comment})
			first, comment = false, cst.Span{}
		}
		i += n
	}
	return all
}

func commentLength(text string) int {
	switch {
	case strings.HasPrefix(text, "/*"):
		return lexical.Past(text, 2, "*/")
	case strings.HasPrefix(text, "//"):
		return len(strings.TrimSuffix(text[:lexical.Past(text, 2, "\n")], "\n"))
	}
	return 0
}

func tokenLength(text string) int {
	n := 1
	switch c := text[0]; {
	case c == '"' || c == '\'':
		for ; n < len(text) && text[n] != c && text[n] != '\n'; n++ {
			if text[n] == '\\' {
				n++
			}
		}
		if n < len(text) && text[n] == c {
			n++
		}
	case inWord(c):
		for n < len(text) && (inWord(text[n]) || text[n] == '\'' && c <= '9') {
			n++
		}
		if rest, quoted := strings.CutPrefix(text[n:], `"`); quoted && n <= 3 && text[n-1] == 'R' {
			mark, _, _ := strings.Cut(rest, "(")
			return lexical.Past(text, n, ")"+mark+`"`)
		}
	case strings.HasPrefix(text, "::"), strings.HasPrefix(text, "->"):
		n++
	}
	return min(n, len(text))
}

func directiveLength(text string) (n int) {
	for n < len(text) && text[n] != '\n' {
		if strings.HasPrefix(text[n:], "\\\n") {
			n += 2
		} else {
			n += max(commentLength(text[n:]), tokenLength(text[n:]))
		}
	}
	return n
}

// until returns the place of the next of some marks outside brackets, or the end.
func (ts tokens) until(i int, marks ...string) int {
	for i < len(ts) && !ts[i].is(marks...) {
		i = ts.after(i)
	}
	return i
}
