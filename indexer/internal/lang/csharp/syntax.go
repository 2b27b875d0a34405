// Package csharp is C#: its syntax and its rules for names.
package csharp

import (
	"cmp"
	"fmt"
	"strings"

	grammar "github.com/smacker/go-tree-sitter/csharp"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

var parser = cst.Grammar{Load: grammar.GetLanguage, Mend: mend}

type walker struct {
	cst.ClassWalker
	result syntax.ExprID // what the member at hand returns
}

// Parse reads a C# file.
func Parse(name string, text []byte) *syntax.File {
	w := &walker{}
	root := w.Begin(&parser, name, text, w.walk)
	w.ScopedExtensions = true
	w.Children(root)
	return w.Finish()
}

var typeKinds = map[string]graph.Kind{
	"class_declaration": graph.KindClass, "record_declaration": graph.KindClass, "struct_declaration": graph.KindStruct,
	"interface_declaration": graph.KindInterface, "enum_declaration": graph.KindEnum,
}

var memberKinds = map[string]graph.Kind{
	"method_declaration": graph.KindMethod, "constructor_declaration": graph.KindConstructor,
	"local_function_statement": graph.KindFunction, "delegate_declaration": graph.KindType,
	"property_declaration": graph.KindProperty, "event_declaration": graph.KindProperty, "enum_member_declaration": graph.KindConstant,
}

func (w *walker) walk(n *cst.Node) syntax.ExprID {
	switch {
	case n == nil:
	case n.Is("using_directive"):
		w.using(n)
	case n.Is("namespace_declaration", "file_scoped_namespace_declaration"):
		end := n.End
		if n.Get("body") == nil {
			end = int32(len(w.Text))
		}
		name := strings.TrimPrefix(w.NamespaceAt(n.Start)+"."+w.Str(n.Get("name")), ".")
		w.Package = cmp.Or(w.Package, name)
		w.OpenNamespace(name, n.Start, end)
		w.Children(n.Get("body"))
	case typeKinds[n.Kind] != "" && n.Get("name") != nil:
		w.typeDeclaration(n)
	case memberKinds[n.Kind] != "" && n.Get("name") != nil:
		w.member(n, n.Get("name"))
	case n.Is("indexer_declaration", "operator_declaration", "conversion_operator_declaration") && n.Find("this", "operator") != nil:
		w.member(n, n.Find("this", "operator"))
	case n.Is("field_declaration", "event_field_declaration"):
		w.fields(n)
	default:
		return w.code(n)
	}
	return 0
}

func (w *walker) using(n *cst.Node) {
	alias, target := n.Get("name"), n.At(0)
	switch {
	case alias != nil && n.At(1) != nil:
		imported := w.Mark(w.code(n.At(1)), graph.UseImport, 0)
		w.Repeat(imported, alias)
		w.Bind(w.Str(alias), syntax.Binding{Value: imported, Alias: true})
	case n.Has("static"):
		w.Wildcards = append(w.Wildcards, syntax.Wildcard{From: w.Mark(w.code(target), graph.UseImport, 0), Visible: true, Everywhere: n.Has("global")})
	case target != nil:
		w.Wildcards = append(w.Wildcards, syntax.Wildcard{From: w.Import(w.Str(target), target.Start, target.End), Visible: true, Everywhere: n.Has("global")})
	}
}

// describe reads the modifiers and attributes of a declaration.
func (w *walker) describe(kind graph.Kind, name, whole, body *cst.Node) syntax.Decl {
	d, words := w.NewDecl(kind, name, whole, nil), w.Words(whole, "modifier")
	inInterface := w.InClassBody() && w.Decl(w.Class).Kind != graph.KindClass && w.Decl(w.Class).Kind != graph.KindStruct
	isExplicit := whole.Has("explicit_interface_specifier")
	d.Flags = cst.Flag(words["public"] || words["protected"] || inInterface || isExplicit, graph.Exported) |
		cst.Flag(words["static"] || words["const"], graph.Static) | cst.Flag(whole.Has("attribute_list"), graph.Decorated) |
		cst.Flag(words["abstract"] || inInterface && body == nil && kind != graph.KindConstant, graph.Abstract)
	d.Sealed, d.Partial = kind == graph.KindField && !whole.Is("event_field_declaration") || words["new"], words["partial"]
	d.Doc = strings.TrimSpace(strings.NewReplacer("<summary>", "", "</summary>", "").Replace(d.Doc))
	start := whole.Start
	for _, kid := range whole.Kids {
		start = kid.Start
		if !kid.Is("attribute_list") {
			break
		}
		for _, attribute := range kid.All() {
			switch w.Str(attribute.Get("name")) {
			case "Fact", "Theory", "Test", "TestCase", "TestCaseSource", "TestMethod", "DataTestMethod":
				d.Flags |= graph.Test
				w.Flags |= graph.TestFile
			}
		}
	}
	d.Signature = w.SignatureFrom(start, whole, body)
	return d
}

func (w *walker) typeDeclaration(n *cst.Node) {
	d := w.describe(typeKinds[n.Kind], n.Get("name"), n, n.Get("body"))
	if d.Partial {
		d.Identity = fmt.Sprint(w.NamespaceAt(n.Start), " ", w.Decl(w.Current()).Qualified, " ", d.Name, w.Str(n.Find("type_parameter_list")))
	}
	id := w.Add(d)
	w.InClass(id, func() {
		w.header(n, true)
		for _, parameter := range n.Find("parameter_list").All() { // of a primary constructor
			if name := parameter.Get("name"); n.Is("record_declaration") && name != nil {
				d := w.NewDecl(graph.KindProperty, name, parameter, nil)
				d.Type, d.Flags = w.typ(parameter.Get("type")), graph.Exported
				w.Add(d)
			} else {
				w.code(parameter)
			}
		}
		for _, base := range n.Find("base_list").All() {
			if base.Is("argument_list") {
				w.code(base)
			} else {
				w.AddBase(id, w.typ(cmp.Or(base.Get("type"), base)), graph.UseExtends)
			}
		}
		w.Children(n.Get("body"))
	})
}

// header walks attributes, and binds type parameters to their constraints.
func (w *walker) header(n *cst.Node, ofType bool) {
	bounds := map[string]syntax.ExprID{}
	for _, kid := range n.All() {
		if kid.Is("attribute_list") {
			w.code(kid)
		}
		for _, constraint := range kid.All() {
			if name := w.Str(kid.At(0)); constraint.Is("type_parameter_constraint") {
				bounds[name] = w.Union(bounds[name], w.typ(constraint.Get("type")))
			}
		}
	}
	for i, parameter := range n.Find("type_parameter_list").All() {
		name := w.Str(parameter.Get("name"))
		w.Bind(name, syntax.Binding{Value: w.TypeParam(i, ofType, bounds[name]), Space: syntax.TypeSpace})
	}
	if list := n.Find("type_parameter_list"); list != nil {
		w.Decl(w.Current()).Arity = uint8(len(list.All()))
	}
}

// signName names an indexer or an operator, and returns "" for any other member.
func (w *walker) signName(n *cst.Node) string {
	switch n.Kind {
	case "indexer_declaration":
		return "operator[]"
	case "operator_declaration":
		return "operator" + w.Str(n.Get("operator"))
	case "conversion_operator_declaration":
		return "operator " + w.Str(n.Get("type"))
	}
	return ""
}

func (w *walker) member(n, name *cst.Node) {
	body := cmp.Or(n.Get("body"), n.Get("accessors"), n.Find("arrow_expression_clause"))
	d := w.describe(cmp.Or(memberKinds[n.Kind], graph.KindMethod), name, n, body)
	d.Name = cmp.Or(w.signName(n), d.Name)
	id, outer := w.Add(d), w.result
	w.InFunction(id, func() {
		w.header(n, false)
		if n.Is("enum_member_declaration") {
			w.SetType(id, w.This())
		}
		w.parameters(id, n.Get("parameters"))
		result := w.typ(cmp.Or(n.Get("returns"), n.Get("type")))
		if n.Is("delegate_declaration") {
			result = w.Op2(syntax.Func, result, w.Tuple(w.Decl(id).Params))
		}
		w.SetType(id, result)
		via := w.typ(n.Find("explicit_interface_specifier").At(0))
		w.Decl(id).Via = via
		w.code(n.Find("constructor_initializer"))
		w.result = result
		w.walk(body)
		if n.Get("value") != body {
			w.created(n.Get("value"), result)
		}
		w.result = outer
	})
}

func (w *walker) parameters(id syntax.DeclID, list *cst.Node) {
	for _, parameter := range list.All("parameter") {
		value, d := w.code(parameter), w.Decl(id)
		if w.Words(parameter, "modifier")["this"] {
			d.Receiver, d.Variadic = value, true // its receiver may also be passed
			w.Publish(id)
			continue
		}
		d.AddParam(value, parameter.Has("="), false)
	}
	if list.Has("params") {
		value := w.typ(list.Get("type"))
		w.Local(list.Get("name"), value)
		w.Decl(id).AddParam(0, false, true)
	}
}

func (w *walker) fields(n *cst.Node) {
	variables, kind := n.Find("variable_declaration"), graph.KindField
	if w.Words(n, "modifier")["const"] {
		kind = graph.KindConstant
	}
	w.header(n, false)
	value := w.typ(variables.Get("type"))
	for _, declarator := range variables.All("variable_declarator") {
		if name := declarator.Get("name"); name != nil {
			id := w.Add(w.describe(kind, name, n, nil))
			w.SetType(id, value)
			w.Inside(id, func() { w.created(declarator.At(1), value) })
		}
	}
}
