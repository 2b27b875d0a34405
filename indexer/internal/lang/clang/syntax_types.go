package clang

import (
	"cmp"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

var recordKinds = map[string]graph.Kind{
	"class_specifier": graph.KindClass, "struct_specifier": graph.KindStruct,
	"union_specifier": graph.KindStruct, "enum_specifier": graph.KindEnum,
}

// add declares a name. An internal one is seen only where its file is included.
func (w *walker) add(d syntax.Decl, internal bool) syntax.DeclID {
	d.Internal = (internal || w.hidden) && !w.InClassBody() && d.Owner == 0
	if !d.Internal && (!w.private || !w.InClassBody()) {
		d.Flags |= graph.Exported
	}
	if d.Owner != 0 {
		return w.Declare(d)
	}
	return w.Add(d)
}

// describe is [cst.Walker.NewDecl] with the template head, if there is one. That is used up.
func (w *walker) describe(kind graph.Kind, name, whole, body *cst.Node) (_ syntax.Decl, template *cst.Node) {
	template, w.template = w.template, nil
	return w.NewDecl(kind, name, cmp.Or(template, whole), body), template
}

// typeParameters binds those of a template.
func (w *walker) typeParameters(template *cst.Node, ofType bool) {
	for ; template != nil; template = template.Find("template_declaration") {
		for i, parameter := range template.Get("parameters").All() {
			if parameter.Get("type") != nil {
				w.code(parameter)
			} else if name := cmp.Or(parameter.Get("name"), parameter.At(0)); name != nil {
				w.Bind(w.Str(name), syntax.Binding{Value: w.TypeParam(i, ofType, 0)})
			}
		}
	}
}

// record walks a class, struct, union or enum, and returns a value of it. One
// with no name takes that of the typedef around it.
func (w *walker) record(n, typedef *cst.Node) syntax.ExprID {
	body, whole := n.Get("body"), cmp.Or(typedef, n)
	if body == nil {
		return w.typ(n.Get("name"))
	}
	owner, name, qualifiers := w.qualified(cmp.Or(n.Get("name"), typedef.Get("declarator")))
	if !name.Is("type_identifier", "primitive_type") { // its members are those of what is around it
		if w.InClassBody() || n.Is("enum_specifier") {
			w.Children(body)
		}
		return 0
	}
	d, template := w.describe(recordKinds[n.Kind], name, whole, body)
	d.Identity = w.identity(&d, qualifiers, "type")
	if owner != 0 {
		d.Owner, d.Qualified = owner, joined(qualifiers, d.Name)
	}
	id, private, first := w.add(d, !w.header), w.private, len(w.Decls)
	w.InClass(id, func() {
		w.typeParameters(template, true)
		for _, base := range n.Find("base_class_clause").All() {
			if !base.Is("access_specifier", "virtual") {
				w.AddBase(id, w.typ(base), graph.UseExtends)
			}
		}
		w.private = n.Is("class_specifier")
		w.Children(body)
	})
	w.private = private
	if n.Is("enum_specifier") && !n.Has("class", "struct") {
		w.spill(first)
	}
	if alias := typedef.Get("declarator"); alias != name && w.Str(alias) == d.Name {
		d.Pos, d.PartOf = alias.Start, id
		w.Declare(d)
	}
	return w.Op(syntax.Instance, w.Declared(id))
}

// spill makes a plain enum's constants, which are the declarations from first on, names of the scope around it.
func (w *walker) spill(first int) {
	for id := syntax.DeclID(first); int(id) < len(w.Decls); id++ {
		switch {
		case w.InClassBody():
			w.Decl(id).AlsoIn = w.This()
		case w.Current() == 0:
			w.Decl(id).Internal = !w.header
			w.Publish(id)
		default:
			w.Bind(w.Decl(id).Name, syntax.Binding{Decl: id})
		}
	}
}

func (w *walker) enumerator(n *cst.Node) {
	if name := n.Get("name"); name != nil {
		d := w.NewDecl(graph.KindConstant, name, n, nil)
		d.Sealed = true
		if w.InClassBody() {
			d.Type = w.This()
		}
		w.add(d, !w.header)
		w.walk(n.Get("value"))
	}
}

// alias walks a typedef, or a using that names a type.
func (w *walker) alias(n *cst.Node) {
	of := n.Get("type")
	var value syntax.ExprID
	if of != nil && recordKinds[of.Kind] != "" {
		value = w.record(of, n)
	} else {
		value = w.typ(of)
	}
	for _, kid := range n.All() {
		if kid.Field != "declarator" && kid.Field != "name" {
			continue
		}
		named := unwrap(kid)
		same := of != nil && recordKinds[of.Kind] != "" && w.Str(cmp.Or(of.Get("name"), n.Get("declarator"))) == w.Str(kid)
		if named.name == nil || same && of.Get("body") != nil {
			continue
		}
		d, _ := w.describe(graph.KindType, named.name, n, nil)
		if same { // typedef struct s s
			d.Kind, d.Forward, d.Identity = recordKinds[of.Kind], true, w.identity(&d, "", "type")
		} else {
			d.Alias, d.Type = true, w.shaped(named, value)
		}
		w.add(d, !w.header)
	}
}

// typ returns a value of a type.
func (w *walker) typ(n *cst.Node) syntax.ExprID {
	switch {
	case n.Is("type_descriptor"):
		return w.typ(n.Get("type"))
	case n.Is("placeholder_type_specifier"):
		return 0
	case n.Is("primitive_type", "sized_type_specifier"):
		if w.Str(n) == "void" {
			return 0
		}
		return w.Builtin(number)
	case n.Is("type_identifier", "template_type", "qualified_identifier"):
		return w.Named(w.expression(n))
	}
	return w.walk(n)
}

// qualified walks all of a::b::c but its last name. It also returns those before that, with dots.
func (w *walker) qualified(n *cst.Node) (owner syntax.ExprID, name *cst.Node, qualifiers string) {
	for ; n.Is("qualified_identifier"); n = n.Get("name") {
		if scope := n.Get("scope"); scope != nil {
			owner = w.Mark(w.selected(owner, qualifiers != "", scope), graph.UseRead, syntax.InType)
			qualifiers = joined(qualifiers, w.Str(cmp.Or(scope.Get("name"), scope)))
		}
	}
	return owner, cmp.Or(n.Get("name"), n), qualifiers
}

// identity is what the declarations of one thing share, or "" inside a function.
func (w *walker) identity(d *syntax.Decl, qualifiers, what string) string {
	around := w.Decl(w.Current())
	if w.Current() != 0 && !w.InClassBody() {
		return ""
	}
	namespace := w.NamespaceAt(d.Pos)
	if namespace == "" && qualifiers != "" && !strings.HasPrefix(qualifiers+".", w.using+".") {
		namespace = w.using
	}
	return joined(namespace, around.Qualified, qualifiers, d.Name) + " " + what
}
