// Package typescript is TypeScript and JavaScript: their syntax, their rules for
// names, and their indexer.
package typescript

import (
	"cmp"
	"path"
	"strings"

	"github.com/smacker/go-tree-sitter/typescript/tsx"
	ts "github.com/smacker/go-tree-sitter/typescript/typescript"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
)

// JavaScript is read as TSX, which holds it. Only <T>x casts need the other grammar.
var (
	plainGrammar = cst.Grammar{Load: ts.GetLanguage, Mend: mendPlain}
	jsxGrammar   = cst.Grammar{Load: tsx.GetLanguage, Mend: mendJSX}
)

// A walker turns one file's tree into syntax.
type walker struct {
	cst.Walker
	untyped  bool // JavaScript, where assigning declares
	frame         // of the innermost function
	exported bool // the declaration at hand has an export keyword

	host      syntax.DeclID // the component that the file is, if it is one
	propsType string        // the type that it states for its props

	double double // of the mock at hand
	passed passed // the literal at hand

	handlers map[*cst.Node]syntax.Decl // the literals that run commands
}

// A frame is what code in a function's body can refer to without a name.
type frame struct {
	this   syntax.ExprID
	class  syntax.DeclID
	result *syntax.ExprID // what it returns, until that is known
	named  bool           // it is the open declaration
	local  bool           // its variables are no symbols
}

// Parse reads a TypeScript or JavaScript file.
func Parse(name string, text []byte) *syntax.File {
	extension := path.Ext(name)
	if extension == "" { // a script
		extension, _, _ = strings.Cut(language.OfFile(name, text).Extensions, " ")
	}
	grammar := &jsxGrammar
	if strings.HasSuffix(extension, "ts") {
		grammar = &plainGrammar
	}
	w := &walker{untyped: strings.Contains(extension, "js")}
	root := w.Begin(grammar, name, text, w.walk)
	w.Exports = map[string][]syntax.ExprID{}
	w.Children(root)
	w.AddRegions(root, flowRules)
	w.outline(root, extension)
	return w.finish()
}

var flowRules = cst.FlowRules{Receivers: "this"}

// finish marks what is exported by name.
func (w *walker) finish() *syntax.File {
	file := w.Finish()
	for _, values := range file.Exports {
		for _, id := range values {
			if e := file.Exprs[id]; e.Op == syntax.Name && file.Bindings[e.X].Decl != 0 {
				file.Decls[file.Bindings[e.X].Decl].Flags |= graph.Exported
			}
		}
	}
	return file
}

// walk visits any node, and returns its value if it is an expression or a type.
func (w *walker) walk(n *cst.Node) syntax.ExprID {
	if n == nil {
		return 0
	}
	switch n.Kind {
	case "import_statement":
		w.importStatement(n)
	case "export_statement":
		w.exportStatement(n)
	case "statement_block", "for_statement", "switch_body":
		local := w.local
		w.local = true
		w.Block(n)
		w.local = local
	case "for_in_statement":
		w.loop(n)
	case "catch_clause":
		w.Open(syntax.BlockScope)
		w.pattern(n.Get("parameter"), 0, w.bindLocal)
		w.walk(n.Get("body"))
		w.Close()
	case "return_statement":
		w.returned(n.At(0))
	default:
		if !w.declaration(n, n) {
			return w.expression(n)
		}
	}
	return 0
}

func (w *walker) loop(n *cst.Node) {
	w.Open(syntax.BlockScope)
	defer w.Close()
	each := w.Op(syntax.Each, w.walk(n.Get("right")))
	if n.Has("in") {
		each = 0
	}
	if n.Has("const", "let", "var") {
		w.pattern(n.Get("left"), each, w.bindLocal)
	} else {
		w.Write(n.Get("left"))
	}
	w.walk(n.Get("body"))
}

// returned takes a function's result from its first return. The methods of a
// returned object are the function's members.
func (w *walker) returned(n *cst.Node) {
	var value syntax.ExprID
	if object := unwrap(n); object.Is("object") && w.named {
		entries := w.objectMembers(n, 0)
		value = w.Holding(w.Op(syntax.Instance, w.Declared(w.Current())), entries...)
	} else {
		value = w.walk(n)
	}
	w.Returns(value)
	if w.result != nil && *w.result == 0 {
		*w.result = value
	}
}

// unwrap looks through what changes only the type of an expression.
func unwrap(n *cst.Node) *cst.Node {
	for n.Is("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression") {
		n = n.At(0)
	}
	return n
}

// wrappers walks the types that [unwrap] skips, and returns the outermost.
func (w *walker) wrappers(n *cst.Node) (stated syntax.ExprID) {
	for inner := unwrap(n); n != inner; n = n.At(0) {
		stated = cmp.Or(stated, w.walk(n.At(1)))
	}
	return stated
}

// stringValue returns the text of a literal without substitutions.
func (w *walker) stringValue(n *cst.Node) (string, bool) {
	if !n.Is("string", "template_string") || n.Has("template_substitution") || n.End-n.Start < 2 {
		return "", false
	}
	return w.Text[n.Start+1 : n.End-1], true
}
