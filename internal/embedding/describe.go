package embedding

import (
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/searchterms"
)

// The most words that a description takes from a doc, and from code.
const (
	docWords  = 36
	codeWords = 48
)

// Describe returns what a model reads for a symbol: its name as words, the start
// of its doc, and then the further words of its code. The models were trained on
// prose, and punctuation and repeats would use up their few tokens.
func Describe(s *graph.Symbol, code []byte) string {
	seen := map[string]bool{}
	fresh := func(text []byte) string {
		var words []string
		for word := range searchterms.Words(text) {
			w := strings.ToLower(string(word))
			if len(word) > 1 && !seen[w] && !isKeyword(w) {
				seen[w], words = true, append(words, w)
				if len(words) == codeWords {
					break
				}
			}
		}
		return strings.Join(words, " ")
	}
	name := fresh([]byte(s.Qualified))
	var doc []string
	for word := range strings.FieldsSeq(s.Doc) {
		doc = append(doc, strings.Trim(word, "`*"))
		if len(doc) == docWords {
			break
		}
	}
	summary := strings.Join(doc, " ")
	fresh([]byte(summary)) // a docstring is part of the code
	return name + ": " + summary + " " + fresh(code)
}

// isKeyword knows the words of many languages that say nothing of what code is for.
func isKeyword(word string) bool {
	switch word {
	case "func", "def", "fn", "fun", "function", "const", "let", "var", "val", "self", "this", "return", "if", "else",
		"nil", "null", "none", "undefined", "export", "public", "private", "pub", "static", "void", "err":
		return true
	}
	return false
}
