// Package rust is Rust: its syntax, its rules for names, and its indexer. It
// never runs any of the repository's code.
package rust

import (
	"cmp"
	"slices"
	"strings"

	grammar "github.com/smacker/go-tree-sitter/rust"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

const language = "rust"

var parser = cst.Grammar{Load: grammar.GetLanguage, Mend: mend}

// A walker turns one file's tree into syntax.
type walker struct {
	cst.ClassWalker
	surroundings

	path     string
	item     header                   // of the item that comes next
	imports  map[string]syntax.ExprID // the modules that no text names
	origins  map[string]string        // the first word of the path that each name was imported by
	public   bool                     // the import at hand is for other crates too
	declared map[string]bool          // the names of the file's types, so far
}

// Surroundings are what an item takes from those around it.
type surroundings struct {
	module   syntax.DeclID // the innermost inline one
	self     syntax.ExprID // a value of the type Self
	impl     *impl
	scope    *itemScope
	macros   []syntax.DeclID // those in scope
	dormant  bool            // the usual build leaves it out
	template bool            // it is a macro's body, which declares nothing
	depth    int             // of macro arguments
}

// A header is the attributes before an item.
type header struct {
	attributes

	first *cst.Node
}

// An itemScope collects the names of a module or a block.
type itemScope struct {
	start, end int32
	names      []scopedName
	globs      syntax.ExprID
}

type scopedName struct {
	syntax.Binding

	name *cst.Node
	rank int // of namesakes, the highest is meant
}

// Parse reads a Rust file.
func Parse(name string, text []byte) *syntax.File {
	w := &walker{path: name, imports: map[string]syntax.ExprID{}, origins: map[string]string{}, declared: map[string]bool{}}
	root := w.Begin(&parser, name, text, w.walk)
	w.Decl(0).Doc = innerDoc(w.Text)
	w.scope = &itemScope{}
	w.items(root)
	w.bindItems()
	w.AddRegions(root, cst.FlowRules{Receivers: "self", TailResult: true})
	return w.Finish()
}

var innerLines = lazyregexp.New(`^(?://!.*\n?)*`)

// innerDoc returns the comment that a file starts with to document itself.
func innerDoc(text string) string {
	if strings.HasPrefix(text, "/*!") {
		doc, _, _ := strings.Cut(text[len("/*!"):], "*/")
		return strings.TrimSpace(doc)
	}
	return syntax.CommentText(innerLines().FindString(text))
}

// items walks a list whose entries can have attributes, and returns the last one's value.
func (w *walker) items(n *cst.Node) (last syntax.ExprID) {
	w.each(n, func(kid *cst.Node) { last = w.walk(kid) })
	return last
}

// each visits the entries of a list, with their attributes in w.item.
func (w *walker) each(n *cst.Node, visit func(*cst.Node)) {
	var next header
	for _, kid := range n.All() {
		if kid.Is("attribute_item") {
			if name := kid.At(0).At(0); name != nil {
				name = cmp.Or(name.Get("name"), name)
				w.Macros = append(w.Macros, syntax.Expr{Op: syntax.Name, Use: graph.UseType, Pos: name.Start, End: name.End})
			}
			l := lexer{text: w.Str(kid.At(0))}
			next = header{append(next.attributes, l.group()), cmp.Or(next.first, kid)}
			continue
		}
		w.item, next = next, header{}
		visit(kid)
	}
	w.item = header{}
}

// block walks statements. Its items are in scope all through it, behind its variables.
func (w *walker) block(n *cst.Node) (value syntax.ExprID) {
	outer := w.surroundings
	w.scope, w.impl = &itemScope{start: n.Start, end: n.End}, nil
	w.Open(syntax.BlockScope)
	w.Open(syntax.BlockScope)
	value = w.items(n)
	w.Close()
	w.bindItems()
	w.Close()
	w.surroundings = outer
	return value
}

// name notes an item's name. A declaration goes before an import, and both
// before one of the same name that the usual build leaves out.
func (w *walker) name(name *cst.Node, binding syntax.Binding) {
	rank := 0
	if w.item.active(usualOption) {
		rank = 1
		if binding.Space != syntax.AnySpace {
			rank = 2
		}
	}
	w.scope.names = append(w.scope.names, scopedName{binding, name, rank})
	w.offer(w.Str(name), binding.Value)
}

func (w *walker) bindItems() {
	slices.SortStableFunc(w.scope.names, func(a, b scopedName) int { return a.rank - b.rank })
	for _, n := range w.scope.names {
		w.Bind(w.Str(n.name), n.Binding)
	}
}

// walk visits any node, and returns its value if it is an expression or a type.
func (w *walker) walk(n *cst.Node) syntax.ExprID {
	if n == nil {
		return 0
	}
	switch n.Kind {
	case "inner_attribute_item", "attribute_item", "label", "lifetime", "visibility_modifier":
	case "use_declaration":
		w.offering(n, func() { w.useTree(nil, n.Get("argument"), 0) })
	case "extern_crate_declaration":
		w.offering(n, func() { w.externCrate(n) })
	case "mod_item":
		w.moduleItem(n)
	case "foreign_mod_item":
		w.items(n.Get("body"))
	case "struct_item", "union_item":
		w.typeItem(n, graph.KindStruct)
	case "enum_item":
		w.typeItem(n, graph.KindEnum)
	case "trait_item":
		w.typeItem(n, graph.KindInterface)
	case "type_item", "associated_type":
		w.typeItem(n, graph.KindType)
	case "impl_item":
		w.implItem(n)
	case "function_item", "function_signature_item":
		w.function(n)
	case "const_item":
		w.valueItem(n, graph.KindConstant)
	case "static_item":
		w.valueItem(n, graph.KindVariable)
	case "macro_definition":
		w.macroDefinition(n)
	case "macro_invocation":
		return w.macroCall(n)
	case "block":
		return w.block(n)
	default:
		return w.expression(n)
	}
	return 0
}
