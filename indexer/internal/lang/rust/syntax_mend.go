package rust

import (
	"slices"

	"example.com/codegraph/indexer/internal/syntax/cst"
)

// mend blanks the words of forms that are newer than the grammar.
func mend(text []byte) []byte {
	mended, l := slices.Clone(text), lexer{text: string(text)}
	for before, t := (token{}), l.next(); t.text != ""; before, t = t, l.next() {
		switch before.text + " " + t.text {
		case "unsafe extern", "safe fn", "safe static", "unsafe static", "raw const", "raw mut", "async |":
			cst.Blank(mended[before.pos:t.pos])
			if before.text == "raw" {
				cst.Blank(mended[t.pos:l.at])
			}
		}
	}
	return mended
}
