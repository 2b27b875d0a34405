package lines

import (
	"bytes"
	"iter"
	"unicode"
	"unicode/utf8"
)

// InName reports whether a character can be part of an identifier.
func InName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// Spellings yields each offset at which text holds name as a whole word.
func Spellings(text []byte, name string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; name != ""; at++ {
			i := bytes.Index(text[at:], []byte(name))
			if i < 0 {
				return
			}
			at += i
			before, _ := utf8.DecodeLastRune(text[:at])
			after, _ := utf8.DecodeRune(text[at+len(name):])
			if !InName(before) && !InName(after) && !yield(at) {
				return
			}
		}
	}
}

// Spells reports whether text holds name as a whole word.
func Spells(text []byte, name string) bool {
	for range Spellings(text, name) {
		return true
	}
	return false
}
