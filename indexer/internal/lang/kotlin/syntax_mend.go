package kotlin

import (
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

// unparsed matches, in its groups, what the grammar does not know.
var unparsed = lazyregexp.New(strings.Join([]string{
	`\b(fun) interface\b`,
	`\b(data) object\b`,
	`\.\.(<)`,
	`(\$\$+)(?:"""|"((?:[^"\\\n]|\\.)*)")`,
	`(?m:^[ \t]*(context\([^()\n]*\))\s)`,
	`\b[A-Z]\w*( & Any)\b`,
	`(?m:^[ \t]*(?:is [\w.]+|else)( if [^\n{]*?) ->)`,
	`(\n)[ \t]*as\b`,
	`(,)\s*\) ->`,
	`(?m:^[ \t]*(!?in) [^\n]*->)`,
	// A primary constructor on a line of its own, and what comes before it.
	`\bclass \w+(?:<[^\n{(]*>)?([ \t]*\n(?:\s|//.*|/\*(?:[^*]|\*+[^*/])*\*+/|@[\w.:]+(?:\(.*\))?|private|internal|protected|public|actual)*)constructor\b`,
}, "|"))

func mend(text []byte) []byte { return cst.WithoutGroups(text, unparsed()) }
