package markup

import (
	"strings"

	"example.com/codegraph/internal/language"
)

const space = " \t\r\n\f"

// word moves up to white space or one of some signs.
func (s *splitter) word(signs string) Span {
	start := s.at
	for s.at < len(s.text) && s.text[s.at] > ' ' && strings.IndexByte(signs, s.text[s.at]) < 0 {
		s.at++
	}
	return Span{start, s.at}
}

// skip moves past white space, and then past a mark if that comes next.
func (s *splitter) skip(mark string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeft(s.text[s.at:], space), mark)
	s.at = len(s.text) - len(rest)
	return found
}

// tag reads an opening tag, and reports whether it ends.
func (s *splitter) tag() (tag Part, ok bool) {
	s.at++
	tag = Part{Span: s.word("/>"), Kind: Open}
	for s.at < len(s.text) {
		tag.Empty = s.skip("/>")
		if tag.Empty || s.skip(">") {
			tag.TagEnd = s.at
			return tag, true
		}
		start := s.at
		tag.Attributes = append(tag.Attributes, s.attribute())
		s.at = max(s.at, start+1)
	}
	return tag, false
}

func (s *splitter) attribute() (a Attribute) {
	hasBraces := s.dialect != language.Directives
	if !hasBraces || !strings.HasPrefix(s.text[s.at:], "{") {
		a.Name = s.word("=/>")
		if !s.skip("=") {
			return a
		}
	}
	ends, quoted := space+">", s.skip(`"`) || s.skip("'")
	if quoted {
		ends = s.text[s.at-1 : s.at]
	}
	// Only Svelte reads braces inside quotes.
	hasBraces = hasBraces && (!quoted || s.dialect == language.Blocks)
	a.Value.Start = s.at
	for s.at < len(s.text) && strings.IndexByte(ends, s.text[s.at]) < 0 && (quoted || !strings.HasPrefix(s.text[s.at:], "/>")) {
		if !hasBraces || s.text[s.at] != '{' {
			s.at++
		} else if inner, ok := s.braces(); ok {
			a.Expressions = append(a.Expressions, inner)
		}
	}
	a.Value.End = s.at
	if quoted && s.at < len(s.text) {
		s.at++
	}
	return a
}

// braces moves past the braces that open here, and returns what is in them.
func (s *splitter) braces() (inner Span, closed bool) {
	start := s.at + 1
	open := []byte{} // braces, and the backticks of template literals
	for ; s.at < len(s.text); s.at++ {
		c, rest := s.text[s.at], s.text[s.at:]
		inLiteral := len(open) > 0 && open[len(open)-1] == '`'
		switch {
		case c == '\\':
			s.at++
		case inLiteral && c == '`', !inLiteral && c == '}':
			open = open[:len(open)-1]
		case inLiteral && strings.HasPrefix(rest, "${"):
			open, s.at = append(open, '{'), s.at+1
		case inLiteral:
		case c == '{', c == '`':
			open = append(open, c)
		case c == '"', c == '\'':
			s.at += quotedLength(rest)
		case strings.HasPrefix(rest, "/*"):
			s.until("*/")
		case strings.HasPrefix(rest, "//") && s.text[s.at-1] <= ' ':
			s.until("\n")
		}
		if len(open) == 0 {
			s.at++
			return Span{start, s.at - 1}, true
		}
	}
	s.at = len(s.text)
	return Span{}, false
}

// quotedLength returns the offset of a string's closing quote. It is zero if the line
// has none, as after an apostrophe in the text of JSX.
func quotedLength(text string) int {
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i
		}
	}
	return 0
}
