package kotlin

import (
	"bytes"
	"regexp"
	"sync"
)

// newer matches, in its groups, the words and signs that the grammar does not know.
var newer = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(fun) interface\b|\b(data) object\b|\.\.(<)|(\$\$+)"|(?m:^[ \t]*(context\([^()\n]*\))\s)` +
		`|\b[A-Z]\w*( & Any)\b|(,)\s*[)>]|(?m:^[ \t]*(?:is [\w.]+|else)( if [^\n{]*?) ->)`)
})

// mend blanks them.
func mend(text []byte) []byte {
	mended := bytes.Clone(text)
	for _, match := range newer().FindAllSubmatchIndex(text, -1) {
		for group := 2; group < len(match); group += 2 {
			for i := match[group]; i < match[group+1]; i++ {
				mended[i] = ' '
			}
		}
	}
	return mended
}
