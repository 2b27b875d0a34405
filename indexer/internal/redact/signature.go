package redact

import (
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// mask stands where a value was.
const mask = "…"

// signature returns a symbol's without initialisers, default values, strings and numbers.
//
// One scanner serves every language, so it knows only the plainest literals. At
// anything that could start another kind, or a comment, it drops the rest.
func signature(s *graph.Symbol, l *language.Language) string {
	if strings.HasPrefix(s.Signature, "#") && strings.Contains(s.Signature, "define") {
		return macro(s)
	}
	var out strings.Builder
	depth, named, pastParameters := 0, false, false
	cut := func() string { return strings.TrimSpace(strings.TrimRight(out.String(), " ") + " " + mask) }
	for rest := s.Signature; rest != ""; {
		n := wordLen(rest)
		switch c := rest[0]; {
		case !named && s.Name != "" && strings.HasPrefix(rest, s.Name) && n <= len(s.Name): // it may be an operator
			n, named = len(s.Name), true
		case '0' <= c && c <= '9':
			out.WriteString(mask)
			rest = strings.TrimLeft(rest[n:], ".0123456789")
			continue
		case n > 0 && startsRaw(rest[n:], l.Lifetimes):
			return cut()
		case n > 0:
		case c == '\'' && l.Lifetimes && !strings.HasPrefix(rest[1+wordLen(rest[1:]):], "'") && wordLen(rest[1:]) > 0:
			n = 1
		case c == '"', c == '\'':
			n = stringLen(rest)
			if n == 0 {
				return cut()
			}
			out.WriteString(mask)
			rest = rest[n:]
			continue
		case c == '/' && l.BareSlash, c == '=' && depth > 0 && strings.HasPrefix(rest, "=>"):
			n = 1
		case startsUnknown(rest), c == ':' && l.ColonStrings && wordLen(rest[1:]) > 0 && strings.HasSuffix(out.String(), " "):
			return cut()
		case c == '=' && depth > 0:
			out.WriteString("=" + strings.Repeat(" ", len(rest)-1-len(strings.TrimPrefix(rest[1:], " "))) + mask)
			rest = afterValue(rest[1:])
			if rest == "" {
				return out.String()
			}
			continue
		case c == '=' && (strings.HasPrefix(rest, "=>") || pastParameters || !s.Kind.Callable() && !s.Kind.IsType()):
			return strings.TrimSpace(out.String())
		default:
			depth += strings.Count("([{", rest[:1]) - strings.Count(")]}", rest[:1])
			n, pastParameters = 1, pastParameters || c == ')' && depth == 0 && named
		}
		out.WriteString(rest[:n])
		rest = rest[n:]
	}
	return out.String()
}

// macro keeps a #define up to its replacement.
func macro(s *graph.Symbol) string {
	_, rest, _ := strings.Cut(s.Signature, " "+s.Name)
	if parameters, _, closed := strings.Cut(rest, ")"); closed && strings.HasPrefix(rest, "(") {
		return "#define " + s.Name + parameters + ")"
	}
	return "#define " + s.Name
}

func wordLen(text string) int { return lexical.PastWord(text, 0) }

// startsRaw reports whether a quote follows a word, as in R"(…)", where it need not be the one that ends the string.
func startsRaw(afterWord string, lifetimes bool) bool {
	return strings.HasPrefix(afterWord, `"`) || strings.HasPrefix(afterWord, "'") && !lifetimes
}

// startsUnknown finds comments, patterns, templates, here documents and the like.
func startsUnknown(text string) bool {
	return strings.ContainsAny(text[:1], "/#`%\\") || strings.HasPrefix(text, "<<") || strings.HasPrefix(text, "--") || strings.HasPrefix(text, "$$")
}

// stringLen returns the length of the string that text starts with, or zero if its end is in doubt.
func stringLen(text string) int {
	body, after, closed := strings.Cut(text[1:], text[:1])
	if !closed || strings.ContainsAny(body, `\{`) || strings.HasPrefix(after, text[:1]) {
		return 0
	}
	return len(body) + 2
}

// afterValue skips a default value, and returns "" if its end is in doubt.
func afterValue(text string) string {
	for depth := 0; text != ""; {
		n := max(wordLen(text), 1)
		switch c := text[0]; {
		case startsUnknown(text), c == '<', wordLen(text) > 0 && startsRaw(text[n:], false):
			return ""
		case c == '"', c == '\'':
			n = stringLen(text)
			if n == 0 {
				return ""
			}
		case depth == 0 && strings.ContainsRune(",)]}", rune(c)):
			return text
		default:
			depth += strings.Count("([{", text[:1]) - strings.Count(")]}", text[:1])
		}
		text = text[n:]
	}
	return ""
}
