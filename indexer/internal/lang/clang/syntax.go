// Package clang is C, C++ and Objective-C, which are one family: they share
// headers, and call each other.
package clang

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/smacker/go-tree-sitter/c"
	"github.com/smacker/go-tree-sitter/cpp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

var (
	cParser   = cst.Grammar{Load: c.GetLanguage}
	cppParser = cst.Grammar{Load: cpp.GetLanguage}
)

// The dialects, as clang's -x names them.
const (
	plainC = "c"
	cxx    = "c++"
	objC   = "objective-c"
	objCxx = "objective-c++"
)

type walker struct {
	cst.ClassWalker
	path    string
	source  *source
	dialect string
	header  bool
	bodies  map[int32]func(*cst.Node) // for the braces whose heads the grammar did not see

	hidden   bool      // inside a namespace with no name
	private  bool      // the members that follow are
	template *cst.Node // the head of the declaration that follows
	using    string    // the namespace that the file last opened with a directive
}

// Parse reads a file in any of the three languages.
func Parse(name string, text []byte) *syntax.File {
	w := &walker{bodies: map[int32]func(*cst.Node){}, path: name, header: isHeader(name)}
	w.Builder, w.Walk = syntax.NewBuilder(text), w.walk
	if isForeign(name, text) {
		return w.Finish()
	}
	w.source = newSource(w.Text)
	w.notePassages(scan(w.Text, 0), 0, int32(len(text)))
	w.dialect = dialectOf(name, w.source.tokens)
	w.NoteTestFile(name)
	w.OpenNamespace("", 0, int32(len(text))+1)
	w.directives()
	if w.isObjC() {
		w.source.mendObjC()
		w.containers()
	}
	w.source.mendDeclarations()
	for _, i := range w.source.tests {
		w.bodies[w.source.at(w.source.afterCall(i)).start] = func(body *cst.Node) { w.test(i, body) }
	}
	for _, t := range w.source.macros {
		w.Ident(t.node())
	}
	grammar := &cppParser
	if w.dialect == plainC {
		grammar = &cParser
	}
	root, parsed := grammar.Start(w.source.mended)
	w.Broken, w.Terms, w.Branches = parsed.Broken, parsed.Terms, parsed.Branches
	w.Children(root)
	return w.Finish()
}

func (w *walker) isObjC() bool { return w.dialect == objC || w.dialect == objCxx }

func isHeader(name string) bool {
	return slices.Contains([]string{".h", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".tcc"}, path.Ext(name))
}

// dialectOf goes by the extension, and for .h by the words in the file.
func dialectOf(name string, all tokens) string {
	if extension := path.Ext(name); extension != ".h" {
		return cmp.Or(map[string]string{".c": plainC, ".m": objC, ".mm": objCxx}[extension], cxx)
	}
	dialect := plainC
	for i, t := range all {
		switch next := all.at(i + 1); {
		case t.is("@") && next.is("interface", "protocol", "class"):
			return objC
		case t.is("::"), t.is("class", "namespace", "using", "constexpr", "virtual") && next.isWord(), t.is("template") && next.is("<"):
			dialect = cxx
		}
	}
	return dialect
}

func (w *walker) walk(n *cst.Node) syntax.ExprID {
	if n == nil {
		return 0
	}
	switch n.Kind {
	case "namespace_definition":
		w.namespace(n)
	case "using_declaration":
		w.usingDeclaration(n)
	case "namespace_alias_definition":
		w.Bind(w.Str(n.Get("name")), syntax.Binding{Value: w.walk(n.At(1)), Alias: true})
	case "template_declaration":
		w.template = cmp.Or(w.template, n)
		w.walk(n.Last()) // a semicolon follows a class
		w.template = nil
	case "access_specifier":
		w.private = w.Str(n) == "private"
	case "friend_declaration":
		w.friend(n)
	case "class_specifier", "struct_specifier", "union_specifier", "enum_specifier":
		return w.record(n, nil)
	case "type_definition", "alias_declaration":
		w.alias(n)
	case "function_definition", "declaration", "field_declaration":
		w.declaration(n)
	case "enumerator":
		w.enumerator(n)
	default:
		return w.code(n)
	}
	return 0
}

func (w *walker) namespace(n *cst.Node) {
	hidden := w.hidden
	if name := n.Get("name"); name == nil {
		w.hidden = true
	} else if !n.Has("inline") {
		whole := joined(w.NamespaceAt(n.Start), strings.ReplaceAll(w.Str(name), "::", "."))
		w.Package = cmp.Or(w.Package, whole)
		w.OpenNamespace(whole, name.End, n.End)
	}
	w.Children(n.Get("body"))
	w.hidden = hidden
}

func joined(names ...string) string {
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), ".")
}

func (w *walker) usingDeclaration(n *cst.Node) {
	target := w.Mark(w.walk(n.At(0)), graph.UseImport, 0)
	switch name := w.Str(n.At(0)); {
	case n.Has("namespace"):
		w.Wildcards = append(w.Wildcards, syntax.Wildcard{From: target, Visible: true, Start: n.End, End: int32(len(w.Text))})
		if !strings.HasPrefix(name, "std") {
			w.using = strings.ReplaceAll(name, "::", ".")
		}
	case !w.InClassBody():
		w.Bind(name[strings.LastIndexByte(name, ':')+1:], syntax.Binding{Value: target, Alias: true, From: n.End})
	}
}

// friend walks a friend as what it is, a name of the namespace around the class.
func (w *walker) friend(n *cst.Node) {
	class := w.Class
	w.Class = 0
	w.Inside(0, func() { w.Children(n) })
	w.Class = class
}
