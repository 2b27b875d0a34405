package cst

import (
	"bytes"
	"regexp"
)

// Blank overwrites a text with spaces, and keeps its line ends.
func Blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

// WithoutGroups returns a copy of a text in which what a pattern's groups match is blank.
func WithoutGroups(text []byte, pattern *regexp.Regexp) []byte {
	mended := bytes.Clone(text)
	for _, match := range pattern.FindAllSubmatchIndex(text, -1) {
		for group := 2; group < len(match); group += 2 {
			for i := match[group]; i < match[group+1]; i++ {
				mended[i] = ' '
			}
		}
	}
	return mended
}
