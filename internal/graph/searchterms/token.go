// Package searchterms turns code and prose into search terms. The index and its
// queries must agree on them, so a change here is a change of the format.
// It has its own stemmer, since Porter's joins derivations, such as "iterator" and "iterate".
package searchterms

import (
	"iter"
	"slices"
	"unicode"
	"unicode/utf8"
)

// maxWord is the length in bytes past which a word is data, such as a hash.
const maxWord = 32

type class uint8

const (
	separator class = iota
	lower           // also a letter with no case, and a combining mark
	upper
	digit
	ideograph // a word by itself, in a script that has no spaces
)

func classAt(text []byte, i int) (class, int) {
	if i >= len(text) {
		return separator, 1
	}
	switch c := text[i]; {
	case 'a' <= c && c <= 'z':
		return lower, 1
	case 'A' <= c && c <= 'Z':
		return upper, 1
	case '0' <= c && c <= '9':
		return digit, 1
	case c < utf8.RuneSelf:
		return separator, 1
	}
	switch r, size := utf8.DecodeRune(text[i:]); {
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
		return ideograph, size
	case unicode.IsUpper(r):
		return upper, size
	case unicode.IsLetter(r), unicode.IsMark(r):
		return lower, size
	default:
		return separator, size
	}
}

// Words yields the words of text as they are spelled, with identifiers split:
// "parseHTTPHeaders_v2" gives parse, HTTP, Headers and v2.
func Words(text []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for start := 0; start < len(text); {
			first, size := classAt(text, start)
			end := start + size
			if first != separator {
				end = wordEnd(text, end, first)
				if !yield(text[start:end]) {
					return
				}
			}
			start = end
		}
	}
}

func wordEnd(text []byte, i int, prev class) int {
	for prev != ideograph {
		c, size := classAt(text, i)
		if c == separator || c == ideograph || c == upper && (prev != upper || startsWord(text, i+size)) {
			break
		}
		prev, i = c, i+size
	}
	return i
}

// startsWord reports whether the capital before i ends an acronym by starting
// a word, as in "HTTPServer" and not in "URLs".
func startsWord(text []byte, i int) bool {
	c, size := classAt(text, i)
	after, _ := classAt(text, i+size)
	return c == lower && (text[i] != 's' || after == lower)
}

// Terms returns the distinct terms of text, in order of first use.
func Terms(text string) []string {
	seen := map[string]bool{"": true}
	var terms []string
	for word := range Words([]byte(text)) {
		if term := Term(word); !seen[term] {
			seen[term] = true
			terms = append(terms, term)
		}
	}
	return slices.Clip(terms)
}
