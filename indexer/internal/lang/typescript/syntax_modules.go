package typescript

import (
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

// module adds an import of the module that a string literal names.
func (w *walker) module(source *cst.Node) syntax.ExprID {
	specifier, ok := w.stringValue(source)
	if !ok {
		return 0
	}
	return w.Import(specifier, source.Start, source.End)
}

func (w *walker) bindAlias(name *cst.Node, value syntax.ExprID) {
	w.Bind(w.Str(name), syntax.Binding{Value: value, Alias: true})
}

// imported adds an import of what a module exports under a name.
func (w *walker) imported(module syntax.ExprID, name *cst.Node) syntax.ExprID {
	if w.Str(name) == syntax.DefaultExport {
		return w.Mark(w.Site(syntax.Default, module, name.Start, name.End), graph.UseImport, 0)
	}
	return w.Mark(w.Member(module, name), graph.UseImport, 0)
}

// localName returns the name that a specifier gives its value, and keeps another
// name for the same thing from being a second occurrence.
func (w *walker) localName(specifier *cst.Node, value syntax.ExprID) *cst.Node {
	alias := specifier.Get("alias")
	if alias == nil {
		return specifier.Get("name")
	}
	if !w.Repeat(value, alias) {
		w.Mark(w.Member(0, alias), graph.UseImport, syntax.Silent)
	}
	return alias
}

func (w *walker) importStatement(n *cst.Node) {
	if clause := n.Find("import_require_clause"); clause != nil {
		w.bindAlias(clause.At(0), w.module(clause.Find("string")))
		return
	}
	module := w.module(n.Get("source"))
	for _, part := range n.Find("import_clause").All() {
		switch part.Kind {
		case "identifier":
			w.bindAlias(part, w.Mark(w.Site(syntax.Default, module, part.Start, part.End), graph.UseImport, 0))
		case "namespace_import":
			w.bindAlias(part.At(0), module)
		case "named_imports":
			for _, specifier := range part.All() {
				value := w.imported(module, specifier.Get("name"))
				w.bindAlias(w.localName(specifier, value), value)
			}
		}
	}
}

func (w *walker) exportStatement(n *cst.Node) {
	module := w.module(n.Get("source"))
	first := syntax.DeclID(len(w.Decls))
	switch declared := n.Get("declaration"); {
	case declared != nil:
		w.exported = !n.Has("default")
		if !w.declaration(declared, n) {
			w.walk(declared)
		}
		if w.exported = false; n.Has("default") && int(first) < len(w.Decls) {
			w.Decl(first).Flags |= graph.Exported
			w.Export(syntax.DefaultExport, w.Declared(first))
		}
	case n.Has("default"):
		w.exportValue(syntax.DefaultExport, n.Find("default"), n, n.Get("value"))
	case n.Has("="):
		w.exportValue(syntax.WholeExport, n.Find("="), n, n.At(0))
	case n.Has("namespace_export"):
		w.Export(w.Str(n.Find("namespace_export").At(0)), module)
	case n.Has("*"):
		w.Wildcards = append(w.Wildcards, syntax.Wildcard{From: module, Passed: true})
	}
	if w.decorators(n) && int(first) < len(w.Decls) {
		w.Decl(first).Flags |= graph.Decorated
	}
	for _, specifier := range n.Find("export_clause").All() {
		var value syntax.ExprID
		if n.Get("source") != nil {
			value = w.imported(module, specifier.Get("name"))
		} else {
			value = w.Mark(w.Ident(specifier.Get("name")), graph.UseImport, 0)
		}
		w.Export(w.Str(w.localName(specifier, value)), value)
	}
}

// exportValue exports an expression. A name is passed on; anything else becomes
// a symbol that stands at the node at, unless it has a name of its own.
func (w *walker) exportValue(as string, at, whole, value *cst.Node) {
	inner := unwrap(value)
	if inner.Is("identifier", "member_expression") || w.isRequired(inner) {
		w.wrappers(value)
		passed := w.Mark(w.walk(inner), graph.UseImport, 0)
		if as != syntax.DefaultExport && as != syntax.WholeExport {
			w.Repeat(passed, at)
		}
		w.Export(as, passed)
		return
	}
	d := w.valueDecl(graph.KindConstant, at, whole, value)
	if d.Flags |= graph.Exported; as == syntax.DefaultExport || as == syntax.WholeExport {
		d.Name = syntax.DefaultExport
		if own := inner.Get("name"); own != nil {
			d.Name, d.Pos = w.Str(own), own.Start
		}
	}
	id := w.Declare(d)
	w.Export(as, w.Declared(id))
	w.define(id, nil, value, frame{})
}

// isRequired reports whether an expression is require("…"), await import("…"),
// or a member of one.
func (w *walker) isRequired(n *cst.Node) bool {
	for n = unwrap(n); n.Is("member_expression", "await_expression"); {
		n = unwrap(n.At(0))
	}
	if callee := w.Str(n.Get("function")); !n.Is("call_expression") || callee != "require" && callee != "import" {
		return false
	}
	_, ok := w.stringValue(n.Get("arguments").At(0))
	return ok
}

// markImports makes imports of the members that a pattern has just taken.
func (w *walker) markImports(pattern *cst.Node) {
	for id := len(w.Exprs) - 1; w.Exprs[id].Op == syntax.Member && w.Exprs[id].Pos >= pattern.Start && w.Exprs[id].Pos < pattern.End; id-- {
		w.Exprs[id].Use = graph.UseImport
	}
}

// declaringAssignment walks an assignment that declares: a CommonJS export, or a
// function that is added to an object or a prototype at the top level.
func (w *walker) declaringAssignment(n, whole *cst.Node) bool {
	left, right := n.Get("left"), n.Get("right")
	if !left.Is("member_expression") || right == nil || w.Current() != 0 {
		return false
	}
	object, name := left.Get("object"), left.Get("property")
	switch target := w.Str(object); {
	case name == nil:
		return false
	case w.Str(left) == "module.exports":
		w.exportAll(name, whole, right)
	case target == "exports" || target == "module.exports":
		if right.Is("assignment_expression") || w.Str(right) == "void 0" {
			return false
		}
		w.exportValue(w.Str(name), name, whole, right)
	case isFunction(unwrap(right)) && !w.local:
		owner := object
		if w.Str(object.Get("property")) == "prototype" {
			owner = object.Get("object")
		}
		if !owner.Is("identifier") || w.Bound(w.Str(owner)) == nil || w.Bound(w.Str(owner)).Decl == 0 {
			return false
		}
		d := w.valueDecl(graph.KindField, name, whole, right)
		d.Qualified, d.Member, d.Owner, d.Flags = w.Str(owner)+"."+d.Name, true, w.Ident(owner), graph.Exported
		w.define(w.Declare(d), nil, right, frame{this: w.Op(syntax.Instance, d.Owner)})
	default:
		return false
	}
	return true
}

// exportAll walks what is assigned to module.exports. Each property of an object
// is an export of its own.
func (w *walker) exportAll(at, whole, value *cst.Node) {
	for value.Is("assignment_expression") && value.Get("right") != nil { // module.exports = exports = f
		value = value.Get("right")
	}
	if !value.Is("object") {
		w.exportValue(syntax.WholeExport, at, whole, value)
		return
	}
	for _, kid := range value.All() {
		switch key := kid.Get("key"); {
		case kid.Is("shorthand_property_identifier"):
			w.Export(w.Str(kid), w.Mark(w.Ident(kid), graph.UseImport, 0))
		case kid.Is("spread_element"):
			w.Wildcards = append(w.Wildcards, syntax.Wildcard{From: w.walk(kid.At(0)), Passed: true})
		case kid.Is("method_definition") && kid.Get("name") != nil:
			d := w.NewDecl(graph.KindFunction, kid.Get("name"), kid, kid.Get("body"))
			d.Name, d.Flags = strings.Trim(d.Name, `"'`), graph.Exported
			id := w.Declare(d)
			w.Export(d.Name, w.Declared(id))
			w.function(kid, id, frame{})
		case key.Is("property_identifier"):
			w.exportValue(w.Str(key), key, kid, kid.Get("value"))
		default:
			w.property(kid, 0, 0)
		}
	}
}
