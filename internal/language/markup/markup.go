// Package markup divides a component into its scripts, tags and expressions. It parses
// none of the code, so the server can use it on files that were edited after indexing.
//
// The text
//
//	<script>let n</script><b title={n}>{#if n}…
//
// has a [Script], an [Open] with one attribute, and an [Expression]. What lies in no
// part is a style, a block in another language, or what is never closed.
package markup

import (
	"strings"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// A Span is a range of bytes.
type Span struct{ Start, End int }

// In returns the span's part of a text.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// A Kind says what a part is.
type Kind uint8

// The kinds.
const (
	Script     Kind = iota // code whose top level is the component's
	PageScript             // code that runs apart from it, in the browser
	Comment
	Open       // a tag; its span is that of its name
	Close      // likewise
	Expression // what stands in braces
	Text       // between tags
)

// A Part is one piece of a component.
type Part struct {
	Span
	Kind       Kind
	Attributes []Attribute // of a tag or a script
	Empty      bool        // the tag closes itself
	TagEnd     int
}

// An Attribute is one of a tag. Its name is empty in {name} and {...all}.
type Attribute struct {
	Name, Value Span
	Expressions []Span // what stands in braces in its value
}

// Value returns the value of an attribute, and whether the part has it.
func (p *Part) Value(text, name string) (string, bool) {
	for _, a := range p.Attributes {
		if a.Name.In(text) == name {
			return a.Value.In(text), true
		}
	}
	return "", false
}

// Split returns the parts of a component, in order. It stops at what is never closed.
func Split(dialect language.Markup, text string) []Part {
	s := splitter{dialect: dialect, text: text}
	if dialect == language.Transitions {
		return s.razor()
	}
	if dialect == language.FrontMatter {
		s.frontMatter()
	}
	for s.at < len(text) {
		switch rest := text[s.at:]; {
		case strings.HasPrefix(rest, "<!--"):
			s.comment()
		case strings.HasPrefix(rest, "</"):
			s.closingTag()
		case len(rest) > 1 && rest[0] == '<' && 'a' <= rest[1]|0x20 && rest[1]|0x20 <= 'z':
			s.element()
		case dialect == language.Directives && strings.HasPrefix(rest, "{{"):
			s.interpolation()
		case dialect != language.Directives && rest[0] == '{':
			if inner, ok := s.braces(); ok {
				s.parts = append(s.parts, Part{Span: inner, Kind: Expression})
			}
		default:
			s.plainText()
		}
	}
	return s.parts
}

type splitter struct {
	dialect language.Markup
	text    string
	at      int
	parts   []Part
	depth   int // of the open <template> and <svelte:head> elements
}

// until moves to a mark, or to the end, and returns what it passed.
func (s *splitter) until(mark string) (passed Span, found bool) {
	before, _, found := strings.Cut(s.text[s.at:], mark)
	passed = Span{s.at, s.at + len(before)}
	s.at = passed.End
	return passed, found
}

// past is [splitter.until], but it also skips the mark.
func (s *splitter) past(mark string) (Span, bool) {
	passed, found := s.until(mark)
	if found {
		s.at += len(mark)
	}
	return passed, found
}

func (s *splitter) frontMatter() {
	rest, ok := strings.CutPrefix(strings.TrimLeft(s.text, space), "---")
	if !ok {
		return
	}
	s.at = len(s.text) - len(rest)
	code, _ := s.past("\n---")
	s.parts = append(s.parts, Part{Span: code, Kind: Script})
}

func (s *splitter) comment() {
	start := s.at
	if _, closed := s.past("-->"); closed {
		s.parts = append(s.parts, Part{Span: Span{start, s.at}, Kind: Comment})
	}
}

func (s *splitter) plainText() {
	start := s.at
	for s.at++; s.at < len(s.text) && s.text[s.at] != '<' && s.text[s.at] != '{'; {
		s.at++
	}
	s.parts = append(s.parts, Part{Span: Span{start, s.at}, Kind: Text})
}

func (s *splitter) interpolation() {
	s.at += len("{{")
	if inner, closed := s.past("}}"); closed {
		s.parts = append(s.parts, Part{Span: inner, Kind: Expression})
	}
}

func (s *splitter) closingTag() {
	s.at += len("</")
	name := s.word("/<>")
	s.skip(">")
	if s.nests(name.In(s.text)) {
		s.depth = max(s.depth-1, 0)
	}
	s.parts = append(s.parts, Part{Span: name, Kind: Close})
}

// nests reports whether an element keeps a script inside it from being the component's own.
func (s *splitter) nests(name string) bool {
	return name == "svelte:head" || name == "template" && s.dialect == language.Directives
}

func (s *splitter) element() {
	tag, ok := s.tag()
	if !ok {
		return
	}
	name := tag.In(s.text)
	switch {
	case name == "script" && !tag.Empty:
		s.script(tag)
		return
	case tag.Empty, lexical.Among(name, voidElements):
		tag.Empty = true
	case s.isRaw(&tag):
		s.until("</" + name)
	case s.nests(name):
		s.depth++
	}
	s.parts = append(s.parts, tag)
}

const voidElements = "area base br col embed hr img input link meta param source track wbr"

// isRaw reports whether an element holds something other than this dialect's markup.
func (s *splitter) isRaw(tag *Part) bool {
	name := tag.In(s.text)
	lang, _ := tag.Value(s.text, "lang")
	_, raw := tag.Value(s.text, "is:raw")
	isBlock := s.dialect == language.Directives && s.depth == 0
	return raw || name == "style" || isBlock && name != "template" || name == "template" && lang != "" && lang != "html"
}

func (s *splitter) script(tag Part) {
	code, _ := s.until("</script")
	lang, _ := tag.Value(s.text, "lang")
	kind, _ := tag.Value(s.text, "type")
	if lang != "" && !lexical.Among(lang, "js jsx ts tsx javascript typescript") ||
		kind != "" && !lexical.Among(kind, "module text/javascript text/typescript application/javascript") {
		return
	}
	tag.Span, tag.Kind = code, Script
	if s.depth > 0 || s.dialect == language.FrontMatter {
		tag.Kind = PageScript
	}
	s.parts = append(s.parts, tag)
}
