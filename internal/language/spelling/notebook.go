package spelling

import (
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/notebook"
)

// openNotebook takes each word of a notebook's magics and foreign cells for a name, and
// leaves the scanner with the rest of its code.
func (s *Scanner) openNotebook() {
	n := notebook.Read([]byte(s.text))
	for _, span := range n.Foreign {
		s.everyWord(span.Start, span.End, graph.FormUnparsed)
	}
	s.text, s.cells = string(n.Code), n.Cells
}
