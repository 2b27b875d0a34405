package sql

import (
	"strings"

	"example.com/codegraph/internal/language/lexical"
)

// A token is a word, a quoted name or a mark. Comments and strings make none,
// but for a body in dollar quotes, which is read as code between two "$" marks.
type token struct {
	word       string // in upper case; "" for a quoted name
	name       bool
	start, end int32 // of a quoted name, without the quotes
}

func tokenize(text string) (tokens []token) {
	for i, next := 0, 0; i < len(text); i = next {
		c := text[i]
		switch next = i + 1; {
		case c <= ' ':
		case strings.HasPrefix(text[i:], "--"):
			next = lexical.Past(text, i, "\n")
		case strings.HasPrefix(text[i:], "/*"):
			next = lexical.Past(text, i+2, "*/")
		case c == '\'':
			next = lexical.Past(text, next, "'")
		case c == '"' || c == '`' || c == '[' && i+1 < len(text) && text[i+1] >= 'A' && lexical.InWord(text[i+1]):
			next = lexical.Past(text, next, strings.Replace(string(c), "[", "]", 1))
			if next-i > 2 {
				tokens = append(tokens, token{name: true, start: int32(i + 1), end: int32(next - 1)})
			}
		case c == '$' && strings.HasPrefix(text[lexical.PastWord(text, next):], "$"):
			next = lexical.PastWord(text, next) + 1
			tokens = append(tokens, token{word: "$", start: int32(i), end: int32(next)})
		case c == '$' || c == '@' || c == ':': // a parameter or a variable
			next = lexical.PastWord(text, next)
		case lexical.InWord(c):
			next = lexical.PastWord(text, i)
			tokens = append(tokens, token{strings.ToUpper(text[i:next]), c > '9', int32(i), int32(next)})
		default:
			tokens = append(tokens, token{word: text[i:next], start: int32(i), end: int32(next)})
		}
	}
	return tokens
}
