package lines

import (
	"bytes"
	"strings"
)

// Header returns the declaration that starts on line n as far as its body, on
// one line and without comments. It goes by the brackets that languages share.
func (t *Text) Header(n int32) string {
	const maxLines = 64
	var header []byte
	depth := 0
	for last := min(n+maxLines, t.Count()); n <= last; n++ {
		line := t.Line(n)
		var quote byte
	scan:
		for i, c := range line {
			rest := line[i+1:]
			switch {
			case quote != 0:
				if c == quote && line[i-1] != '\\' {
					quote = 0
				}
			case (c == '"' || c == '\'' || c == '`') && bytes.IndexByte(rest, c) >= 0:
				quote = c
			case c == '/' && bytes.HasPrefix(rest, []byte("/")), c == '#' && bytes.HasPrefix(rest, []byte(" ")):
				break scan
			case depth == 0 && opensBody(c, header, rest):
				return tidy(header)
			case c == '(' || c == '[' || c == '{':
				depth++
			case c == ')' || c == ']' || c == '}':
				depth--
			}
			header = append(header, c)
		}
		header = append(header, ' ')
		if depth <= 0 {
			break
		}
	}
	return tidy(header)
}

func opensBody(c byte, before, rest []byte) bool {
	switch c {
	case '{': // but not that of a type: interface{}, or (): {a: string}
		trimmed := bytes.TrimSpace(before)
		return !bytes.HasSuffix(trimmed, []byte(":")) && !bytes.HasSuffix(before, []byte("interface")) && !bytes.HasSuffix(before, []byte("struct"))
	case '=':
		return bytes.HasPrefix(rest, []byte(">"))
	case ':':
		return bytes.HasPrefix(bytes.TrimPrefix(bytes.TrimSpace(before), []byte("async ")), []byte("def "))
	}
	return false
}

// tidy undoes what wrapping a list over lines adds.
func tidy(header []byte) string {
	text := strings.Join(strings.Fields(string(header)), " ")
	for _, pair := range [...][2]string{{"( ", "("}, {" )", ")"}, {",)", ")"}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return strings.TrimRight(text, ":;")
}
