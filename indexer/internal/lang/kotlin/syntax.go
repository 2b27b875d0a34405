// Package kotlin is Kotlin's syntax. Its names resolve by Java's rules, so that
// the two call each other.
package kotlin

import (
	"cmp"
	"path"
	"strings"

	grammar "github.com/smacker/go-tree-sitter/kotlin"

	"example.com/codegraph/indexer/internal/lang/java"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/language/spelling"
)

var parser = cst.Grammar{Load: grammar.GetLanguage, Prepare: prepare, Mend: mend}

// A walker turns one file's tree into syntax.
type walker struct {
	cst.ClassWalker
	self      syntax.ExprID            // what this is
	labels    map[string]syntax.ExprID // what this@name is
	locals    map[string]syntax.ExprID // the latest value of each local variable so far
	companion syntax.DeclID            // the innermost one
	passed    map[syntax.DeclID][]passed
}

// A passed value is a parameter of a primary constructor that is no property.
type passed struct {
	name  *cst.Node
	value syntax.ExprID
}

// Parse reads a Kotlin file or script.
func Parse(name string, text []byte) *syntax.File {
	w := &walker{labels: map[string]syntax.ExprID{}, locals: map[string]syntax.ExprID{}, passed: map[syntax.DeclID][]passed{}}
	root := w.Begin(&parser, name, text, w.walk)
	body, isScript := root, path.Ext(name) == ".kts"
	if !isScript {
		root, body = w.withoutStatements(name, text, root)
	}
	w.Package = strings.ReplaceAll(w.Str(root.Find("package_header").Find("identifier")), "`", "")
	w.OpenNamespace(w.Package, 0, int32(len(text)))
	w.ScopedExtensions, w.BareAccessors = true, true
	w.declarations(root)
	if body != root {
		w.declarations(body)
	}
	if isScript {
		w.Namespaces[0].Name = "script " + name // no other file sees its names
	} else {
		w.facade(name, root)
	}
	for _, p := range w.Passages {
		if p.Kind == spelling.Comment {
			w.Private = append(w.Private, syntax.Span{Start: p.Start, End: p.End})
		}
	}
	return w.Finish()
}

// facade offers the file's functions under the class by which Java calls them.
func (w *walker) facade(file string, root *cst.Node) {
	stem := strings.TrimSuffix(path.Base(file), ".kt")
	name := strings.ToUpper(stem[:min(1, len(stem))]) + stem[min(1, len(stem)):] + "Kt"
	for _, n := range root.All() {
		if n.Is("file_annotation") {
			name = cmp.Or(w.jvmName(n), name)
		}
	}
	class := syntax.Namespace{Name: strings.TrimPrefix(w.Package+"."+name, ".")}
	for _, d := range w.Namespaces[0].Decls {
		if !w.Decl(d).Kind.IsType() {
			class.Decls = append(class.Decls, d)
		}
	}
	if class.Decls != nil {
		w.Namespaces = append(w.Namespaces, class)
	}
}

// walk visits any node, and returns its value if it is an expression or a type.
func (w *walker) walk(n *cst.Node) syntax.ExprID {
	if n == nil {
		return 0
	}
	switch n.Kind {
	case "package_header", "label", "shebang_line":
	case "import_header":
		w.importHeader(n)
	case "class_declaration", "object_declaration", "companion_object":
		w.class(n)
	case "type_alias":
		w.typeAlias(n)
	case "enum_entry":
		w.enumEntry(n)
	case "function_declaration":
		w.function(n)
	case "secondary_constructor":
		w.constructor(n)
	case "property_declaration":
		w.property(n)
	case "anonymous_initializer":
		w.initializer(func() { w.Children(n) })
	case "statements":
		w.Open(syntax.BlockScope)
		defer w.Close()
		return w.Children(n)
	default:
		return w.expression(n)
	}
	return 0
}

// declarations walks a file or a class's body. The grammar puts an accessor on a
// line of its own beside its property.
func (w *walker) declarations(body *cst.Node) {
	kids := body.All()
	for i := 0; i < len(kids); i++ {
		if !kids[i].Is("property_declaration") {
			w.walk(kids[i])
			continue
		}
		first := i
		for i+1 < len(kids) && kids[i+1].Is("getter", "setter") {
			i++
		}
		w.member(kids[first], kids[first+1:i+1])
	}
}

func (w *walker) importHeader(n *cst.Node) {
	var names []*cst.Node
	for _, name := range n.Find("identifier").All() {
		names = append(names, w.bare(name))
	}
	if names == nil || len(names) == 2 && w.Str(names[0]) == "kotlin" && javaName(w.Str(names[1])) != "" && !n.Has("import_alias") {
		return // a basic type is built in, imported or not
	}
	java.Import(w.Walker, names, w.bare(n.Find("import_alias").At(0)), n.Has("wildcard_import"))
}

// bare returns a name without its backticks.
func (w *walker) bare(name *cst.Node) *cst.Node {
	if name == nil || name.End-name.Start < 3 || w.Text[name.Start] != '`' {
		return name
	}
	return &cst.Node{Kind: name.Kind, Start: name.Start + 1, End: name.End - 1, Named: true}
}

// after returns the first named child that follows a keyword or a sign.
func after(n *cst.Node, sign string) *cst.Node {
	passed := false
	for i := 0; n != nil && i < len(n.Kids); i++ {
		if kid := n.Kids[i]; passed && kid.Named {
			return kid
		} else if kid.Kind == sign {
			passed = true
		}
	}
	return nil
}
