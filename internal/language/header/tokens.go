package header

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/comments"
	"example.com/codegraph/internal/language/lexical"
)

// A token is a word, a string, a sign, or a bracket with all that it holds.
type token struct {
	text   string
	inside tokens
	first  bool // on its line
	open   bool // a bracket that the text does not close
}

type tokens []token

// maxDepth bounds the brackets that nest. Deeper ones are plain signs.
const maxDepth = 64

const longSigns = "... -> => :: ** == != <= && || :="

var closers = map[string]string{"(": ")", "[": "]", "{": "}", "<": ">"}

// scan divides text into tokens, without comments. A closing bracket that nothing opened is a sign.
func scan(l *language.Language, text string) tokens {
	spans := comments.ScanCode(l, []byte(text))
	hasAngles := l.Headers.Notation != language.TypeLast && !l.Indented
	s := scanner{{}}
	for at, first := 0, false; at < len(text); {
		span, end := spans.At(at), at+1
		switch c := text[at]; {
		case span.Kind == comments.Comment || span.Kind == comments.Directive:
			first, at = first || strings.Contains(text[at:span.End], "\n"), span.End
			continue
		case span.Kind == comments.String:
			end = span.End
		case c <= ' ' || c == '\\':
			first, at = first || c == '\n', end
			continue
		case lexical.InWord(c) || c == '$' || c == '\'' && l.Lifetimes:
			end = lexical.PastWord(text, end)
		case strings.HasPrefix(text[at:], "..."):
			end = at + 3
		case at+2 <= len(text) && lexical.Among(text[at:at+2], longSigns):
			end = at + 2
		}
		t := token{text: text[at:end], first: first}
		s.add(t, t.text != "<" || hasAngles && !strings.HasPrefix(text[end:], " "))
		at, first = end, false
	}
	for len(s) > 1 {
		s.close(true)
	}
	return s[0].inside
}

// A scanner is the brackets that are open, after one that stands for the whole text.
type scanner []token

func (s *scanner) top() *token { return &(*s)[len(*s)-1] }

func (s *scanner) add(t token, mayOpen bool) {
	for s.top().text == "<" && lexical.Among(t.text, ") ] } ; && ||") {
		s.close(true)
	}
	switch {
	case t.text == closers[s.top().text]:
		s.close(false)
	case mayOpen && closers[t.text] != "" && len(*s) < maxDepth:
		*s = append(*s, t)
	default:
		s.top().inside = append(s.top().inside, t)
	}
}

// close ends the innermost bracket. A "<" that stays open was a comparison.
func (s *scanner) close(open bool) {
	t := *s.top()
	*s, t.open = (*s)[:len(*s)-1], open
	if open && t.text == "<" {
		s.top().inside = append(append(s.top().inside, token{text: "<", first: t.first}), t.inside...)
	} else {
		s.top().inside = append(s.top().inside, t)
	}
}

func (t token) isWord() bool { return t.text != "" && (lexical.InWord(t.text[0]) || t.text[0] == '$') }

// at returns a token, or an empty one outside the list.
func (all tokens) at(i int) token {
	if i < 0 || i >= len(all) {
		return token{}
	}
	return all[i]
}

func (all tokens) last() token { return all.at(len(all) - 1) }

// index returns the place of the first token that is among some, or -1.
func (all tokens) index(among string) int {
	return slices.IndexFunc(all, func(t token) bool { return lexical.Among(t.text, among) })
}

// cut divides at the first token that is among some, which it drops.
func (all tokens) cut(among string) (before, after tokens, found bool) {
	if i := all.index(among); i >= 0 {
		return all[:i], all[i+1:], true
	}
	return all, nil, false
}

// split divides at a sign, and leaves out empty parts.
func (all tokens) split(sign string) (parts []tokens) {
	for len(all) > 0 {
		var part tokens
		if part, all, _ = all.cut(sign); len(part) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

// items is [tokens.split] at commas, but for those between the parameters of Python's lambda.
func (all tokens) items() (items []tokens) {
	inLambda := false
	for _, part := range all.split(",") {
		if inLambda {
			items[len(items)-1] = slices.Concat(items[len(items)-1], part)
		} else {
			items = append(items, part)
		}
		_, rest, isLambda := items[len(items)-1].cut("lambda")
		inLambda = isLambda && rest.at(0).isWord() && rest.index(":") < 0
	}
	return items
}

// without drops the tokens that are among some.
func (all tokens) without(among string) tokens {
	return slices.DeleteFunc(slices.Clone(all), func(t token) bool { return lexical.Among(t.text, among) })
}

// words returns the words at any depth.
func (all tokens) words() (words []string) {
	for _, t := range all {
		if t.isWord() {
			words = append(words, t.text)
		}
		words = append(words, t.inside.words()...)
	}
	return words
}

// cutMarks takes out decorators, annotations and attributes, and returns their words.
func (all tokens) cutMarks() (rest tokens, marks []string) {
	for i := 0; i < len(all); i++ {
		from := i
		switch {
		case all[i].text == "#" && all.at(i+1).text == "[":
			i++
		case all[i].text == "@" && all.at(i+1).isWord() && all[i+1].text != "interface":
			for i++; lexical.Among(all.at(i+1).text, ". :") && all.at(i+2).isWord(); {
				i += 2
			}
			if all.at(i+1).text == "(" {
				i++
			}
		default:
			rest = append(rest, all[i])
			continue
		}
		marks = append(marks, all[from:i+1].words()...)
	}
	return rest, marks
}
