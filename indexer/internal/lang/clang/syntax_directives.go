package clang

import (
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/spelling"
)

// directives adds includes as imports, and macros as functions and constants.
func (w *walker) directives() {
	guard := ""
	for i, words := range w.source.directives {
		switch name := words[1]; {
		case words[0].is("include", "import", "include_next"):
			if module, at := included(w.Text[:words[len(words)-1].end], name); module != "" {
				w.Import(module, at, at+int32(len(module))-1)
			}
		case words[0].is("ifndef") && i+1 < len(w.source.directives) && len(w.source.directives[i+1]) == 2 && w.header && guard == "":
			guard = name.text
		case words[0].is("define") && name.isWord() && name.text != guard:
			w.macro(words)
		case strings.Contains(words[0].text, "if"), words[0].is("undef"):
			w.replacement(words, 1)
		}
	}
}

// included returns the name in an include, after its opening mark, and where the name starts.
func included(text string, first token) (module string, at int32) {
	if first.is("<") {
		module, _, _ = strings.Cut(text[first.start:], ">")
	} else if first.text[0] == '"' {
		module = strings.TrimSuffix(first.text, `"`)
	}
	return module, first.start + 1
}

func (w *walker) macro(words tokens) {
	name, whole, body := words[1], words[0].node(), 2
	whole.End = words[len(words)-1].end
	d := w.NewDecl(graph.KindConstant, name.node(), whole, nil)
	d.Signature = strings.TrimRight(d.Signature, ` \`)
	if words.at(2).is("(") && words[2].start == name.end {
		d.Kind, d.Variadic, body = graph.KindFunction, true, words.after(2)
	}
	w.InFunction(w.add(d, !w.header), func() {
		for _, parameter := range words[2:body] {
			w.Bind(parameter.text, syntax.Binding{})
		}
		w.replacement(words, body)
	})
}

// replacement adds the names in a directive, which need not be whole code.
func (w *walker) replacement(words tokens, from int) {
	var last syntax.ExprID
	for i := from; i < len(words); i++ {
		t, before, next := words[i], words[i-1], words.at(i+1)
		switch {
		case !t.isWord() || before.is("#") || next.is("#") && words.at(i+2).is("#"):
			if !t.is("::") {
				last = 0
			}
			continue
		case before.is(".", "->", "::"):
			last = w.Member(last, t.node())
		case next.is("(", "::") || t.isMacro(): // any other may be a local of the code around the use
			last = w.Ident(t.node())
		default:
			continue
		}
		if next.is("(") {
			w.Call(last, words.at(next.partner).end)
		}
	}
}

// notePassages records the comments, which lie between the tokens, and the strings, also within directives.
func (w *walker) notePassages(all tokens, at, end int32) {
	for _, t := range all {
		w.Gap(at, t.start)
		switch at = t.end; {
		case t.text[0] == '#' && len(t.text) > 1:
			words := scan(w.Text[:t.end], int(t.start)+1)
			w.notePassages(words, t.start+1, t.end)
			w.Role(words.at(0).start, syntax.Reserved)
		case strings.ContainsAny(t.text[:1]+t.text[len(t.text)-1:], `"'`):
			w.Passage(spelling.Literal, t.start, t.end)
		}
	}
	w.Gap(at, end)
}
