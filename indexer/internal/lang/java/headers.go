package java

import (
	"bytes"

	"example.com/codegraph/indexer/internal/lazyregexp"
)

// A header is a file's package and what it imports.
type header struct {
	pkg     string
	imports []string
}

var headerLine = lazyregexp.New(`^\s*(package|import)\s+(?:static\s+)?([\pL\pN_$.]+)\*?\s*(?:;|$|//|/\*|\bas\s)`)

func readHeader(text []byte) (h header) {
	for line := range bytes.Lines(text) {
		switch match := headerLine().FindSubmatch(line); {
		case match == nil:
		case string(match[1]) == "import":
			h.imports = append(h.imports, string(match[2]))
		case h.pkg == "":
			h.pkg = string(match[2])
		}
	}
	return h
}
