package spelling

import (
	"strings"
	"unicode"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/text/lines"
)

// AddOutside makes a [Scanner] look for the names of other repositories too. Those are not known,
// so any word counts that stands as a reference does. Module is one that the code imports.
func (n *Names) AddOutside(module string) {
	for start, end := range Words(module, 0, len(module)) {
		n.outside[module[start:end]] = true
		return
	}
}

// keepOutside records a word of a string, a template or a setting that none of the repository's symbols has for its name.
func (s *Scanner) keepOutside(start, end int, judge judge) {
	word := s.text[start:end]
	if own := s.names.byName[word]; len(s.names.outside) == 0 || len(word) < 2 || unicode.IsDigit(rune(word[0])) || own != nil && own.isOwn {
		return
	}
	before := s.text[max(start-nearby, 0):start]
	path := before[len(strings.TrimRightFunc(before, func(r rune) bool { return r == '.' || r == ':' || r == '#' || lines.InName(r) })):]
	head := path[:wordEnd(path, 0)]
	inModule := s.names.outside[head] && !s.inFileName(start, end)
	mayBeRun := strings.HasSuffix(path, ".") || s.Medium == language.Template && inPlaceholder(before)
	if !inModule && !mayBeRun && !s.isQuoted(start, end) {
		return
	}
	s.unknown = name{text: word, traits: append(s.unknown.traits[:0], Traits{Language: s.Language, kind: graph.KindMethod, member: true, exported: true})}
	form, ok := judge(lead{name: &s.unknown})
	switch {
	case inModule && (form == graph.FormString || form == graph.FormSetting):
		ok = true
	case form == graph.FormString: // where only exported members have names at run time, those start with a capital
		ok = ok && path == "" && (!s.unknown.traits[0].sealed() || unicode.IsUpper(rune(word[0])))
	default:
		ok = ok && mayBeRun && (form == graph.FormTemplate || form == graph.FormUnparsed) && !s.inFileName(start, end)
	}
	if ok {
		s.Found = append(s.Found, Found{word, int32(start), form, false})
	}
}

// isQuoted reports whether a word is all that stands between two quotes.
func (s *Scanner) isQuoted(start, end int) bool {
	return hasSuffix(s.text[:start], `"`, "'", "`") && hasPrefix(s.text[end:], s.text[start-1:start])
}
