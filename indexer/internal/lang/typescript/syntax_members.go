package typescript

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
)

func (w *walker) classBody(n *cst.Node, id syntax.DeclID) {
	w.Open(syntax.BlockScope)
	defer w.Close()
	w.Inside(id, func() {
		if name := n.Get("name"); name != nil && n.Is("class") {
			w.Bind(w.Str(name), syntax.Binding{Decl: id})
		}
		if w.decorators(n) {
			w.Decl(id).Flags |= graph.Decorated
		}
		w.typeParameters(n, true)
		for _, clause := range n.Find("class_heritage").All() {
			w.heritage(clause, id)
		}
		w.members(n.Get("body"))
	})
}

func (w *walker) heritage(clause *cst.Node, id syntax.DeclID) {
	if clause.Is("extends_clause") {
		w.AddBase(id, w.applied(w.walk(clause.Get("value")), clause.Find("type_arguments")), graph.UseExtends)
		return
	}
	use := graph.UseExtends
	if clause.Is("implements_clause") {
		use = graph.UseImplements
	}
	for _, base := range clause.All() {
		w.AddBase(id, w.walk(base), use)
	}
}

func (w *walker) interfaceBody(n *cst.Node, id syntax.DeclID) {
	w.Open(syntax.BlockScope)
	defer w.Close()
	w.Inside(id, func() {
		w.typeParameters(n, true)
		w.heritage(n.Find("extends_type_clause"), id)
		w.members(n.Get("body"))
	})
}

func (w *walker) aliasBody(n *cst.Node, id syntax.DeclID) {
	w.Open(syntax.BlockScope)
	defer w.Close()
	w.Decl(id).Alias, w.Decl(id).Signature = true, strings.TrimSuffix(w.Decl(id).Signature, " =")
	w.Inside(id, func() {
		w.typeParameters(n, true)
		w.SetType(id, w.typeWithMembers(n.Get("value")))
	})
}

func (w *walker) enumBody(body *cst.Node, id syntax.DeclID) {
	for _, member := range body.All() {
		name := member
		if member.Is("enum_assignment") {
			name = member.At(0)
			w.walk(member.Get("value"))
		}
		if name.Is("property_identifier", "string") {
			d := w.NewDecl(graph.KindConstant, name, member, nil)
			d.Name, d.Parent, d.Member, d.Flags = strings.Trim(d.Name, `"'`), id, true, graph.Exported|graph.Static
			w.Declare(d)
		}
	}
}

// members declares what a class, an interface or a type literal holds, as
// members of the open declaration.
func (w *walker) members(body *cst.Node) {
	owner, outer := w.Current(), w.frame
	defer func() { w.frame = outer }()
	seen := map[string]syntax.DeclID{}
	var decorators []*cst.Node // those of a method come before it, not in it
	for _, n := range body.All() {
		if n.Is("decorator") {
			decorators = append(decorators, n)
			continue
		}
		flags := w.modifiers(n)
		w.frame = frame{this: w.Declared(owner), class: owner, local: true}
		if flags&graph.Static == 0 && !n.Is("class_static_block") {
			w.this = w.Op(syntax.Instance, w.this)
		}
		id := w.member(n, flags)
		if id != 0 && len(decorators) > 0 {
			d, first := w.Decl(id), decorators[0]
			d.Start, d.Doc, d.Flags = first.Start, w.DocOf(first), d.Flags|graph.Decorated
		}
		for _, decorator := range decorators {
			w.walk(decorator)
		}
		if decorators = nil; id != 0 {
			key := w.Decl(id).Name
			if flags&graph.Static != 0 {
				key += " static"
			}
			if earlier := seen[key]; earlier != 0 && !n.Is("public_field_definition", "property_signature") {
				w.overload(earlier, id, n)
			}
			seen[key] = id
		}
	}
}

// member walks one member, and returns its declaration if it is a symbol.
func (w *walker) member(n *cst.Node, flags graph.SymbolFlags) syntax.DeclID {
	name := n.Get("name")
	if name.Is("computed_property_name") {
		w.Children(name)
	}
	var d syntax.Decl
	switch {
	case n.Is("call_signature"):
		result, inputs := w.signature(n, 0, frame{})
		w.SetType(w.Current(), w.Op2(syntax.Func, result, w.Tuple(inputs)))
		return 0
	case name != nil && n.Is("method_definition", "method_signature", "abstract_method_signature"):
		d = w.NewDecl(graph.KindMethod, name, n, n.Get("body"))
		if n.Has("get", "set") {
			d.Kind = graph.KindProperty
		} else if d.Name == "constructor" && w.Decl(w.Current()).Kind == graph.KindClass {
			d.Kind = graph.KindConstructor
		}
		flags |= cst.Flag(!n.Is("method_definition"), graph.Abstract)
	case name != nil && n.Is("public_field_definition", "property_signature"):
		d = w.valueDecl(graph.KindField, name, n, n.Get("value"))
		flags |= cst.Flag(n.Is("property_signature"), graph.Abstract)
	default:
		w.walk(n)
		return 0
	}
	d.Name, d.Member, d.Flags = strings.Trim(d.Name, `"'`), true, flags
	if w.decorators(n) {
		d.Flags |= graph.Decorated
	}
	id := w.Declare(d)
	if n.Get("parameters") != nil {
		w.function(n, id, w.frame)
	} else {
		w.define(id, n.Get("type"), n.Get("value"), w.frame)
	}
	return id
}

func (w *walker) modifiers(n *cst.Node) graph.SymbolFlags {
	private := w.Str(n.Find("accessibility_modifier")) == "private" || n.Get("name").Is("private_property_identifier")
	return cst.Flag(!private, graph.Exported) | cst.Flag(n.Has("static"), graph.Static) | cst.Flag(n.Has("abstract"), graph.Abstract)
}

// decorators walks those inside a node, and reports whether there were any.
func (w *walker) decorators(n *cst.Node) bool {
	for _, kid := range n.All("decorator") {
		w.walk(kid)
	}
	return n.Has("decorator")
}

// hasMethods reports whether an object literal holds a function, at any depth.
func (w *walker) hasMethods(n *cst.Node) bool {
	return n.Is("object") && slices.ContainsFunc(n.Kids, func(kid *cst.Node) bool {
		value := unwrap(kid.Get("value"))
		return kid.Is("method_definition") || isFunction(value) || w.hasMethods(value)
	})
}

// objectMembers walks an object literal that belongs to the open declaration.
// Its functions are symbols, and at the top level its other properties too,
// unless a declared type already has them. It returns what the object holds.
func (w *walker) objectMembers(n *cst.Node, declared syntax.ExprID) (entries []syntax.Entry) {
	owner, object := w.Current(), unwrap(n)
	declared = cmp.Or(declared, w.wrappers(n))
	fields := declared == 0 && !w.local && w.Decl(owner).Kind != graph.KindField
	if w.Head(declared) != 0 && w.hasMethods(object) && !w.Decl(owner).Kind.Callable() {
		w.Decl(owner).Bases = append(w.Decl(owner).Bases, declared)
	}
	value, outer := declared, w.frame
	for _, kid := range object.All() {
		key, given := kid.Get("key"), unwrap(kid.Get("value"))
		entry := syntax.Entry{Key: w.key(cmp.Or(key, kid.Get("name")))}
		switch {
		case kid.Is("method_definition"):
			w.frame = frame{this: w.Op(syntax.Instance, w.Declared(owner)), local: true}
			entry.Value = w.Declared(w.member(kid, graph.Exported))
			w.frame = outer
		case key.Is("property_identifier") && (fields || w.hasMethods(given)),
			key.Is("property_identifier", "string") && isFunction(given):
			d := w.valueDecl(graph.KindField, key, kid, given)
			d.Name, d.Member, d.Flags = strings.Trim(d.Name, `"'`), true, graph.Exported
			id := w.Declare(d)
			w.define(id, nil, kid.Get("value"), frame{})
			entry.Value = w.Declared(id)
		default:
			value, entry = w.property(kid, declared, value)
		}
		entries = append(entries, entry)
	}
	if !w.Decl(owner).Kind.Callable() { // whose type is its result
		w.SetType(owner, cmp.Or(declared, value))
	}
	return entries
}

// property walks a property that is no symbol, and adds it to a record. Its key
// writes a member of the declared type, if the object has one.
func (w *walker) property(n *cst.Node, declared, record syntax.ExprID) (syntax.ExprID, syntax.Entry) {
	key, value := n.Get("key"), syntax.ExprID(0)
	switch n.Kind {
	case "shorthand_property_identifier":
		value = w.Ident(n)
		return w.Record(record, n.Start, n.End, value), syntax.Entry{Key: w.Str(n), Value: value}
	case "spread_element":
		value = w.walk(n.At(0))
		return w.Union(record, value), syntax.Entry{Key: syntax.Spread, Value: value}
	case "method_definition":
		key, value = n.Get("name"), w.FuncLiteral(w.function(n, 0, frame{}))
	default:
		value = w.walk(n.Get("value"))
	}
	entry := syntax.Entry{Key: w.key(key), Value: value}
	if !key.Is("property_identifier") {
		w.walk(key)
		return record, entry
	}
	w.Store(w.Mark(w.Member(declared, key), graph.UseWrite, 0), value)
	return w.Record(record, key.Start, key.End, value), entry
}
