package spelling

import (
	"strings"

	"example.com/codegraph/internal/graph"
)

// Settings scans configuration, data or shell commands. Most of their words are
// plain English, so a name counts only where it looks like a reference.
func (s *Scanner) Settings() {
	s.eachLine(0, len(s.text), func(from, to int) {
		line := strings.TrimSpace(s.text[from:to])
		if hasPrefix(line, "# ", "// ", "; ", "<!--") {
			return
		}
		s.Paths(from, to)
		for start, end := range Words(s.text, from, to) {
			s.word(start, end, func(l lead) (graph.Form, bool) { return s.formInSettings(l, from, start, end) })
		}
	})
}

// namingKeys are the keys whose value is the name of some code.
const namingKeys = "action callable callback class entrypoint entry_point factory func function handler method onclick operationid target"

// formInSettings judges a word of the line that starts at from.
func (s *Scanner) formInSettings(l lead, from, start, end int) (graph.Form, bool) {
	before, after := s.text[max(from, start-nearby):start], s.text[end:]
	qualifier, key := s.qualifier(start), strings.TrimRight(before, " \"'")
	open := strings.LastIndex(before, "{{")
	switch {
	case open >= 0 && !strings.Contains(before[open:], "}}") && !strings.HasSuffix(before[:open], "$") && strings.HasSuffix(before, "."):
		return graph.FormTemplate, true
	case s.inFileName(start, end):
		return 0, false
	case s.qualifies(qualifier, l), strings.Contains(before, "import "):
		return graph.FormSetting, true
	case qualifier == "" && hasPrefix(strings.TrimLeft(after[:min(len(after), nearby)], " \"'"), ":", "="):
		return graph.FormSettingKey, distinctive(l.text)
	case hasSuffix(key, ":", "=") && among(strings.ToLower(lastWord(strings.TrimRight(key, " \"':="))), namingKeys):
		return graph.FormSetting, !hasPrefix(after, " ")
	}
	return graph.FormSetting, distinctive(l.text)
}
