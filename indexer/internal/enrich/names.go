package enrich

import "example.com/codegraph/internal/language/lexical"

func isNameByte(c byte) bool { return c == '$' || lexical.InWord(c) }

func nameLength(text []byte) (n int) {
	for n < len(text) && isNameByte(text[n]) {
		n++
	}
	return n
}
