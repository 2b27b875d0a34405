// Package spelling decides which places in a text could mean a symbol, where no
// compiler says so. The indexer asks it about every file, and a reader about the
// files that were edited since, so that both go by the same rules.
//
// It finds words, gives each a [graph.Form] by what surrounds it, and keeps those
// whose form fits a symbol of that name. For a Python method Ticket.is_late:
//
//	row.is_late()                  a member        fits
//	is_late()                      a bare name     does not: Python needs "self."
//	{% if t.is_late %}             in a template   fits
//	patch("desk.Ticket.is_late")   in a string     fits
//	print("is_late was false")     prose           is no spelling
//
// It does no I/O.
package spelling

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/lines"
)

// A Passage is a stretch of a source file that is not code.
type Passage struct {
	Start, End int32
	Kind       PassageKind
}

// A PassageKind says what a passage is.
type PassageKind uint8

// The kinds of passage.
const (
	Comment PassageKind = iota
	Literal             // a string, with its quotes
	Markup              // the page around embedded code
)

// A Found is a spelling at a byte offset.
type Found struct {
	Name    string
	Pos     int32
	Form    graph.Form
	Derived bool
}

// NameOf returns the [graph.Spelling.Name] under which a symbol is found, or "" if no text spells it.
// A default export with no name is reached through its file, and __init__ through its class.
func NameOf(s, parent *graph.Symbol) string {
	switch {
	case s.Kind == graph.KindFile:
		return PathName(s.Path)
	case s.Name == defaultExport && s.Qualified == s.Name && !s.External():
		return PathName(s.Path) + "::" + s.Name
	case s.Kind == graph.KindTest, s.Kind == graph.KindSection, s.Kind == graph.KindConstructor && s.Name != parent.Name && strings.HasPrefix(s.Name, "_"):
		return ""
	}
	return s.Name
}

const defaultExport = "default"

// PathName returns the [graph.Spelling.Name] that stands for a file.
func PathName(path string) string { return "/" + path }

// UnreadName returns the [graph.Spelling.Name] under which the unread files of a
// family of languages are listed. The family "" can name a symbol of any language.
func UnreadName(family string) string { return "?" + family }

// Words yields the start and end of each word of text[from:to].
func Words(text string, from, to int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := from; at < to; {
			end := wordEnd(text[:to], at)
			if end == at {
				_, size := utf8.DecodeRuneInString(text[at:to])
				end += size
			} else if !yield(at, end) {
				return
			}
			at = end
		}
	}
}

func wordEnd(text string, at int) int {
	for at < len(text) {
		if c := text[at]; c < utf8.RuneSelf {
			if !inWord(c) {
				break
			}
			at++
		} else if r, size := utf8.DecodeRuneInString(text[at:]); lines.InName(r) {
			at += size
		} else {
			break
		}
	}
	return at
}

// inWord takes every byte beyond ASCII for a letter's.
func inWord(c byte) bool {
	return c == '_' || c >= utf8.RuneSelf || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// distinctive reports whether a name is made of several words, and so is not
// written by chance: fetch_rate and ApiService are, run and Name are not.
func distinctive(name string) bool {
	name = strings.Trim(name, "_")
	for i, r := range name {
		if i > 0 && (r == '_' || unicode.IsUpper(r) && !unicode.IsUpper(rune(name[i-1]))) {
			return true
		}
	}
	return false
}

// FormAt returns the form of a word of code, going by what stands around it.
func FormAt(text string, start, end int) graph.Form {
	before, after := strings.TrimRight(text[:start], " \t\n"), strings.TrimLeft(text[end:], " \t")
	switch {
	case strings.HasSuffix(before, "..."):
	case hasSuffix(before, ".", "->", "::"):
		return graph.FormMember
	case hasSuffix(before, "(", ",", "{") && hasPrefix(after, ":", "=") && !hasPrefix(after, "::", ":=", "==", "=>"):
		return graph.FormKey
	}
	return graph.FormName
}

func hasPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

func hasSuffix(text string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(text, suffix) {
			return true
		}
	}
	return false
}
