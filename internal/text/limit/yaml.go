package limit

import (
	"fmt"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"
)

// maxPaths bounds the bytes that the parser of YAML takes for each node's path from the top.
const maxPaths = 256 << 20

// YAML is [Data] for a file of YAML.
func YAML(data []byte) error {
	if err := checkLines(data); err != nil {
		return err
	}
	var brackets, marks, line, deepest, longestKey int
	for i, t := range lexer.Tokenize(string(data)) {
		if t.Position.Line != line {
			line, marks = t.Position.Line, 0
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		case token.SequenceEntryType, token.MappingKeyType: // as in "- - a"
			marks++
			deepest = max(deepest, t.Position.Column)
		case token.MappingValueType:
			if key := t.Prev; key != nil {
				longestKey = max(longestKey, len(key.Value))
				if brackets == 0 {
					deepest = max(deepest, key.Position.Column) // each level is indented further
				}
			}
		}
		switch {
		case brackets+marks > maxNesting:
			return tooDeep(line)
		case int64(i)*int64(deepest+brackets)*int64(longestKey+len("[0].")) > maxPaths:
			return fmt.Errorf("%d: too many values under such long or deep keys; shorten it", line)
		}
	}
	return nil
}
