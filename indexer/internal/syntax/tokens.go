package syntax

import (
	"iter"
	"sort"

	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/language/spelling"
)

// StringToken stands for any string among [File.Tokens].
const StringToken = `"`

// Tokens yields the words and marks between two offsets, without the comments.
// For `x += f("a") // b` they are x + = f ( " and ).
func (f *File) Tokens(start, end int32) iter.Seq[string] {
	return func(yield func(string) bool) {
		passages := f.Passages[sort.Search(len(f.Passages), func(i int) bool { return f.Passages[i].End > start }):]
		for at := start; at < end; {
			token, next := f.Text[at:at+1], at+1
			switch {
			case len(passages) > 0 && passages[0].Start <= at:
				token, next = "", max(at, passages[0].End)
				if passages[0].Kind == spelling.Literal {
					token = StringToken
				}
				passages = passages[1:]
			case token[0] <= ' ':
				token = ""
			case lexical.InWord(token[0]):
				next = int32(lexical.PastWord(f.Text, int(at)))
				token = f.Text[at:next]
			}
			if token != "" && !yield(token) {
				return
			}
			at = next
		}
	}
}
