package notebook

import (
	"bytes"
	"encoding/json"
	"iter"
	"unicode/utf8"
)

// Largest is the size of the largest notebook that is read, with its outputs.
const Largest = 256 << 20

// WithoutOutputs empties the outputs, attachments and widgets' states of a notebook.
// All else keeps its line and column.
func WithoutOutputs(text []byte) []byte {
	// Brackets may not pair up in a damaged one, as after a merge, and its code must not be lost.
	damaged := !json.Valid(text)
	var kept []byte
	copied, depth, key := 0, 0, ""
	atConflict := -1 // the depth at which each side of the last conflict starts
	for t := range tokens(text) {
		sign := text[t.Start]
		switch opensSide := (sign == '=' || sign == '|') && atConflict >= 0; {
		case sign == '<':
			atConflict = depth
		case opensSide && depth == 0:
			kept, copied, depth = append(kept, text[copied:t.End]...), t.End, atConflict
		case opensSide:
			kept, copied, depth = appendBlank(kept, text[copied:t.Start]), t.Start, atConflict
		case depth == 0 && (sign == '[' || sign == '{') && (key == "outputs" || key == "attachments" || key == "widgets"):
			kept, copied, depth = append(kept, text[copied:t.End]...), t.End, 1
		case depth == 0:
		case sign == '[' || sign == '{':
			depth++
		case sign == ']' || sign == '}':
			depth--
			if depth == 0 {
				kept, copied = appendBlank(kept, text[copied:t.Start]), t.Start
			}
		case damaged && keyAt(text, t) == "source":
			kept, copied, depth = appendBlank(kept, text[copied:t.Start]), t.Start, 0
		}
		key = keyAt(text, t)
	}
	if depth > 0 {
		return kept
	}
	return append(kept, text[copied:]...)
}

// appendBlank adds as many lines as a text has, and as many columns as its last has.
func appendBlank(to, text []byte) []byte {
	last := text[bytes.LastIndexByte(text, '\n')+1:]
	to = append(to, bytes.Repeat([]byte("\n"), bytes.Count(text, []byte("\n")))...)
	return append(to, bytes.Repeat([]byte(" "), utf8.RuneCount(last))...)
}

// tokens yields the brackets of JSON, its strings with their quotes, and the first sign of each marker that opens a side of a conflict.
func tokens(text []byte) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for at := 0; at < len(text); at++ {
			start := at
			switch text[at] {
			case '"':
				at = stringEnd(text, at)
			case '[', ']', '{', '}':
			case '<', '=', '|':
				if at == 0 || text[at-1] != '\n' {
					continue
				}
			default:
				continue
			}
			if !yield(Span{start, at + 1}) {
				return
			}
		}
	}
}

// stringEnd returns the offset of a string's last byte. One that is not closed ends with its line.
func stringEnd(text []byte, start int) int {
	for at := start + 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"', '\n':
			return at
		}
	}
	return len(text) - 1
}

// keyAt returns the key that a token is, or "".
func keyAt(text []byte, t Span) string {
	if t.End-t.Start < 2 || !bytes.HasPrefix(bytes.TrimLeft(text[t.End:], " \t\n"), []byte(":")) {
		return ""
	}
	return string(text[t.Start+1 : t.End-1])
}
