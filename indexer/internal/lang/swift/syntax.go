// Package swift is Swift: its syntax and its rules for names.
package swift

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	grammar "github.com/smacker/go-tree-sitter/swift"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

var parser = cst.Grammar{Load: grammar.GetLanguage, Mend: mend}

type walker struct {
	cst.ClassWalker
	extension
	wrapped map[string]bool // the properties so far that may have a wrapper
	result  syntax.ExprID   // what the function at hand returns
	subject syntax.ExprID   // what the switch at hand tests
}

// An extension is the type that the declarations at hand are added to.
type extension struct {
	extended syntax.ExprID
	name     string
	public   bool
}

// Parse reads a Swift file.
func Parse(name string, text []byte) *syntax.File {
	w := &walker{wrapped: map[string]bool{}}
	root := w.Begin(&parser, name, text, w.walk)
	w.unquote(root)
	w.Children(root)
	return w.Finish()
}

// unquote leaves the backticks out of each name, since a use need not have them.
func (w *walker) unquote(n *cst.Node) {
	for _, kid := range n.Kids {
		w.unquote(kid)
	}
	if text := w.Str(n); len(text) > 2 && text[0] == '`' && strings.IndexByte(text[1:], '`') == len(text)-2 {
		n.Start, n.End = n.Start+1, n.End-1
	}
}

var typeKinds = map[string]graph.Kind{
	"class": graph.KindClass, "actor": graph.KindClass, "struct": graph.KindStruct, "enum": graph.KindEnum, "protocol": graph.KindInterface,
}

func (w *walker) walk(n *cst.Node) syntax.ExprID {
	name := n.Get("name")
	switch {
	case n == nil:
	case n.Is("import_declaration"):
		if module := n.Find("identifier").At(0); module != nil {
			w.Import(w.Str(module), module.Start, module.End)
		}
	case name == nil:
		return w.code(n)
	case w.Str(n.Get("declaration_kind")) == "extension":
		w.extend(n)
	case n.Is("class_declaration", "protocol_declaration"):
		w.typeDeclaration(n)
	case n.Is("function_declaration", "protocol_function_declaration", "init_declaration"):
		w.function(n)
	case n.Is("property_declaration", "protocol_property_declaration"):
		w.properties(n)
	case n.Is("typealias_declaration"):
		id := w.add(graph.KindType, name, n, nil)
		w.SetType(id, w.walk(n.Kids[len(n.Kids)-1]))
		w.Decl(id).Alias = true
	case n.Is("associatedtype_declaration"):
		w.Decl(w.add(graph.KindType, name, n, nil)).Alias = true // of a type that is not known here
		for _, kid := range n.All() {
			if kid != name {
				w.walk(kid)
			}
		}
	case n.Is("enum_entry"):
		w.cases(n)
	default:
		return w.code(n)
	}
	return 0
}

func (w *walker) add(kind graph.Kind, name, whole, body *cst.Node) syntax.DeclID {
	d, modifiers := w.NewDecl(kind, name, whole, body), whole.Find("modifiers")
	words := w.Words(modifiers, "visibility_modifier", "property_modifier", "attribute")
	inProtocol := w.InClassBody() && w.Decl(w.Class).Kind == graph.KindInterface
	d.Flags = cst.Flag(words["public"] || words["open"] || w.public || inProtocol, graph.Exported) |
		cst.Flag(words["static"] || words["class"] || whole.Has("class") && !kind.IsType(), graph.Static) |
		cst.Flag(modifiers.Has("attribute"), graph.Decorated) | cst.Flag(inProtocol, graph.Abstract)
	if w.extended != 0 && w.Current() == 0 {
		d.Owner, d.Member, d.Qualified = w.extended, true, w.name+"."+d.Name
	}
	if kind == graph.KindFunction && (d.Member || w.InClassBody()) {
		d.Kind = graph.KindMethod
	}
	if w.Flags&graph.TestFile != 0 && kind == graph.KindFunction && !words["private"] &&
		(strings.Contains(w.Str(modifiers), "@Test") || d.Kind == graph.KindMethod && strings.HasPrefix(d.Name, "test") && !whole.Has("parameter")) {
		d.Flags |= graph.Test
	}
	return w.Add(d)
}

func (w *walker) typeDeclaration(n *cst.Node) {
	id := w.add(cmp.Or(typeKinds[w.Str(n.Get("declaration_kind"))], graph.KindClass), n.Get("name"), n, n.Get("body"))
	outer := w.extension
	w.extension = extension{}
	w.InClass(id, func() {
		w.walk(n.Find("modifiers"))
		if n.Is("protocol_declaration") { // what stands in angle brackets names its associated types
			for _, parameter := range n.Find("type_parameters").All() {
				w.Named(w.Ident(parameter.At(0)))
			}
		} else {
			w.typeParameters(n, true)
		}
		for _, base := range n.All("inheritance_specifier") {
			w.AddBase(id, w.walk(base.At(0)), graph.UseExtends)
		}
		w.Children(n.Get("body"))
	})
	w.extension = outer
}

func (w *walker) extend(n *cst.Node) {
	name, _, _ := strings.Cut(w.Str(n.Get("name")), "<")
	w.extension = extension{w.walk(n.Get("name")), name, w.Words(n.Find("modifiers"), "visibility_modifier")["public"]}
	for _, base := range n.All("inheritance_specifier") {
		w.Conformances = append(w.Conformances, syntax.Conformance{Type: w.extended, Base: w.Mark(w.walk(base.At(0)), graph.UseImplements, 0)})
	}
	w.Children(n.Get("body"))
	w.extension = extension{}
}

func (w *walker) typeParameters(n *cst.Node, ofType bool) {
	for i, parameter := range n.Find("type_parameters").All() {
		if ofType { // it may have the name that a protocol requires
			w.Named(w.Member(0, parameter.At(0)))
		}
		w.Bind(w.Str(parameter.At(0)), syntax.Binding{Value: w.TypeParam(i, ofType, w.walk(parameter.At(1))), Space: syntax.TypeSpace})
	}
}

// function records the labels of the parameters, which tell overloads apart.
func (w *walker) function(n *cst.Node) {
	kind := graph.KindFunction
	if n.Is("init_declaration") {
		kind = graph.KindConstructor
	}
	id := w.add(kind, n.Get("name"), n, n.Get("body"))
	w.InFunction(id, func() {
		w.walk(n.Find("modifiers"))
		w.typeParameters(n, false)
		for i, kid := range n.Kids {
			switch {
			case kid.Is("parameter"):
				value := w.parameter(kid, 0)
				if strings.Contains(w.Str(kid), "Self") { // each conforming type has its own in that place
					value = 0
				}
				d := w.Decl(id)
				d.AddParam(value, false, kid.Has("..."))
				d.Labels = append(d.Labels, w.Str(kid.At(0)))
			case kid.Is("attribute", "type_constraints"):
				w.walk(kid)
			case kid.Field == "default_value":
				w.Decl(id).Optional++
				w.walk(kid)
			case i > 0 && n.Kids[i-1].Is("->"):
				w.SetType(id, w.walk(kid))
				w.Decl(id).Fluent = w.Str(kid) == "Self"
			}
		}
		w.body(n.Get("body"), w.Decl(id).Type)
	})
}

// properties walks let and var, each name of which has its type and value after it.
func (w *walker) properties(n *cst.Node) {
	isLocal := w.Current() != 0 && !w.InClassBody()
	attributes := sync.OnceFunc(func() { w.walk(n.Find("modifiers")) })
	for i, pattern := range n.Kids {
		if !pattern.Is("pattern") {
			continue
		}
		rest := func() (value syntax.ExprID) {
			for _, kid := range n.Kids[i+1:] {
				if kid.Is("pattern") {
					break
				}
				if kid.Is("computed_property") {
					w.body(kid, value)
				} else {
					value = cmp.Or(value, w.expecting(kid, value))
				}
			}
			return value
		}
		name := pattern.Find("simple_identifier")
		if isLocal || name == nil {
			attributes()
			w.bindAll(pattern, rest(), n.End)
			continue
		}
		kind := graph.KindVariable
		if n.Has("computed_property", "protocol_property_requirements") {
			kind = graph.KindProperty
		} else if w.InClassBody() || w.extended != 0 {
			kind = graph.KindField
		}
		id := w.add(kind, name, n, nil)
		w.wrapped[w.Str(name)] = w.wrapped[w.Str(name)] || slices.ContainsFunc(n.Find("modifiers").All("attribute"), func(a *cst.Node) bool { return isCustom(w.Str(a)) })
		w.InFunction(id, func() {
			attributes()
			w.SetType(id, rest())
		})
	}
}

func (w *walker) cases(n *cst.Node) {
	for _, kid := range n.All() {
		if kid.Field != "name" || !kid.Is("simple_identifier") {
			w.walk(kid)
			continue
		}
		id := w.add(graph.KindConstant, kid, n, nil)
		if w.Decl(w.Class).Name == "CodingKeys" { // it must keep the name of a property, but is stored data too
			w.Member(0, kid)
		}
		if n.Has("enum_type_parameters") { // it is called with its payload
			w.SetType(id, w.Union(w.This(), w.Op(syntax.Func, w.This())))
		}
		w.SetType(id, w.This())
		w.Decl(id).Flags |= graph.Static | w.Decl(w.Class).Flags&graph.Exported
	}
}
