package markup

import "strings"

// razor finds the comments of a Razor file, and as scripts the blocks that declare members. Its other
// code is bound by no sign, so only Razor's compiler can tell it from text.
func (s *splitter) razor() []Part {
	for {
		if _, found := s.past("@"); !found {
			return s.parts
		}
		start, rest := s.at-1, s.text[s.at:]
		switch {
		case strings.HasPrefix(rest, "@"):
			s.at++
		case strings.HasPrefix(rest, "*"):
			s.at++
			s.past("*@")
			s.parts = append(s.parts, Part{Span: Span{start, s.at}, Kind: Comment})
		case strings.HasPrefix(rest, "code"), strings.HasPrefix(rest, "functions"):
			rest = strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(rest, "code"), "functions"), space)
			if body, ok := strings.CutPrefix(rest, "{"); ok {
				from := len(s.text) - len(body)
				s.at = from
				s.parts = append(s.parts, Part{Span: Span{from, s.blockEnd()}, Kind: Script})
			}
		}
	}
}

// blockEnd moves to the brace that ends a block of C#, or to the end of the text.
func (s *splitter) blockEnd() int {
	for depth := 0; s.at < len(s.text); {
		rest := s.text[s.at:]
		s.at++
		switch {
		case rest[0] == '}' && depth == 0:
			return s.at - 1
		case rest[0] == '}':
			depth--
		case rest[0] == '{':
			depth++
		case strings.HasPrefix(rest, "//"):
			s.until("\n")
		case strings.HasPrefix(rest, "/*"):
			s.past("*/")
		case strings.HasPrefix(rest, `"""`):
			s.at += 2
			s.past(`"""`)
		case strings.HasPrefix(rest, `@"`), strings.HasPrefix(rest, `@$"`):
			s.past(`"`)
			for s.past(`"`); strings.HasPrefix(s.text[s.at:], `"`); s.past(`"`) {
				s.at++
			}
		case rest[0] == '"':
			s.pastString()
		case rest[0] == '\'' && len(rest) > 2 && rest[2] == '\'': // else it may be an apostrophe of markup
			s.at += 2
		case strings.HasPrefix(rest, `'\"`):
			s.at += 2
		}
	}
	return len(s.text)
}

// pastString moves past the quote that ends a string, or the end of its line.
func (s *splitter) pastString() {
	for ; s.at < len(s.text) && s.text[s.at] != '"' && s.text[s.at] != '\n'; s.at++ {
		if s.text[s.at] == '\\' {
			s.at++
		}
	}
	s.at = min(s.at+1, len(s.text))
}
