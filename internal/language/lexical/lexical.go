// Package lexical has the steps that readers of source text share, in any language.
package lexical

import (
	"strings"
	"unicode/utf8"
)

// Among reports whether a word is in a list that spaces divide. Such a list is
// a constant, and so costs nothing when the program starts.
func Among(word, list string) bool {
	for from := 0; word != ""; {
		i := strings.Index(list[from:], word)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || list[start-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return !strings.Contains(word, " ")
		}
		from = start + 1
	}
	return false
}

// InWord reports whether a byte can be part of a name or a number. All beyond ASCII can.
func InWord(c byte) bool {
	return c == '_' || c >= utf8.RuneSelf || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// PastWord returns the offset after the bytes from an offset on that are [InWord].
func PastWord(text string, from int) int {
	for from < len(text) && InWord(text[from]) {
		from++
	}
	return from
}

// Past returns the offset after the first mark from an offset on, else the text's length.
func Past(text string, from int, mark string) int {
	if i := strings.Index(text[from:], mark); i >= 0 {
		return from + i + len(mark)
	}
	return len(text)
}
