package phrase

import (
	"strings"
	"unicode/utf8"

	"example.com/codegraph/internal/language/lexical"
)

type kind uint8

const (
	mark kind = iota
	word
	quoted
)

// A token is a name, a string or a mark. Tokens are counted from 1, so that
// zero can mean none.
type token struct {
	text      string // of a string, what stands between its quotes
	line, col int32
	within    int32 // the bracket that is open around it
	partner   int32 // of a bracket, the other one
	call      int32 // of a called name, its "("; of that "(", the name
	kind      kind
	opener    string // of a string, what starts an expression in it
}

// beforeOperand holds the marks after which a "/" cannot divide.
const beforeOperand = "(,=:[!&|?"

type lexer struct {
	text, language string
	tokens         []token
	open           int32
	counted        int // line and col are those of this offset
	line, col      int32
}

// lex has an empty token at each end, so that every real one has neighbours.
func lex(text, language string) []token {
	l := lexer{text: text, language: language, tokens: make([]token, 1, len(text)/5+2), line: 1, col: 1}
	for at := 0; at < len(text); {
		at = l.next(at)
	}
	for ; l.open != 0; l.open = l.tokens[l.open].within {
		l.tokens[l.open].partner = int32(len(l.tokens))
	}
	return append(l.tokens, token{})
}

func (l *lexer) next(at int) int {
	rest, python := l.text[at:], l.language == "python"
	switch c := rest[0]; {
	case c <= ' ' || c == '\\':
		return at + 1
	case python && c == '#', !python && strings.HasPrefix(rest, "//"):
		return lexical.Past(l.text, at, "\n")
	case !python && strings.HasPrefix(rest, "/*"):
		return lexical.Past(l.text, at+2, "*/")
	case inWord(c):
		n := wordLength(rest)
		if python && n <= 2 && n < len(rest) && isQuote(rest[n]) && strings.Trim(rest[:n], "rbfuRBFU") == "" {
			return l.quote(at+n, strings.ContainsAny(rest[:n], "fF"))
		}
		l.add(at, token{text: rest[:n], kind: word})
		return at + n
	case isQuote(c):
		return l.quote(at, false)
	case c == '/' && isScript(l.language) && strings.Contains(beforeOperand, l.tokens[len(l.tokens)-1].text):
		if end := closing(l.text, at+1, "/", "", true); end > 0 { // a regular expression
			l.add(at, token{text: l.text[at : end+1]})
			return end + 1
		}
	}
	n := 1
	if len(rest) > 1 {
		switch rest[:2] {
		case ":=", "==", "=>", "!=", "<=", "+=", "?.", "->":
			n = 2
		}
	}
	l.add(at, token{text: rest[:n]})
	l.nest()
	return at + n
}

func (l *lexer) quote(at int, formatted bool) int {
	quote, opener := l.text[at:at+1], ""
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(l.text[at:], triple) {
		quote = triple
	}
	switch {
	case formatted:
		opener = "{"
	case quote == "`" && isScript(l.language), l.language == "kotlin", l.language == "dart":
		opener = "${"
	}
	from := at + len(quote)
	end := closing(l.text, from, quote, opener, len(quote) == 1 && quote != "`")
	if quote == "`" && l.language == "go" { // it has no escapes
		end = lexical.Past(l.text, from, quote) - 1
	}
	if end < from { // an apostrophe in JSX text
		return from
	}
	l.add(at, token{text: l.text[from:end], kind: quoted, opener: opener})
	return end + len(quote)
}

// closing returns the offset of the quote that ends a string, or -1.
func closing(text string, at int, quote, opener string, oneLine bool) int {
	for depth := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\\':
			at++
		case c == '\n' && oneLine:
			return -1
		case c == '{' && (depth > 0 || opener == "${" && text[at-1] == '$'):
			depth++
		case c == '}' && depth > 0:
			depth--
		case c == quote[0] && depth == 0 && strings.HasPrefix(text[at:], quote):
			return at
		}
	}
	return -1
}

func (l *lexer) add(at int, t token) {
	for _, c := range []byte(l.text[l.counted:at]) {
		if c == '\n' {
			l.line, l.col = l.line+1, 1
		} else if utf8.RuneStart(c) {
			l.col++
		}
	}
	l.counted, t.line, t.col, t.within = at, l.line, l.col, l.open
	l.tokens = append(l.tokens, t)
}

// nest pairs the last token if it is a bracket. A stray closing one stays alone.
func (l *lexer) nest() {
	last := int32(len(l.tokens) - 1)
	switch t, open := &l.tokens[last], &l.tokens[l.open]; t.text {
	case "(":
		if name := l.beforeTypeArguments(last - 1); l.tokens[name].kind == word {
			t.call, l.tokens[name].call = name, last
		}
		l.open = last
	case "[", "{":
		l.open = last
	case ")", "]", "}":
		if l.open != 0 && strings.Index("([{", open.text) == strings.Index(")]}", t.text) {
			t.partner, open.partner = l.open, last
			t.within, l.open = open.within, open.within
		}
	}
}

// beforeTypeArguments steps back over a "<…>" that ends at a token.
func (l *lexer) beforeTypeArguments(end int32) int32 {
	const longest = 100
	depth := 0
	for i := end; i > max(end-longest, 0); i-- {
		if t := &l.tokens[i]; t.kind == mark && t.text == ">" {
			depth++
		} else if depth == 0 {
			return i
		} else if t.kind == mark && t.text == "<" {
			depth--
		}
	}
	return 0
}

func wordLength(s string) (n int) {
	for n < len(s) && inWord(s[n]) {
		n++
	}
	return n
}

func inWord(c byte) bool { return c == '$' || lexical.InWord(c) }

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

func isScript(language string) bool { return language == "javascript" || language == "typescript" }
