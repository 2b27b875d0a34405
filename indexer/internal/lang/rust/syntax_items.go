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

// An impl is the block that members are declared in: an impl or a trait.
type impl struct {
	name       string // of the type; "" in a trait
	owner, via syntax.ExprID
	public     bool // its members need not say so
}

// describe starts a declaration, which includes its attributes.
func (w *walker) describe(kind graph.Kind, name, n, body *cst.Node) syntax.Decl {
	d := w.NewDecl(kind, name, n, body)
	if first := w.item.first; first != nil {
		d.Start, d.Doc = first.Start, cmp.Or(w.DocOf(first), d.Doc)
	}
	inert := func(a []string) bool {
		return attributes{a}.has("allow", "cfg", "cold", "derive", "doc", "inline", "must_use")
	}
	d.Flags = cst.Flag(w.Str(n.Find("visibility_modifier")) != "" || w.impl != nil && w.impl.public, graph.Exported) |
		cst.Flag(slices.ContainsFunc(w.item.attributes, func(a []string) bool { return !inert(a) }), graph.Decorated)
	d.Dormant = w.dormant || !w.item.active(usualOption)
	d.Sealed = true // only an impl for a trait overrides, and it says so
	return d
}

// add declares an item in the block, module, trait or impl that the walk is in.
func (w *walker) add(d syntax.Decl, name *cst.Node, space syntax.Space) syntax.DeclID {
	switch {
	case w.template:
		return 0
	case w.impl == nil:
		d.Member = w.module != 0 && w.Current() == w.module
		id := w.Declare(d)
		w.name(name, syntax.Binding{Decl: id, Space: space})
		return id
	case w.impl.name == "":
		d.Member = true
	default:
		d.Member, d.Owner, d.Via = w.impl.owner != 0, w.impl.owner, w.impl.via
		d.Qualified = strings.TrimPrefix(w.Decl(w.Current()).Qualified+"."+w.impl.name+"."+d.Name, ".")
	}
	return w.Declare(d)
}

// inside runs walk in a declaration, or where the walk is if none was made.
func (w *walker) inside(id syntax.DeclID, walk func()) {
	outer := w.surroundings
	w.dormant = w.dormant || !w.item.active(usualOption)
	w.InFunction(cmp.Or(id, w.Current()), walk)
	w.surroundings = outer
}

func (w *walker) typeItem(n *cst.Node, kind graph.Kind) {
	name, body := n.Get("name"), n.Get("body")
	if name == nil {
		return
	}
	d, space := w.describe(kind, name, n, body), syntax.TypeSpace
	if kind == graph.KindStruct && !body.Is("field_declaration_list") { // it is its own constructor
		d, space = w.describe(kind, name, n, nil), syntax.AnySpace
	}
	d.Alias, w.declared[d.Name] = kind == graph.KindType, true
	id := w.add(d, name, space)
	w.inside(id, func() {
		params := w.typeParameters(n, parameterNames(w.Text, n.Get("type_parameters")))
		w.impl = nil
		if kind != graph.KindType {
			w.self = w.Op(syntax.Instance, w.Apply(w.Declared(id), params))
		}
		switch kind {
		case graph.KindType:
			w.SetType(id, cmp.Or(w.walk(n.Get("type")), w.walk(n.Get("bounds"))))
		case graph.KindInterface:
			for _, bound := range n.Get("bounds").All() {
				w.AddBase(id, w.walk(bound), graph.UseExtends)
			}
			w.impl = &impl{public: d.Flags&graph.Exported != 0}
			w.items(body)
		default:
			w.SetType(id, w.fields(body, kind == graph.KindEnum && d.Flags&graph.Exported != 0))
		}
	})
}

// fields declares fields or variants. For fields that have no names it returns their tuple.
func (w *walker) fields(list *cst.Node, public bool) syntax.ExprID {
	var unnamed []syntax.ExprID
	w.each(list, func(n *cst.Node) {
		name := n.Get("name")
		if n.Field == "type" {
			unnamed = append(unnamed, w.walk(n))
			return
		}
		if name == nil || w.template {
			return
		}
		d := w.describe(graph.KindField, name, n, nil)
		d.Member, d.Flags = true, d.Flags|cst.Flag(public, graph.Exported)
		if n.Is("enum_variant") {
			d.Kind, d.Flags = graph.KindConstant, d.Flags|graph.Static
		}
		id := w.Declare(d)
		w.Inside(id, func() {
			w.SetType(id, cmp.Or(w.walk(n.Get("type")), w.fields(n.Get("body"), public), w.self))
			w.walk(n.Get("value"))
		})
	})
	return w.Tuple(unnamed)
}

// conversions are the standard traits that are often implemented for another
// crate's type, whose own impls of them would be taken for the repository's.
const conversions = "AsRef Borrow Extend From FromIterator Into PartialEq PartialOrd TryFrom"

func (w *walker) implItem(n *cst.Node) {
	subject := n.Get("type")
	for subject.Is("reference_type", "pointer_type") {
		subject = subject.Get("type")
	}
	if subject == nil {
		return
	}
	w.inside(0, func() {
		w.typeParameters(n, parameterNames(w.Text, subject.Get("type_arguments")))
		self := w.walk(subject)
		block := &impl{name: w.typeName(subject), owner: w.Head(self)}
		if trait := n.Get("trait"); trait != nil && !n.Has("!") {
			block.via, block.public = w.Mark(w.walk(trait), graph.UseImplements, 0), true
			if block.owner != 0 && block.via != 0 && !w.template {
				w.Conformances = append(w.Conformances, syntax.Conformance{Type: block.owner, Base: w.Head(block.via)})
			}
			block.via = w.Head(block.via)
			if !w.declared[block.name] && lexical.Among(w.typeName(trait), conversions) {
				block.owner = 0
			}
		}
		w.self, w.impl = self, block
		w.items(n.Get("body"))
	})
}

// typeName returns the word that a type goes by in an id.
func (w *walker) typeName(n *cst.Node) string {
	for _, field := range []string{"name", "type", "trait", "element"} {
		if inner := n.Get(field); inner != nil {
			return w.typeName(inner)
		}
	}
	if name := w.Str(n); isWord(name) && len(n.Kids) == 0 {
		return name
	}
	return strings.TrimSuffix(n.Kind, "_type")
}

func (w *walker) function(n *cst.Node) {
	name, body, params := n.Get("name"), n.Get("body"), n.Get("parameters")
	if name == nil {
		return
	}
	d := w.describe(graph.KindFunction, name, n, body)
	if body == nil {
		d.Signature = w.Signature(n.Start, n.End)
	}
	if w.impl != nil {
		receives := params.Has("self_parameter") || params.At(0).Get("pattern").Is("self")
		d.Kind, d.Flags = graph.KindMethod, d.Flags|cst.Flag(!receives, graph.Static)|cst.Flag(body == nil, graph.Abstract)
	}
	d.Flags |= cst.Flag(w.item.has("test", "bench", "rstest", "test_case", "quickcheck", "wasm_bindgen_test"), graph.Test)
	id := w.add(d, name, syntax.ValueSpace)
	w.inside(id, func() {
		w.typeParameters(n, nil)
		typed := w.parameters(params, 0, 0)
		w.Decl(id).Params = typed
		w.SetType(id, w.walk(n.Get("return_type")))
		w.walk(body)
	})
}

func (w *walker) valueItem(n *cst.Node, kind graph.Kind) {
	var id syntax.DeclID
	if name := n.Get("name"); name != nil && w.Str(name) != "_" {
		d := w.describe(kind, name, n, nil)
		d.Flags |= cst.Flag(w.impl != nil, graph.Static)
		id = w.add(d, name, syntax.ValueSpace)
	}
	w.inside(id, func() {
		w.SetType(id, w.walk(n.Get("type")))
		w.walk(n.Get("value"))
	})
}
