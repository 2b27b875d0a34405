// Package php is PHP: its syntax and its rules for names.
package php

import (
	"cmp"
	"strings"

	grammar "github.com/smacker/go-tree-sitter/php"

	"example.com/codegraph/indexer/internal/lang/untyped"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

var parser = cst.Grammar{Load: grammar.GetLanguage}

const constructor = "__construct"

type walker struct {
	untyped.Walker
	tested    map[*cst.Node]syntax.ExprID // the instance that each instanceof asks for, or that each builder of a double makes
	templates map[string]syntax.ExprID    // the type parameters in scope
}

// Parse reads a PHP file.
func Parse(name string, text []byte) *syntax.File {
	w := &walker{tested: map[*cst.Node]syntax.ExprID{}}
	root := w.Begin(&parser, name, text, w.walk)
	w.FindTargets(root)
	w.Apart(func() { w.Children(root) })
	return w.Finish()
}

var typeKinds = map[string]graph.Kind{
	"class_declaration": graph.KindClass, "interface_declaration": graph.KindInterface,
	"trait_declaration": graph.KindInterface, "enum_declaration": graph.KindEnum,
}

func (w *walker) walk(n *cst.Node) syntax.ExprID {
	switch {
	case n == nil:
	case n.Is("namespace_definition"):
		name := dotted(w.Str(n.Get("name")))
		w.Package = cmp.Or(w.Package, name)
		w.OpenNamespace(name, n.Start, cmp.Or(n.Get("body"), &cst.Node{End: int32(len(w.Text))}).End)
		w.Children(n.Get("body"))
	case n.Is("namespace_use_declaration"):
		for _, clause := range cmp.Or(n.Find("namespace_use_group"), n).All() {
			w.use(w.Str(n.Find("namespace_name")), clause)
		}
	case typeKinds[n.Kind] != "" && n.Get("name") != nil:
		w.typeBody(w.Add(w.describe(typeKinds[n.Kind], n.Get("name"), n, n.Get("body"))), n, n.Get("body"))
	case n.Is("function_definition", "method_declaration") && n.Get("name") != nil:
		w.function(n)
	case n.Is("use_declaration"): // of traits
		w.traits(n)
	case n.Is("property_declaration", "const_declaration"):
		w.variables(n)
	case n.Is("enum_case") && n.Get("name") != nil:
		w.SetType(w.Add(w.describe(graph.KindConstant, n.Get("name"), n, nil)), w.This())
	default:
		return w.code(n)
	}
	return 0
}

func dotted(name string) string { return strings.ReplaceAll(strings.Trim(name, `\`), `\`, ".") }

// lastName returns the last name of a path.
func lastName(n *cst.Node) *cst.Node {
	if n.Is("name") {
		return n
	}
	return n.Last("name")
}

// absolute adds the site of a name that is written with its whole namespace.
func (w *walker) absolute(prefix string, path *cst.Node) syntax.ExprID {
	name := lastName(path)
	if name == nil {
		return 0
	}
	namespace := dotted(prefix + `\` + w.Text[path.Start:name.Start])
	if namespace == "" {
		return w.Mark(w.Ident(name), graph.UseRead, syntax.Global)
	}
	return w.Member(w.Mark(w.Import(namespace, path.Start, path.End), graph.UseImport, syntax.Silent), name)
}

func (w *walker) use(prefix string, clause *cst.Node) {
	imported := w.Mark(w.absolute(prefix, clause.At(0)), graph.UseImport, 0)
	if local := cmp.Or(clause.Find("namespace_aliasing_clause").At(0), lastName(clause.At(0))); local != nil {
		w.Repeat(imported, local)
		w.Bind(w.Str(local), syntax.Binding{Value: imported, Alias: true, From: clause.End})
	}
}

func (w *walker) describe(kind graph.Kind, name, whole, body *cst.Node) syntax.Decl {
	d, attributes := w.NewDecl(kind, name, whole, body), whole.Get("attributes")
	private := w.Str(whole.Find("visibility_modifier")) == "private"
	d.Flags = cst.Flag(!private, graph.Exported) | cst.Flag(whole.Has("static_modifier"), graph.Static) |
		cst.Flag(attributes != nil, graph.Decorated) | cst.Flag(kind == graph.KindMethod && body == nil, graph.Abstract)
	d.Sealed = private
	if attributes != nil {
		d.Signature = strings.TrimSpace(w.Signature(attributes.End, cmp.Or(body, &cst.Node{Start: whole.End}).Start))
		w.code(attributes)
	}
	if kind == graph.KindMethod && w.Flags&graph.TestFile != 0 && !private &&
		(strings.HasPrefix(d.Name, "test") || strings.Contains(d.Doc, "@test") || strings.Contains(w.Str(attributes), "Test]")) {
		d.Flags |= graph.Test
	}
	return d
}

func (w *walker) typeBody(id syntax.DeclID, n, body *cst.Node) {
	outer := w.templates
	defer func() { w.templates = outer }()
	w.InClass(id, func() { w.classTemplates(n) })
	for _, base := range n.Find("base_clause").All() {
		w.AddBase(id, w.Apply(w.class(base), w.baseArguments(n, "extends", base)), graph.UseExtends)
	}
	for _, base := range n.Find("class_interface_clause").All() {
		w.AddBase(id, w.Apply(w.class(base), w.baseArguments(n, "implements", base)), graph.UseImplements)
	}
	w.InClass(id, func() {
		w.Children(body)
		w.magicMembers(n)
	})
}

// traits walks a class's use of some, with the further names that it gives their methods.
func (w *walker) traits(n *cst.Node) {
	var used []syntax.ExprID
	for _, trait := range n.All("name", "qualified_name") {
		used = append(used, w.Mix(w.class(trait), syntax.Included))
		w.AddBase(w.Class, used[len(used)-1], graph.UseExtends)
	}
	for _, clause := range n.Find("use_list").All() {
		from, method := w.AnyOf(used...), clause.At(0)
		if method.Is("class_constant_access_expression") {
			from, method = w.class(method.At(0)), method.At(1)
		}
		name := clause.Last("name")
		if clause.Is("use_instead_of_clause") {
			w.class(name)
			name = method
		}
		w.Lend(name, w.Mark(w.Member(from, method), graph.UseValue, 0), syntax.Included)
	}
}

func (w *walker) function(n *cst.Node) {
	kind := graph.KindFunction
	if w.Str(n.Get("name")) == constructor {
		kind = graph.KindConstructor
	} else if w.InClassBody() {
		kind = graph.KindMethod
	}
	id := w.Add(w.describe(kind, n.Get("name"), n, n.Get("body")))
	outer := w.templates
	defer func() { w.templates = outer }()
	w.InFunction(id, func() {
		var declared syntax.ExprID
		results := w.Apart(func() {
			w.functionTemplates(n)
			for place, parameter := range n.Get("parameters").All() {
				w.parameter(parameter, w.documented(n, "param", w.Str(parameter.Get("name"))), place)
			}
			declared = w.typed(n.Get("return_type"), w.documented(n, "return", ""))
			w.walk(n.Get("body"))
		})
		if declared == 0 && len(results) > 0 {
			declared = w.AnyOf(results...)
		}
		w.SetType(id, declared)
		w.Decl(id).Fluent = w.isFluent(n, len(results))
	})
}

// isFluent reports whether a method, which has a number of results, returns an instance of the class that it is called on.
func (w *walker) isFluent(n *cst.Node, results int) bool {
	documented := w.tag(n, "return", "")
	for _, stated := range []string{w.Str(n.Get("return_type")), w.text(documented)} {
		stated, _, _ = strings.Cut(strings.TrimSuffix(strings.TrimPrefix(stated, "?"), "|null"), "<")
		if stated == "static" || stated == "$this" {
			return true
		}
	}
	last := n.Get("body").Last()
	if results != 1 || !last.Is("return_statement") {
		return false
	}
	return w.Str(last.At(0)) == "$this" || last.At(0).Is("object_creation_expression") && w.Str(last.At(0).At(0)) == "static"
}

// typed returns a value of a declared type, which may be nil, and of the one that a doc comment gives.
func (w *walker) typed(declared *cst.Node, documented syntax.ExprID) syntax.ExprID {
	value := w.code(declared)
	if value != 0 && documented != 0 {
		return w.Op2(syntax.Narrowed, documented, value)
	}
	return cmp.Or(value, documented)
}

// parameter binds one. Its place counts only in a function with a name, and is negative in any other.
func (w *walker) parameter(n *cst.Node, documented syntax.ExprID, place int) {
	name, value, byDefault := n.Get("name"), w.typed(n.Get("type"), documented), w.walk(n.Get("default_value"))
	if name.Is("by_ref") {
		name = name.At(0)
	}
	switch {
	case name == nil: // in broken code
		return
	case n.Is("variadic_parameter"):
		value = w.Op(syntax.List, value)
	case value == 0 && place >= 0:
		value = w.Passed(name, place, byDefault)
	}
	w.Set(name, value, name.Start)
	if n.Is("property_promotion_parameter") && name.At(0) != nil && w.Class != 0 {
		d := w.describe(graph.KindField, name.At(0), n, nil)
		d.Parent, d.Member, d.Type = w.Class, true, value
		w.Declare(d)
	}
}

func (w *walker) variables(n *cst.Node) {
	value, kind := w.typed(n.Get("type"), w.documented(n, "var", "")), graph.KindField
	if n.Is("const_declaration") {
		kind = graph.KindConstant
	}
	for _, element := range n.All("property_element", "const_element") {
		name := lastName(element.At(0))
		if name == nil {
			continue
		}
		id := w.Add(w.describe(kind, name, n, nil))
		w.Inside(id, func() {
			if first := w.walk(element.At(1)); kind == graph.KindConstant {
				w.SetType(id, cmp.Or(value, first))
			} else {
				w.SetType(id, value)
			}
		})
	}
}
