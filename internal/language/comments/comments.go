// Package comments finds the comments and strings of source text. It is a scanner of its own
// because the server has no parser, and must still read files that were edited after indexing.
//
// In the text
//
//	log(`a ${b}`) // c
//
// it finds the strings "`a ${" and "}`", and the comment "// c". The rest is code.
package comments

import (
	"bytes"
	"slices"
	"sort"
	"strings"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// A Kind says what a stretch of text is.
type Kind uint8

// The kinds.
const (
	Code      Kind = iota
	Comment        // also lines that "#if 0" hides
	Directive      // a comment that a compiler or a framework obeys
	String         // without the code that it interpolates
)

// A Span is a comment or a part of a string. It ends before the offset End.
type Span struct {
	Start, End int
	Kind       Kind
}

// Spans are all of a text's, in order.
type Spans []Span

// At returns the span that holds an offset, or one of kind [Code].
func (all Spans) At(offset int) Span {
	if i := sort.Search(len(all), func(i int) bool { return all[i].End > offset }); i < len(all) && all[i].Start <= offset {
		return all[i]
	}
	return Span{Start: offset, End: offset + 1}
}

// Holds reports whether an offset lies in a comment or a string.
func (all Spans) Holds(offset int) bool { return all.At(offset).Kind != Code }

// Scan finds the spans of a text in a language.
func Scan(l *language.Language, text []byte) Spans {
	if l.Notebook {
		s := newScanner(l, text)
		s.notebook()
		return s.spans
	}
	if l.Markup == 0 {
		return ScanCode(l, text)
	}
	s := newScanner(l, text)
	s.component(l.Markup)
	return s.spans
}

// ScanCode is [Scan] for code without any markup around it.
func ScanCode(l *language.Language, text []byte) Spans {
	s := newScanner(l, text)
	s.code(0, 0, 0)
	return s.spans
}

func newScanner(l *language.Language, text []byte) *scanner {
	s := &scanner{Syntax: &l.Syntax, text: text}
	for _, p := range s.Pairs {
		s.starts[p.Open[0]] = true
	}
	for _, c := range []byte("#</") {
		s.starts[c] = true
	}
	return s
}

type scanner struct {
	*language.Syntax
	text     []byte
	starts   [256]bool // the bytes that may start a span
	spans    Spans
	depth    int  // of strings within strings
	unclosed bool // a heredoc had no end, so no other is sought
}

func (s *scanner) has(at int, text string) bool {
	return len(s.text)-at >= len(text) && string(s.text[at:at+len(text)]) == text
}

func (s *scanner) add(start, end int, kind Kind) int {
	end = min(end, len(s.text))
	if kind == Comment && slices.ContainsFunc(s.Directives, func(d string) bool { return bytes.Contains(s.text[start:end], []byte(d)) }) {
		kind = Directive
	}
	if start < end {
		s.spans = append(s.spans, Span{start, end, kind})
	}
	return end
}

// code reads up to the bracket that closes it, or with none to the end, and returns that offset.
func (s *scanner) code(at int, opener, closer byte) int {
	for open := 0; at < len(s.text); {
		c := s.text[at]
		if s.starts[c] {
			if end := s.span(at); end > at {
				at = end
				continue
			}
		}
		switch {
		case closer == 0:
		case c == opener:
			open++
		case c == closer && open == 0:
			return at
		case c == closer:
			open--
		}
		at++
	}
	return at
}

// span reads what starts at an offset and returns its end, or the offset if that is code.
func (s *scanner) span(at int) int {
	for _, p := range s.Pairs {
		if s.has(at, p.Open) && (p.Unless == "" || !s.has(at, p.Unless)) && (p.Open[0] != '=' || at == 0 || s.text[at-1] == '\n') {
			return s.enclosed(at, p)
		}
	}
	switch {
	case s.Patterns && s.text[at] == '/':
		return s.pattern(at)
	case s.Disables && s.text[at] == '#':
		return s.disabled(at)
	case s.Heredoc != "" && !s.unclosed && s.has(at, s.Heredoc):
		return s.document(at)
	}
	return at
}

func (s *scanner) enclosed(start int, p language.Delimiters) int {
	const deepest = 32
	kind := String
	if p.Comment {
		kind = Comment
	} else if s.isFormat(start) {
		p.Code = "{"
	}
	for at, open := start+len(p.Open), 0; at < len(s.text); at++ {
		switch {
		case p.Code == "{" && s.has(at, "{{"):
			at++
		case p.Code != "" && s.depth < deepest && s.has(at, p.Code):
			at = s.add(start, at+len(p.Code), String)
			start = s.interpolation(at, p)
			at = start - 1
		case p.Escapes && s.text[at] == '\\':
			at++
		case s.Nests && p.Comment && !p.OneLine && s.has(at, p.Open):
			open, at = open+1, at+1
		case s.has(at, p.Close) && open > 0:
			open, at = open-1, at+1
		case s.has(at, p.Close):
			return s.add(start, at+len(p.Close), kind)
		case p.OneLine && s.text[at] == '\n':
			return s.add(start, at, kind)
		}
	}
	return s.add(start, len(s.text), kind)
}

// isFormat reports whether a string's prefix makes its braces hold code: f"…" or $"…".
func (s *scanner) isFormat(start int) bool {
	before := strings.ToLower(string(s.text[max(start-3, 0):start]))
	prefix := before[strings.LastIndexFunc(before, func(r rune) bool { return r < 'a' || r > 'z' })+1:]
	if prefix == "" { // it may be a sign
		prefix = before[max(len(before)-1, 0):]
	}
	return lexical.Among(prefix, s.FormatPrefixes)
}

// interpolation reads the code in a string, and returns where the string goes on.
func (s *scanner) interpolation(at int, p language.Delimiters) int {
	opener, closer := byte('{'), byte('}')
	if strings.HasSuffix(p.Code, "(") {
		opener, closer = '(', ')'
	}
	if p.Code == "{" { // a format's "#" and quotes start nothing
		if n := bytes.IndexAny(s.text[at:], "}\n"); n >= 0 {
			return at + n
		}
		return len(s.text)
	}
	s.depth++
	defer func() { s.depth-- }()
	return s.code(at, opener, closer)
}

// pattern reads a regular expression, whose quotes and stars start nothing. A slash
// starts one where no operand stands before it, and the line has another.
func (s *scanner) pattern(start int) int {
	const longest = 1000
	before := bytes.TrimRight(s.text[:start], " \t")
	if n := len(before); n > 0 && strings.IndexByte("(,=:[!&|?;~\n", before[n-1]) < 0 && !bytes.HasSuffix(before, []byte("return")) && !bytes.HasSuffix(before, []byte("=>")) {
		return start
	}
	for at, inClass := start+1, false; at < min(len(s.text), start+longest) && s.text[at] != '\n'; at++ {
		switch c := s.text[at]; {
		case c == '\\':
			at++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return s.add(start, at+1, String)
		}
	}
	return start
}

// disabled reads from "#if 0" to the end of that branch.
func (s *scanner) disabled(start int) int {
	if before := bytes.TrimRight(s.text[:start], " \t"); len(before) > 0 && before[len(before)-1] != '\n' {
		return start
	}
	at, open := start, 0
	for line := range bytes.Lines(s.text[start:]) {
		var words []string
		if rest, ok := bytes.CutPrefix(bytes.TrimSpace(line), []byte("#")); ok {
			words = strings.Fields(string(rest))
		}
		words = append(words, "", "", "/")
		switch {
		case at == start && (words[0] != "if" || words[1] != "0" && words[1] != "false" || words[2] != "" && words[2][0] != '/'):
			return start
		case strings.HasPrefix(words[0], "if"):
			open++
		case open == 1 && strings.HasPrefix(words[0], "el"):
			return s.add(start, at, Comment)
		case words[0] == "endif":
			open--
			if open == 0 {
				return s.add(start, at+len(line), Comment)
			}
		}
		at += len(line)
	}
	return s.add(start, at, Comment)
}

// document reads a heredoc. The rest of its first line is code, as is a line that interpolates.
func (s *scanner) document(start int) int {
	rest := bytes.TrimLeft(s.text[start+len(s.Heredoc):], `~-"'`)
	tag := rest[:len(rest)-len(bytes.TrimLeft(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"))]
	if len(tag) < 2 {
		return start
	}
	n, at := len(s.spans), start
	for line := range bytes.Lines(s.text[start:]) {
		after, ends := bytes.CutPrefix(bytes.TrimSpace(line), tag)
		switch {
		case at == start:
		case ends && len(bytes.Trim(after, ";,)")) == 0:
			return at + len(line)
		case !bytes.Contains(line, []byte("#{")) && !bytes.Contains(line, []byte("{$")):
			s.add(at-1, at+len(line)-1, String) // from the end of the line before, so that this one starts inside
		}
		at += len(line)
	}
	s.spans, s.unclosed = s.spans[:n], true
	return start
}
