package linediff

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/codegraph/internal/language/prose"
	"example.com/codegraph/internal/text/lines"
)

// A Side is one of a diff's texts, with its comments and strings.
type Side struct {
	*lines.Text
	spans prose.Spans
	known bool // its language is
}

func sideOf(language string, text *lines.Text) Side {
	if !prose.Knows(language) {
		return Side{Text: text}
	}
	return Side{text, prose.Scan(language, text.Bytes), true}
}

// split returns the lines at their numbers. One that starts inside a comment or a
// string gets a mark in front, so that it never equals the same line as code.
func (s Side) split() []string {
	all := strings.Split("\n"+string(s.Bytes), "\n")[:s.Count()+1]
	for n := int32(1); n <= s.Count(); n++ {
		if kind := s.opensIn(n); kind != prose.Code && strings.TrimSpace(all[n]) != "" {
			all[n] = "\x00" + all[n]
		}
	}
	return all
}

// opensIn returns the kind of the comment or string that runs into a line from above.
func (s Side) opensIn(n int32) prose.Kind {
	if span := s.spans.At(s.Start(n)); span.Start < s.Start(n) {
		return span.Kind
	}
	return prose.Code
}

// Kind says what a line is. It is [prose.Code] if it has any, or a string that starts there.
func (s Side) Kind(n int32) prose.Kind {
	line := s.Line(n)
	if !s.known || len(line) == 0 {
		if looksLikeComment(string(line)) {
			return prose.Comment
		}
		return prose.Code
	}
	kind, start := prose.Code, s.Start(n)
	for at := 0; ; {
		if at = len(line) - len(bytes.TrimLeft(line[min(at, len(line)):], " \t")); at == len(line) {
			return kind
		}
		span := s.spans.At(start + at)
		if span.Kind == prose.Code || span.Kind == prose.String && span.Start >= start {
			return prose.Code
		}
		kind, at = max(kind, span.Kind), span.End-start
	}
}

// isCode reports whether a position is outside comments and strings.
func (s Side) isCode(n, col int32) bool {
	line, at := s.Line(n), 0
	for ; col > 1 && at < len(line); col-- {
		_, size := utf8.DecodeRune(line[at:])
		at += size
	}
	return len(line) == 0 || s.spans.At(s.Start(n)+at).Kind == prose.Code
}

// looksLikeComment reports whether a line starts as a comment does in the common languages.
func looksLikeComment(line string) bool {
	line = strings.TrimSpace(line) + " "
	return slices.ContainsFunc([]string{"//", "/*", "* ", "*/", "# ", "-- "}, func(mark string) bool { return strings.HasPrefix(line, mark) })
}
