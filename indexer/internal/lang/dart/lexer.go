package dart

import (
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/internal/language/lexical"
)

type tokenKind uint8

const (
	nothing tokenKind = iota // past the end of the text, or of the brackets being read
	word
	number
	quoted // a string, or a stretch of one between interpolations
	symbol
)

// A token is one of a file's. An interpolation stands between "${" and "}",
// whether or not it is written with braces. ">" never joins what follows it.
type token struct {
	kind     tokenKind
	text     string
	pos, end int32
	closer   int    // of an opening bracket: the index of its partner, or past the last token
	doc      string // the documentation comment before it
}

// An opener is a bracket that is not closed yet.
type opener struct {
	index  int
	closer byte
	quote  string // of the string that goes on after it
}

type lexer struct {
	text   string
	at     int
	tokens []token
	open   []opener
	broken bool

	docStart, docEnd int
}

// operators are those of several characters, each before its own prefixes.
const operators = "...? ... ?.. ??= <<= ~/= .. ?. ?? << ~/ => == != <= && || ++ -- += -= *= /= %= &= |= ^="

// lex splits a text into tokens, and reports whether it is malformed.
func lex(text string) (tokens []token, broken bool) {
	l := lexer{text: text, tokens: make([]token, 0, len(text)/6)}
	if strings.HasPrefix(text, "#!") {
		l.skipLine()
	}
	for l.at < len(text) {
		l.scan()
	}
	for _, o := range l.open {
		l.tokens[o.index].closer = len(l.tokens)
	}
	return l.tokens, l.broken || len(l.open) > 0
}

func (l *lexer) scan() {
	start, rest := l.at, l.text[l.at:]
	switch c := rest[0]; {
	case c <= ' ':
		l.at++
	case strings.HasPrefix(rest, "//"):
		l.skipLine()
		l.comment(start, strings.HasPrefix(rest, "///"))
	case strings.HasPrefix(rest, "/*"):
		l.skipBlock()
		l.comment(start, strings.HasPrefix(rest, "/**"))
	case c == '\'' || c == '"':
		l.stringRest(start, l.openQuote(), false)
	case strings.HasPrefix(rest, "r'") || strings.HasPrefix(rest, `r"`):
		l.at++
		l.stringRest(start, l.openQuote(), true)
	case isDigit(c) || c == '.' && len(rest) > 1 && isDigit(rest[1]):
		l.at += len(numeral().FindString(rest))
		l.emit(number, start)
	case lexical.InWord(c) || c == '$':
		for l.at < len(l.text) && (lexical.InWord(l.text[l.at]) || l.text[l.at] == '$') {
			l.at++
		}
		l.emit(word, start)
	default:
		l.punctuation(rest)
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (l *lexer) emit(kind tokenKind, start int) {
	l.tokens = append(l.tokens, token{
		kind: kind, text: l.text[start:l.at], pos: int32(start), end: int32(l.at), doc: l.text[l.docStart:l.docEnd],
	})
	l.docStart, l.docEnd = 0, 0
}

func (l *lexer) skipLine() {
	for l.at < len(l.text) && l.text[l.at] != '\n' {
		l.at++
	}
}

// skipBlock passes a block comment. They nest.
func (l *lexer) skipBlock() {
	for depth := 0; l.at < len(l.text); {
		switch rest := l.text[l.at:]; {
		case strings.HasPrefix(rest, "/*"):
			depth, l.at = depth+1, l.at+2
		case strings.HasPrefix(rest, "*/"):
			depth, l.at = depth-1, l.at+2
			if depth == 0 {
				return
			}
		default:
			l.at++
		}
	}
	l.broken = true
}

// comment keeps the last run of documentation comments for the next token.
func (l *lexer) comment(start int, isDoc bool) {
	if !isDoc {
		return
	}
	if gap := l.text[l.docEnd:start]; l.docEnd == 0 || strings.TrimLeft(strings.TrimPrefix(gap, "\n"), " \t") != "" {
		l.docStart = start
	}
	l.docEnd = l.at
}

var numeral = lazyregexp.New(`^(?:0[xX]\w*|\.?\d(?:[eE][+-]\d|\.\d|\w)*)`)

func (l *lexer) punctuation(rest string) {
	size := 1
	if len(rest) > 1 && strings.IndexByte(".?<=>/&|+-", rest[1]) >= 0 {
		for operator := range strings.SplitSeq(operators, " ") {
			if strings.HasPrefix(rest, operator) {
				size = len(operator)
				break
			}
		}
	}
	l.at += size
	l.emit(symbol, l.at-size)
	if i := strings.IndexByte("([{", rest[0]); i >= 0 {
		l.open = append(l.open, opener{index: len(l.tokens) - 1, closer: ")]}"[i]})
	} else if strings.IndexByte(")]}", rest[0]) >= 0 {
		l.shut(rest[0])
	}
}

// shut pairs the last token with its opening bracket. A few unclosed ones in
// between end here too, so that one missing bracket does not affect the rest of the file.
func (l *lexer) shut(closer byte) {
	const reach = 8
	for i := len(l.open) - 1; i >= max(len(l.open)-reach, 0); i-- {
		o := l.open[i]
		if o.closer == closer {
			l.broken = l.broken || i < len(l.open)-1
			for _, inner := range l.open[i:] {
				l.tokens[inner.index].closer = len(l.tokens) - 1
			}
			l.open = l.open[:i]
			if o.quote != "" {
				l.stringRest(l.at, o.quote, false)
			}
			return
		}
		if o.closer == '}' {
			break
		}
	}
	l.broken = true
}

func (l *lexer) openQuote() string {
	quote := l.text[l.at : l.at+1]
	if rest := l.text[l.at:]; strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, "'''") {
		quote = rest[:3]
	}
	l.at += len(quote)
	return quote
}

// stringRest reads to the end of a string, or into its next "${".
func (l *lexer) stringRest(start int, quote string, raw bool) {
	for l.at < len(l.text) && (len(quote) > 1 || l.text[l.at] != '\n') {
		switch rest := l.text[l.at:]; {
		case strings.HasPrefix(rest, quote):
			l.at += len(quote)
			l.emit(quoted, start)
			return
		case !raw && rest[0] == '\\':
			l.at += min(2, len(rest))
		case !raw && strings.HasPrefix(rest, "${"):
			l.emit(quoted, start)
			l.at += 2
			l.emit(symbol, l.at-2)
			l.open = append(l.open, opener{len(l.tokens) - 1, '}', quote})
			return
		case !raw && rest[0] == '$' && len(rest) > 1 && lexical.InWord(rest[1]):
			l.emit(quoted, start)
			l.interpolatedName()
			start = l.at
		default:
			l.at++
		}
	}
	l.emit(quoted, start)
	l.broken = true
}

func (l *lexer) interpolatedName() {
	start := l.at + 1
	l.tokens = append(l.tokens, token{kind: symbol, text: "${", pos: int32(l.at), end: int32(start), closer: len(l.tokens) + 2})
	for l.at = start; l.at < len(l.text) && l.text[l.at] < 0x80 && lexical.InWord(l.text[l.at]); {
		l.at++
	}
	l.emit(word, start)
	l.emit(symbol, l.at)
}
