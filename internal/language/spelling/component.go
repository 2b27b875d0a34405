package spelling

import (
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/markup"
)

// component scans the scripts of a component as code, and the rest as a template.
func (s *Scanner) component() {
	at := 0
	for _, part := range markup.Split(s.Language.Markup, s.text) {
		if part.Kind != markup.Script && part.Kind != markup.PageScript && part.Kind != markup.Comment {
			continue
		}
		s.everyWord(at, part.Start, graph.FormTemplate)
		if part.Kind != markup.Comment {
			s.code(part.Start, part.End)
		}
		at = part.End
	}
	s.everyWord(at, len(s.text), graph.FormTemplate)
}
