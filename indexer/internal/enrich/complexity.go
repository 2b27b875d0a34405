package enrich

import (
	"bytes"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
)

// A branching says how a language spells its decisions, and what hides one.
type branching struct {
	words   string // besides if, for and while
	comment string // opens one that runs to the end of the line
	quotes  string
	triple  bool // three quotes open a string of several lines
	ternary bool // has "a ? b : c" and "a ?? b"
	arms    bool // "=>" starts a case
}

func branchingOf(language string) branching {
	switch language {
	case "go":
		return branching{words: "case", comment: "//", quotes: "\"'`"}
	case "python":
		return branching{words: "elif except case and or", comment: "#", quotes: `"'`, triple: true}
	case "ruby":
		return branching{words: "elsif unless until when rescue and or", comment: "#", quotes: `"'`, ternary: true}
	case "rust":
		return branching{comment: "//", quotes: `"`, arms: true}
	case "kotlin":
		return branching{words: "when catch", comment: "//", quotes: `"'`, triple: true}
	case "swift":
		return branching{words: "case catch guard", comment: "//", quotes: `"`, triple: true, ternary: true}
	case "typescript", "javascript":
		return branching{words: "case catch", comment: "//", quotes: "\"'`", ternary: true}
	}
	return branching{words: "case catch foreach elseif", comment: "//", quotes: `"'`, triple: true, ternary: true}
}

// measureComplexity gives each of the product's functions one, and one more for each
// decision on its lines. A named function within it has its own lines to itself.
func measureComplexity(g *graph.Graph) {
	g.Complexity = make([]int32, len(g.Symbols))
	var owners []graph.Key // by line
	for i := range g.Files {
		f := &g.Files[i]
		if !f.IsCode() || !isProduct(g, g.Symbol(f.Symbol)) {
			continue
		}
		owners = append(owners[:0], make([]graph.Key, f.Lines+1)...)
		for key := f.Symbol + 1; int(key) <= len(g.Symbols) && g.Symbol(key).File == f.Key; key++ {
			if s := g.Symbol(key); (s.Kind.Callable() || s.Kind == graph.KindProperty) && s.Flags&graph.Abstract == 0 {
				g.Complexity[key-1] = 1
				for line := max(s.StartLine, 1); line <= min(s.EndLine, int32(f.Lines)); line++ {
					owners[line] = key
				}
			}
		}
		line, counted := 1, 0
		branchingOf(f.Language).scan(f.Text, func(offset int, decisions int32) {
			line, counted = line+bytes.Count(f.Text[counted:offset], []byte("\n")), offset
			if line < len(owners) && owners[line] != 0 {
				g.Complexity[owners[line]-1] += decisions
			}
		})
	}
}

// scan reports the decisions outside comments and strings, by rising offset.
func (b branching) scan(text []byte, found func(offset int, decisions int32)) {
	words, matches := strings.Fields("if for while "+b.words), 0
	for i := 0; i < len(text); {
		c, n := text[i], 1
		switch rest := text[i:]; {
		case c <= ' ':
		case isNameByte(c):
			n = nameLength(rest)
			if n <= len("foreach") && c >= 'a' && (i == 0 || text[i-1] != '.') {
				if slices.Contains(words, string(rest[:n])) {
					found(i, 1)
				} else if b.arms && string(rest[:n]) == "match" {
					matches++
				}
			}
		case c == '&' || c == '|' || c == '?' && b.ternary:
			if n = len(rest) - len(bytes.TrimLeft(rest, string(rest[:1]))); isChoice(text[:i], rest, n) {
				found(i, 1)
			}
		case b.arms && bytes.HasPrefix(rest, []byte("=>")):
			if matches == 0 { // the first arm of a match is no further path
				found(i, 1)
			}
			matches = max(matches-1, 0)
		case c == '/' || c == '#' || c == '"' || c == '\'' || c == '`':
			n = b.hidden(rest)
		}
		i += n
	}
}

// isChoice tells an operator of n equal bytes from "|| body", "&&x", "x?: T" and "T?".
func isChoice(before, rest []byte, n int) bool {
	if rest[0] == '?' && n == 1 {
		return len(rest) > 1 && rest[1] <= ' ' && len(before) > 0 && before[len(before)-1] <= ' '
	}
	before = bytes.TrimRight(before, " \t\n")
	return n == 2 && len(before) > 0 && !strings.ContainsRune("(,={;:|", rune(before[len(before)-1])) && !bytes.HasSuffix(before, []byte(" move"))
}

// hidden returns the length of the comment or string that text starts with, else 1.
func (b branching) hidden(text []byte) int {
	through := func(from int, end string) int {
		if i := bytes.Index(text[from:], []byte(end)); i >= 0 {
			return from + i + len(end)
		}
		return len(text)
	}
	switch quote := text[0]; {
	case bytes.HasPrefix(text, []byte(b.comment)):
		return through(1, "\n")
	case b.comment == "//" && bytes.HasPrefix(text, []byte("/*")):
		return through(2, "*/")
	case bytes.HasPrefix(text, []byte(`'"'`)):
		return 3
	case strings.IndexByte(b.quotes, quote) < 0:
		return 1
	case b.triple && len(text) > 2 && text[1] == quote && text[2] == quote:
		return through(3, string(text[:3]))
	case quote == '`':
		return through(1, "`")
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0], '\n': // so that a quote in a regular expression hides only its line
			return i + 1
		}
	}
	return len(text)
}

func isNameByte(c byte) bool {
	return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '_' || c == '$' || c >= 0x80
}

func nameLength(text []byte) (n int) {
	for n < len(text) && isNameByte(text[n]) {
		n++
	}
	return n
}
