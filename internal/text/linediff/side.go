package linediff

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/comments"
	"example.com/codegraph/internal/text/lines"
)

// A Side is one of a diff's texts, with its comments and strings.
type Side struct {
	*lines.Text
	spans comments.Spans
	known bool // its language is
}

func sideOf(l *language.Language, text *lines.Text) Side {
	if !l.Known() {
		return Side{Text: text}
	}
	return Side{text, comments.Scan(l, text.Bytes), true}
}

// split returns the lines at their numbers. One that starts inside a comment or a
// string gets a mark in front, so that it never equals the same line as code.
func (s Side) split() []string {
	all := strings.Split("\n"+string(s.Bytes), "\n")[:s.Count()+1]
	for n := int32(1); n <= s.Count(); n++ {
		if kind := s.opensIn(n); kind != comments.Code && strings.TrimSpace(all[n]) != "" {
			all[n] = "\x00" + all[n]
		}
	}
	return all
}

// opensIn returns the kind of the comment or string that runs into a line from above.
func (s Side) opensIn(n int32) comments.Kind {
	if span := s.spans.At(s.Start(n)); span.Start < s.Start(n) {
		return span.Kind
	}
	return comments.Code
}

// Kind says what a line is. It is [comments.Code] if it has any, or a string that starts there.
func (s Side) Kind(n int32) comments.Kind {
	line := s.Line(n)
	if !s.known || len(line) == 0 {
		if looksLikeComment(string(line)) {
			return comments.Comment
		}
		return comments.Code
	}
	kind, start := comments.Code, s.Start(n)
	for at := 0; ; {
		at = len(line) - len(bytes.TrimLeft(line[min(at, len(line)):], " \t"))
		if at == len(line) {
			return kind
		}
		span := s.spans.At(start + at)
		if span.Kind == comments.Code || span.Kind == comments.String && span.Start >= start {
			return comments.Code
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
	return len(line) == 0 || s.spans.At(s.Start(n)+at).Kind == comments.Code
}

// looksLikeComment reports whether a line starts as a comment does in the common languages.
func looksLikeComment(line string) bool {
	line = strings.TrimSpace(line) + " "
	return slices.ContainsFunc([]string{"//", "/*", "* ", "*/", "# ", "-- "}, func(mark string) bool { return strings.HasPrefix(line, mark) })
}
