package rust

import "slices"

// mend blanks the words of forms that are newer than the grammar.
func mend(text []byte) []byte {
	mended, l := slices.Clone(text), lexer{text: string(text)}
	for before, t := (token{}), l.next(); t.text != ""; before, t = t, l.next() {
		switch before.text + " " + t.text {
		case "unsafe extern", "safe fn", "safe static", "unsafe static", "raw const", "raw mut", "async |":
			blank(mended[before.pos:t.pos])
			if before.text == "raw" {
				blank(mended[t.pos:l.at])
			}
		}
	}
	return mended
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}
