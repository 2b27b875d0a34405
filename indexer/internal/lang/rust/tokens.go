package rust

import (
	"strings"
	"unicode/utf8"

	"example.com/codegraph/internal/language/lexical"
)

// A token is a word, a literal or one mark of punctuation.
type token struct {
	text string
	pos  int32
}

// A lexer splits source into tokens, without comments. It serves where a parse
// tree would cost too much, or the grammar gives none.
type lexer struct {
	text string
	at   int
}

// next returns a token with no text at the end.
func (l *lexer) next() token {
	l.skipBlank()
	start := l.at
	switch rest := l.text[start:]; {
	case rest == "":
	case rest[0] == '"':
		l.skipQuoted('"')
	case rest[0] == '\'' && isCharLiteral(rest):
		l.skipQuoted('\'')
	case lexical.InWord(rest[0]):
		l.skipWord()
	default:
		l.at++
	}
	return token{l.text[start:l.at], int32(start)}
}

// group returns the tokens up to the bracket that closes one just read.
func (l *lexer) group() (inside []string) {
	for depth := 0; ; {
		t := l.next().text
		depth += nesting(t)
		if depth < 0 || t == "" {
			return inside
		}
		inside = append(inside, t)
	}
}

// nesting is how a token changes the depth of brackets.
func nesting(text string) int {
	switch text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

func (l *lexer) skipBlank() {
	for depth := 0; l.at < len(l.text); {
		switch rest := l.text[l.at:]; {
		case strings.HasPrefix(rest, "/*"):
			depth, l.at = depth+1, l.at+2
		case depth > 0 && strings.HasPrefix(rest, "*/"):
			depth, l.at = depth-1, l.at+2
		case depth > 0 || rest[0] <= ' ':
			l.at++
		case strings.HasPrefix(rest, "//"):
			l.at = lexical.Past(l.text, l.at, "\n")
		default:
			return
		}
	}
}

func (l *lexer) skipQuoted(quote byte) {
	for l.at++; l.at < len(l.text) && l.text[l.at] != quote; l.at++ {
		if l.text[l.at] == '\\' {
			l.at++
		}
	}
	l.at = min(l.at+1, len(l.text))
}

// skipWord also passes a raw string or a raw identifier, which start as words.
func (l *lexer) skipWord() {
	start := l.at
	l.at = lexical.PastWord(l.text, l.at)
	if word := l.text[start:l.at]; word != "r" && word != "br" && word != "cr" {
		return
	}
	rest := strings.TrimLeft(l.text[l.at:], "#")
	hashes := l.text[l.at : len(l.text)-len(rest)]
	if strings.HasPrefix(rest, `"`) {
		l.at += len(hashes) + 1
		l.at = lexical.Past(l.text, l.at, `"`+hashes)
	} else if hashes == "#" {
		l.at = lexical.PastWord(l.text, l.at+1)
	}
}

// isCharLiteral tells 'a' from the lifetime 'a.
func isCharLiteral(text string) bool {
	char, size := utf8.DecodeRuneInString(text[1:])
	return char == '\\' || strings.HasPrefix(text[1+size:], "'")
}

func isWord(text string) bool { return text != "" && lexical.InWord(text[0]) && text[0] > '9' }

// capitalised reports whether a name is, by convention, a type's, a variant's or a constant's.
func capitalised(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }
