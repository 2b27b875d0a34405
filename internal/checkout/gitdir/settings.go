package gitdir

import (
	"iter"
	"strings"
)

// settings yields the keys and values of a file of git's configuration, up to its
// first mistake. A key is in lower case but for its subsection, and one that stands alone is "true".
func settings(text string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		text, section := strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n"), ""
		for {
			text = strings.TrimLeft(text, " \t\r\n")
			if text == "" {
				return
			}
			switch text[0] {
			case '#', ';':
				_, text, _ = strings.Cut(text, "\n")
			case '[':
				section, text = cutSection(text[1:])
			default:
				end := strings.IndexAny(text, " \t=\n#;")
				if end < 0 {
					end = len(text)
				}
				name, value := strings.ToLower(text[:end]), "true"
				text = strings.TrimLeft(text[end:], " \t")
				if strings.HasPrefix(text, "=") {
					value, text = cutValue(text[1:])
				}
				if name == "" || !yield(section+"."+name, value) {
					return
				}
			}
		}
	}
}

// cutSection reads `name]` or `name "subsection"]`.
func cutSection(text string) (section, rest string) {
	end := strings.IndexAny(text, `"]`)
	if end < 0 {
		return "", ""
	}
	name := []byte(strings.ToLower(strings.TrimSpace(text[:end])))
	if text[end] == '"' {
		name = append(name, '.')
		for end++; end < len(text) && text[end] != '"'; end++ {
			if text[end] == '\\' && end+1 < len(text) {
				end++
			}
			name = append(name, text[end])
		}
	}
	_, rest, _ = strings.Cut(text[end:], "]")
	return string(name), rest
}

// cutValue reads up to the end of the line or a comment.
func cutValue(text string) (value, rest string) {
	var out []byte
	quoted, kept, i := false, 0, 0 // what follows the kept bytes is unquoted space
	for ; i < len(text) && text[i] != '\n' && (quoted || text[i] != '#' && text[i] != ';'); i++ {
		switch b := text[i]; {
		case b == '"':
			quoted = !quoted
		case b == '\\' && i+1 < len(text):
			i++
			if text[i] == '\n' {
				break
			}
			if escape := strings.IndexByte("ntb", text[i]); escape >= 0 {
				out = append(out, "\n\t\b"[escape])
			} else {
				out = append(out, text[i])
			}
		case !quoted && (b == ' ' || b == '\t'):
			if len(out) > 0 {
				out = append(out, b)
			}
			continue
		default:
			out = append(out, b)
		}
		kept = len(out)
	}
	return string(out[:kept]), text[i:]
}
