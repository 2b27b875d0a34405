package dialect

import (
	"bytes"
	"unicode"
)

// Spells reports whether text holds name as a whole word.
func Spells(text []byte, name string) bool {
	inWord := func(i int) bool {
		return 0 <= i && i < len(text) && inName(text[i])
	}
	for from := 0; name != ""; from++ {
		i := bytes.Index(text[from:], []byte(name))
		if i < 0 {
			break
		}
		if from += i; !inWord(from-1) && !inWord(from+len(name)) {
			return true
		}
	}
	return false
}

// inName reports whether a byte can be part of an identifier.
func inName(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// IsNameRune reports whether a character can be part of an identifier.
func IsNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
