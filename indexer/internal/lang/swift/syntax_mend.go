package swift

import (
	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/syntax/cst"
)

var (
	// unknownWords matches, in its groups, modifiers that are newer than the grammar.
	unknownWords = lazyregexp.New(`\b(nonisolated\(\w+\))|(?::|->) (sending) `)
	// unknownValues matches the mark of a macro that takes arguments, and an empty tuple as an argument.
	unknownValues = lazyregexp.New(`#(?:expect|require|Preview|Predicate)\b|(?:\(|: )\(\)[,)]`)
)

// mend makes a function of a macro, and an array of an empty tuple.
func mend(text []byte) []byte {
	mended := cst.WithoutGroups(text, unknownWords())
	for _, match := range unknownValues().FindAllIndex(text, -1) {
		if text[match[0]] == '#' {
			mended[match[0]] = '_'
		} else {
			copy(mended[match[1]-len("(),"):], "[]")
		}
	}
	return mended
}
