package sql

import "strings"

// A token is a word, a quoted name or a mark. Comments and strings make none,
// but for a body in dollar quotes, which is read as code between two "$" marks.
type token struct {
	word       string // in upper case; "" for a quoted name
	name       bool
	start, end int32 // of a quoted name, without the quotes
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func tokenize(text string) (tokens []token) {
	past := func(from int, closing string) int {
		if i := strings.Index(text[from:], closing); i >= 0 {
			return from + i + len(closing)
		}
		return len(text)
	}
	pastWord := func(i int) int {
		for i < len(text) && isWordByte(text[i]) {
			i++
		}
		return i
	}
	for i, next := 0, 0; i < len(text); i = next {
		c := text[i]
		switch next = i + 1; {
		case c <= ' ':
		case strings.HasPrefix(text[i:], "--"):
			next = past(i, "\n")
		case strings.HasPrefix(text[i:], "/*"):
			next = past(i+2, "*/")
		case c == '\'':
			next = past(next, "'")
		case c == '"' || c == '`' || c == '[' && i+1 < len(text) && text[i+1] >= 'A' && isWordByte(text[i+1]):
			if next = past(next, strings.Replace(string(c), "[", "]", 1)); next-i > 2 {
				tokens = append(tokens, token{name: true, start: int32(i + 1), end: int32(next - 1)})
			}
		case c == '$' && strings.HasPrefix(text[pastWord(next):], "$"):
			next = pastWord(next) + 1
			tokens = append(tokens, token{word: "$", start: int32(i), end: int32(next)})
		case c == '$' || c == '@' || c == ':': // a parameter or a variable
			next = pastWord(next)
		case isWordByte(c):
			next = pastWord(i)
			tokens = append(tokens, token{strings.ToUpper(text[i:next]), c > '9', int32(i), int32(next)})
		default:
			tokens = append(tokens, token{word: text[i:next], start: int32(i), end: int32(next)})
		}
	}
	return tokens
}
