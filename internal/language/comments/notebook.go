package comments

import "example.com/codegraph/internal/language/notebook"

// notebook reads each code cell by itself. All between them counts as a comment.
func (s *scanner) notebook() {
	n, at := notebook.Read(s.text), 0
	for _, cell := range n.Cells {
		s.add(at, cell.Start, Comment)
		s.text, at = n.Code[:cell.End], cell.End
		s.code(cell.Start, 0, 0)
	}
	s.text = n.Code
	s.add(at, len(n.Code), Comment)
}
