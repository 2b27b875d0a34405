package rust

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// maxMacroDepth bounds the work on nested macros, since each level is parsed anew.
const maxMacroDepth = 8

func (w *walker) macroDefinition(n *cst.Node) {
	name := n.Get("name")
	if name == nil || w.template {
		return
	}
	d := w.describe(graph.KindFunction, name, n, nil)
	d.Flags |= cst.Flag(w.item.has("macro_export"), graph.Exported)
	id := w.Declare(d)
	w.OpenNamespace(macroNamespace(w.path), name.Start, name.End+1)
	w.Publish(id)
	if d.Flags&graph.Exported != 0 { // it lies at the crate's root, wherever it is defined
		w.Offers = append(w.Offers, syntax.Offer{Name: d.Name, Value: w.Declared(id), At: w.unnamed("crate", name)})
	}
	if !d.Dormant || w.macro(d.Name) == 0 {
		w.macros = append(slices.Clip(w.macros), id)
	}
	for _, rule := range n.All() {
		w.inside(id, func() {
			w.template, w.self, w.impl, w.scope = true, 0, nil, &itemScope{start: rule.Start, end: rule.End}
			w.tokens(rule.Get("right"), true)
		})
	}
}

// macro returns the file's own macro that a name means here, or zero.
func (w *walker) macro(name string) syntax.DeclID {
	for _, id := range slices.Backward(w.macros) {
		if w.Decl(id).Name == name {
			return id
		}
	}
	return 0
}

// macroName adds the call of the macro at the end of a path.
func (w *walker) macroName(path []*cst.Node, end int32) {
	name := path[len(path)-1]
	origin := w.origins[w.Str(name)]
	if len(path) > 1 {
		origin = w.Str(path[0])
	}
	switch own := w.macro(w.Str(name)); {
	case strings.HasPrefix(w.Str(name), "$"):
	case own != 0 && len(path) == 1:
		w.Open(syntax.BlockScope) // its name means it here alone
		w.Bind(w.Str(name), syntax.Binding{Decl: own})
		w.Call(w.Ident(name), end)
		w.Close()
	default:
		w.Call(w.Member(w.unnamed(origin+macroMark+w.Str(name), name), name), end)
	}
}

func (w *walker) macroCall(n *cst.Node) syntax.ExprID {
	path, arguments := segments(n.Get("macro")), n.Find("token_tree")
	if len(path) == 0 || arguments == nil {
		return 0
	}
	name := w.Str(path[len(path)-1])
	var test syntax.DeclID
	if title := arguments.At(0); w.Current() == w.module && strings.Contains(name, "test") && w.namesTest(title) {
		d := w.describe(graph.KindFunction, title, n, nil)
		d.Flags |= graph.Test
		test = w.add(d, title, syntax.ValueSpace)
	}
	var first syntax.ExprID
	w.Inside(cmp.Or(test, w.Current()), func() {
		w.macroName(path, n.End)
		if name != "cfg" && name != "stringify" && name != "quote" && name != "quote_spanned" { // these run none of their code
			first = w.tokens(arguments, w.Text[arguments.Start] == '{')
		}
	})
	if name == "vec" {
		return w.Op(syntax.List, first)
	}
	return 0
}

// namesTest reports whether the first argument of a macro that makes tests is a function's name.
func (w *walker) namesTest(n *cst.Node) bool {
	return n.Is("identifier") && !capitalised(w.Str(n)) && strings.HasPrefix(w.Text[n.End:], ",")
}

// tokens walks a macro's arguments or body as the code that it most often is: a
// list of expressions, or statements and items. It returns the first expression's value.
func (w *walker) tokens(tree *cst.Node, braced bool) syntax.ExprID {
	if tree == nil || tree.End-tree.Start <= 2 || w.depth == maxMacroDepth {
		return 0
	}
	w.depth++
	defer func() { w.depth-- }()
	start := tree.Start + 1
	text := []byte(w.Text[start : tree.End-1])
	if w.template {
		fillTemplate(text)
	}
	for _, statements := range []bool{braced, !braced} {
		if statements {
			if root := parseAt(start, "fn f(){\n", text, "\n}"); root != nil {
				w.items(root.At(0).Get("body"))
				return 0
			}
		} else if root := parseAt(start, "f(", text, "\n);"); root != nil {
			return cmp.Or(cst.Each(root.At(0).At(0).Get("arguments"), w.walk)...)
		}
	}
	w.looseTokens(tree)
	return 0
}

// parseAt parses a text that stands at an offset, between two that make it a
// file. It returns nil if that has errors.
func parseAt(offset int32, before string, text []byte, after string) *cst.Node {
	root, piece := parser.Start(slices.Concat([]byte(before), text, []byte(after)))
	if piece.Broken || root.At(1) != nil {
		return nil
	}
	shift(root, offset-int32(len(before)))
	return root
}

func shift(n *cst.Node, by int32) {
	n.Start, n.End = n.Start+by, n.End+by
	if n.Comment.End != 0 {
		n.Comment = cst.Span{Start: n.Comment.Start + by, End: n.Comment.End + by}
	}
	for _, kid := range n.Kids {
		shift(kid, by)
	}
}

// fillTemplate makes code of a macro's body: $name becomes a name, and $(…),* what it repeats.
func fillTemplate(text []byte) {
	l := lexer{text: string(text)}
	var repeats []bool // for each open bracket
	for before, t := (token{}), l.next(); t.text != ""; before, t = t, l.next() {
		switch depth := nesting(t.text); {
		case t.text == "$":
			text[t.pos] = '_'
		case depth > 0:
			repeats = append(repeats, before.text == "$")
			if before.text == "$" {
				cst.Blank(text[before.pos:l.at])
			}
		case depth < 0 && len(repeats) > 0:
			if repeats[len(repeats)-1] {
				if !strings.ContainsAny(l.next().text, "*+?") {
					l.next() // it was a separator
				}
				cst.Blank(text[t.pos:l.at])
			}
			repeats = repeats[:len(repeats)-1]
		}
	}
}

// looseTokens finds the paths and calls in a macro's own syntax. A plain name
// is left alone, since the macro may bind it.
func (w *walker) looseTokens(tree *cst.Node) {
	var (
		value syntax.ExprID // of what a dot would follow
		kids  = tree.Kids
	)
	for i := 0; i < len(kids); i++ {
		before := strings.TrimRight(w.Text[tree.Start:kids[i].Start], " \t\n")
		if !kids[i].Is("identifier", "self", "super", "crate") && w.Str(kids[i]) != "$crate" {
			if kids[i].Is("token_tree", "token_repetition") {
				w.looseTokens(kids[i])
			} else if !kids[i].Is(".") {
				value = 0
			}
			continue
		}
		path := []*cst.Node{kids[i]}
		for ; i+2 < len(kids) && kids[i+1].Is("::") && kids[i+2].Is("identifier"); i += 2 {
			path = append(path, kids[i+2])
		}
		after := w.Text[kids[i].End:tree.End]
		switch called := strings.HasPrefix(after, "(") && i+1 < len(kids); {
		case strings.HasSuffix(before, "fn"), strings.HasSuffix(before, "$"), strings.HasSuffix(before, "::"), strings.HasSuffix(before, "#["):
			value = 0
			continue
		case strings.HasPrefix(after, "!") && i+2 < len(kids) && kids[i+2].Is("token_tree"):
			w.macroName(path, kids[i+2].End)
			value = 0
			continue
		case strings.HasSuffix(before, ".") && !strings.HasSuffix(before, ".."):
			value = w.Member(value, path[0])
		case called || len(path) > 1 || strings.HasPrefix(after, ".") || capitalised(w.Str(path[0])):
			value = w.extend(0, nil, path, graph.UseRead, 0)
		default:
			value = 0
		}
		if strings.HasPrefix(after, "(") && i+1 < len(kids) {
			i++
			value = w.Call(value, kids[i].End)
			w.looseTokens(kids[i])
		}
	}
}

// placeholders reads the constants that a macro's format string names, as in "{LIMIT}".
func (w *walker) placeholders(n *cst.Node) {
	for at := n.Start; w.depth > 0 && at < n.End; at++ {
		if w.Text[at] != '{' || w.Text[at-1] == '{' || !capitalised(w.Text[at+1:n.End]) {
			continue
		}
		end := int32(lexical.PastWord(w.Text[:n.End], int(at)+1))
		if rest := w.Text[end:n.End]; strings.HasPrefix(rest, "}") || strings.HasPrefix(rest, ":") {
			w.Name(at+1, end)
		}
	}
}
