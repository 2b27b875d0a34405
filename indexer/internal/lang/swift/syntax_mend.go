package swift

import (
	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/language/lexical"
)

// directives are the words after # that the grammar knows.
const directives = "available colorLiteral column dsohandle else elseif endif error file fileID fileLiteral filePath function " +
	"if imageLiteral keyPath line selector sourceLocation unavailable warning"

var (
	// unknownWords matches, in its groups, modifiers that are newer than the grammar, the type of what is thrown, and an attribute's empty list.
	unknownWords = lazyregexp.New(`\b(nonisolated\(\w+\))|(?::|->) (sending) |\bthrows(\([\w. ]+\))|@\w+(\(\))`)
	// unknownValues matches the use of a macro, and an empty tuple as an argument.
	unknownValues = lazyregexp.New(`#[A-Za-z_]\w*|(?:\(|: )\(\)[,)]`)
)

// mend makes a function of a macro, and an array of an empty tuple.
func mend(text []byte) []byte {
	mended := cst.WithoutGroups(text, unknownWords())
	for _, match := range unknownValues().FindAllIndex(text, -1) {
		if text[match[0]] != '#' {
			copy(mended[match[1]-len("(),"):], "[]")
		} else if !lexical.Among(string(text[match[0]+1:match[1]]), directives) {
			mended[match[0]] = '_'
		}
	}
	return mended
}
