package spelling

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/comments"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/language/notebook"
)

// A Scanner finds the spellings of some names in one text.
type Scanner struct {
	Origin
	Found []Found // in no order, and a place may come twice

	names   *Names
	text    string
	cells   []notebook.Span // of a notebook
	fenced  bool            // within the code of a doc comment, each line of which is a passage
	unknown name            // stands in for each of another repository
}

// NewScanner starts on a file's text.
func (n *Names) NewScanner(f *graph.File, text string) *Scanner {
	s := &Scanner{Origin: OriginOf(f, text), names: n, text: text}
	if s.Language.Notebook {
		s.openNotebook()
	}
	return s
}

// Whole scans a file of which nothing is parsed or resolved.
func (s *Scanner) Whole() {
	switch s.Medium {
	case language.Source:
		switch {
		case s.Language.Markup != 0:
			s.component()
		case s.Language.Notebook:
			for _, cell := range s.cells { // an open string ends with its cell
				s.code(cell.Start, cell.End)
			}
		default:
			s.code(0, len(s.text))
		}
	case language.Unparsed:
		s.everyWord(0, len(s.text), graph.FormUnparsed)
	case language.Template:
		s.page()
	case language.Settings:
		s.Settings()
	case language.Mixed, language.Document:
		s.document()
	}
}

// document scans the lines of prose that are run: those of a template, of a component, or of an example with a prompt.
func (s *Scanner) document() {
	hasComponents := s.Medium == language.Mixed || strings.Contains(s.text, "\n<script") && !strings.Contains(s.text, "```") || hasPrefix(s.text, "<script")
	isTemplate := !hasSuffix(s.path, ".md", ".rst", ".adoc") || slices.ContainsFunc(strings.Split(s.path, "/"), func(folder string) bool {
		return lexical.Among(folder, "templates views layouts _includes _layouts")
	})
	s.eachLine(0, len(s.text), func(from, to int) {
		switch line := strings.TrimSpace(s.text[from:to]); {
		case hasPrefix(line, ">>> "), hasComponents && (hasPrefix(line, "import ", "export ", "<") || strings.Contains(line, "{")):
			s.everyWord(from, to, graph.FormUnparsed)
		case isTemplate && (strings.Contains(line, "{{") || strings.Contains(line, "{%")):
			s.everyWord(from, to, graph.FormTemplate)
		}
	})
}

// code scans source that was not parsed.
func (s *Scanner) code(from, to int) {
	at := from
	for _, span := range append(comments.ScanCode(s.Language, []byte(s.text[from:to])), comments.Span{Start: to - from, End: to - from}) {
		span.Start, span.End = from+span.Start, from+span.End
		for start, end := range Words(s.text, at, span.Start) {
			s.Word(start, end, graph.FormUnparsed)
		}
		if at = max(at, span.End); span.Kind == comments.String {
			s.literal(span.Start, span.End)
		} else {
			s.comment(span.Start, span.End)
		}
	}
}

// Word looks up one word, or a name with signs such as #count, that has a known form.
func (s *Scanner) Word(start, end int, form graph.Form) {
	for from, to := range Words(s.text, start, end) {
		s.word(from, to, func(l lead) (graph.Form, bool) {
			isMangled := s.Language.Accessors && strings.HasPrefix(s.text[to:end], "$")                              // as Java writes Kotlin's internal members
			return form, to == end || l.how != same || len(l.text) >= end-from || isMangled || s.text[to:end] == "=" // an attribute's setter
		})
		if s.Language.AnyCaseNames {
			s.inOtherCase(from, to, form)
		}
		return
	}
}

// inOtherCase records the functions, methods and types that a word of code names in another letter case.
func (s *Scanner) inOtherCase(start, end int, form graph.Form) {
	word, isCall := s.text[start:end], hasPrefix(strings.TrimLeft(s.text[end:], " \t\r\n"), "(")
	fits := func(t Traits) bool {
		return (t.kind.Callable() && isCall && t.member == (form == graph.FormMember) || t.kind.IsType() && form == graph.FormName) && t.Fit(form, &s.Origin)
	}
	for _, n := range s.names.byLower[strings.ToLower(word)] {
		if n.text != word && !hasSuffix(s.text[:start], "$") && slices.ContainsFunc(n.traits, fits) {
			s.Found = append(s.Found, Found{n.text, int32(start), form, true})
		}
	}
}

// A judge gives the form of a word as a spelling of one name, or reports that it is none.
type judge func(lead) (graph.Form, bool)

// word looks up a word, each of its parts between "__", and the kebab-case name that it starts.
func (s *Scanner) word(start, end int, judge judge) {
	word := s.text[start:end]
	s.keep(start, word, false, judge)
	s.keepOutside(start, end, judge)
	if strings.Contains(word, "__") && word[0] != '_' {
		at := start
		for part := range strings.SplitSeq(word, "__") {
			s.keep(at, part, true, judge)
			at += len(part) + len("__")
		}
	}
	if last := s.kebabEnd(end); last > end && (start == 0 || s.text[start-1] != '-') {
		s.keep(start, s.text[start:last], false, judge)
		if word == "x" { // as Blade's tags start
			s.keep(end+1, s.text[end+1:last], false, judge)
		}
	}
}

func (s *Scanner) kebabEnd(end int) int {
	for end+1 < len(s.text) && s.text[end] == '-' && wordEnd(s.text, end+1) > end+1 {
		end = wordEnd(s.text, end+1)
	}
	return end
}

// keep records the names that a word stands for, where its form fits one of their symbols.
func (s *Scanner) keep(at int, word string, isPart bool, judge judge) {
	for _, l := range s.names.byWord[word] {
		if l.how == same && (at < l.skip || !strings.HasPrefix(s.text[at-l.skip:], l.text)) {
			continue
		}
		if written := s.names.byName[word]; l.how == accessor && written != nil && written.coversOwners(l.name) {
			continue // the method is written out, and the word is its own
		}
		form, ok := judge(l)
		if ok && l.allows(form, &s.Origin, isPart) {
			s.Found = append(s.Found, Found{l.text, int32(max(at-l.skip, 0)), form, isPart || l.how != same})
		}
	}
}

// allows reports whether a word of a form can stand for one of the name's symbols.
func (l lead) allows(form graph.Form, in *Origin, isPart bool) bool {
	switch inMarkup := form == graph.FormTemplate || form == graph.FormUnparsed; {
	case isPart && !inMarkup && form != graph.FormKey && form != graph.FormString:
		return false
	case l.how == kebab && !inMarkup && form != graph.FormSettingKey:
		return false
	case l.how == routed && !inMarkup && form != graph.FormString && in.Language.Markup == 0:
		return false
	case l.how == accessor && form != graph.FormMember && form != graph.FormName && !inMarkup:
		return false
	case l.how == property && (form != graph.FormString || hasPrefix(l.text, "is")) && !inMarkup && form != graph.FormSetting && !in.Language.Properties:
		return false
	}
	return slices.ContainsFunc(l.traits, func(t Traits) bool { return (!isPart || t.Language.Lookups && t.member) && t.Fit(form, in) })
}

// everyWord takes each word for a name.
func (s *Scanner) everyWord(from, to int, form graph.Form) {
	escapes := s.Language.Notebook // its lines are JSON strings
	for start, end := range Words(s.text, from, to) {
		if escapes && start > 0 && s.text[start-1] == '\\' && end > start+1 {
			start++
		}
		s.word(start, end, func(lead) (graph.Form, bool) { return form, true })
		for _, module := range s.names.stems[s.text[start:end]] {
			s.Found = append(s.Found, Found{PathName(module), int32(start), graph.FormPath, true})
		}
	}
	s.Paths(from, to)
}

func (s *Scanner) eachLine(from, to int, visit func(from, to int)) {
	for line := range strings.Lines(s.text[from:to]) {
		visit(from, from+len(strings.TrimSuffix(line, "\n")))
		from += len(line)
	}
}

// qualifier returns the word that a sign joins to the front of the one at an offset, or "".
func (s *Scanner) qualifier(at int) string {
	before := s.text[max(at-nearby, 0):at]
	front := strings.TrimRight(before, `.:#@\`)
	if len(front) == len(before) {
		return ""
	}
	return lastWord(front)
}

// nearby is how far the rules look around a word, so that a long line takes linear time.
const nearby = 200

func lastWord(text string) string {
	start := len(text)
	for start > 0 && inWord(text[start-1]) {
		start--
	}
	return text[start:]
}

// qualifies reports whether a word before the name makes it a reference: its type's, or a module's.
func (s *Scanner) qualifies(qualifier string, l lead) bool {
	return l.owners[qualifier] || s.names.modules[qualifier] && slices.ContainsFunc(l.traits, func(t Traits) bool { return !t.member })
}

// inFileName reports whether a word is a part of a path, or of a name with hyphens.
func (s *Scanner) inFileName(start, end int) bool {
	before, after := s.text[:start], s.text[end:]
	if hasSuffix(before, "/") || hasPrefix(after, "/") || s.kebabEnd(end) > end || strings.HasSuffix(before, "-") && start > 1 && inWord(before[start-2]) {
		return true
	}
	if strings.HasPrefix(after, ".") {
		start, end = end+1, wordEnd(s.text, end+1)
	} else if !strings.HasSuffix(before, ".") {
		return false
	}
	return lexical.Among(s.text[start:end], "css csv go gz htm html ini java jpg js json jsx lock log md png py rb rs sh sql svg toml ts tsx txt xml yaml yml zip")
}
