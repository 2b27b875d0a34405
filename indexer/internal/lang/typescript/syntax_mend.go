package typescript

import (
	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

var (
	// unknownWords finds modifiers that are newer than the grammar, as group 1 or 2.
	unknownWords = lazyregexp.New(`export (type) \*|[<,]\s*(?:/\*[^/]*/\s*)?(in out|in|out) [A-Z_]`)
	// runOnSignature finds a generic call signature after a member with no
	// semicolon, which the grammar takes for that member's type arguments.
	runOnSignature = lazyregexp.New(`[\w>\])}'"]\n(?:\s|//.*\n|/\*(?s:.*?)\*/)*?([ \t])<(?:\n|[A-Za-z])`)
)

// mendJSX blanks out what the grammar cannot parse, keeping every offset.
func mendJSX(text []byte) []byte { return cst.WithoutGroups(text, unknownWords()) }

// mendPlain also mends what would be a tag in JSX.
func mendPlain(text []byte) []byte {
	mended := mendJSX(text)
	for _, match := range runOnSignature().FindAllSubmatchIndex(text, -1) {
		mended[match[2]] = ';'
	}
	return mended
}
