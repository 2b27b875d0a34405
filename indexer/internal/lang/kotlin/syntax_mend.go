package kotlin

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
)

// unparsed matches, in its groups, what the grammar does not know.
var unparsed = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`\b(fun) interface\b`,
		`\b(data) object\b`,
		`\.\.(<)`,
		`(\$\$+)(?:"""|"((?:[^"\\\n]|\\.)*)")`,
		`(?m:^[ \t]*(context\([^()\n]*\))\s)`,
		`\b[A-Z]\w*( & Any)\b`,
		`(?m:^[ \t]*(?:is [\w.]+|else)( if [^\n{]*?) ->)`,
		`(\n)[ \t]*as\b`,
		`(,)\s*\) ->`,
		// A primary constructor on a line of its own, and what comes before it.
		`\bclass \w+(?:<[^\n{(]*>)?([ \t]*\n(?:\s|//.*|/\*(?:[^*]|\*+[^*/])*\*+/|@[\w.:]+(?:\(.*\))?|private|internal|protected|public|actual)*)constructor\b`,
	}, "|"))
})

// mend blanks that.
func mend(text []byte) []byte {
	mended := bytes.Clone(text)
	for _, match := range unparsed().FindAllSubmatchIndex(text, -1) {
		for group := 2; group < len(match); group += 2 {
			for i := match[group]; i < match[group+1]; i++ {
				mended[i] = ' '
			}
		}
	}
	return mended
}
