package python

import "example.com/codegraph/indexer/internal/syntax"

// ParseNotebook reads the code of a notebook. No runner collects tests from one, whatever its name.
func ParseNotebook(_ string, code []byte) *syntax.File {
	file := Parse("", code)
	file.Flow = nil // it counts lines, and only the code's offsets are the file's
	return file
}
