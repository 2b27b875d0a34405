package typescript

import (
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/indexer/internal/syntax/cst"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// statement walks one of a script's top level, where a component declares its members.
func (c *component) statement(n *cst.Node) {
	declared := n.Get("declaration")
	switch options := c.optionsOf(n); {
	case c.host == 0:
		c.walk(n)
	case options != nil:
		c.options(n.Get("value"), options)
	case c.dialect == language.Blocks && n.Is("export_statement") && declared.Has("let", "var"):
		for _, declarator := range declared.All() {
			c.exportedProp(declarator, n)
		}
	case c.dialect == language.Blocks && c.Str(n.At(0).Get("value").Get("function")) == "$props" && n.At(1) == nil:
		c.takenProps(n)
	default:
		c.walk(n)
		if props := c.Bound("Props"); c.dialect == language.FrontMatter && props != nil && props.Decl != 0 {
			c.SetType(c.host, c.Op(syntax.Instance, c.Declared(props.Decl)))
		}
	}
}

// exportsAnother reports whether a statement exports a class or the like as the component.
func (c *component) exportsAnother(n *cst.Node) bool {
	return n.Is("export_statement") && n.Has("default") && c.optionsOf(n) == nil
}

// optionsOf returns the object of `export default {…}` or `export default defineComponent({…})`, or nil.
func (c *component) optionsOf(n *cst.Node) *cst.Node {
	if c.dialect != language.Directives || !n.Is("export_statement") {
		return nil
	}
	value := unwrap(n.Get("value"))
	if lexical.Among(c.Str(value.Get("function")), "defineComponent defineNuxtComponent Vue.extend") && value.Get("arguments").At(1) == nil {
		value = value.Get("arguments").At(0)
	}
	if !value.Is("object") {
		return nil
	}
	return value
}

// options walks an object of Vue's options, and what is exported around it.
func (c *component) options(exported, object *cst.Node) {
	c.wrappers(exported)
	if call := unwrap(exported); call != object {
		c.Call(c.walk(call.Get("function")), call.End)
		c.walk(call.Get("type_arguments"))
	}
	c.Inside(c.host, func() {
		for _, option := range object.All() {
			key, value := c.Str(option.Get("key")), option.Get("value")
			switch {
			case key == "props" && value.Is("object", "array"):
				c.listedProps(value)
			case key == "methods" && value.Is("object"):
				c.methods(value, graph.KindMethod)
			case key == "computed" && value.Is("object"):
				c.methods(value, graph.KindProperty)
			case key == "components" && value.Is("object"):
				c.register(value)
			default:
				c.Decl(c.method(option)).Member = false // a hook, which only Vue calls
			}
		}
	})
}

func (c *component) methods(object *cst.Node, kind graph.Kind) {
	for _, n := range object.All() {
		if id := c.method(n); id != 0 {
			c.Decl(id).Kind = kind
		}
	}
}

// method walks a property of the options, and returns its declaration if it is a function.
func (c *component) method(n *cst.Node) (id syntax.DeclID) {
	in, key := frame{this: c.instance(), local: true}, n.Get("key")
	switch {
	case n.Is("method_definition") && n.Get("name").Is("property_identifier"):
		outer := c.frame
		c.frame = in
		id = c.member(n, graph.Exported)
		c.frame = outer
	case key.Is("property_identifier") && isFunction(n.Get("value")):
		d := c.valueDecl(graph.KindField, key, n, n.Get("value"))
		d.Member, d.Flags = true, graph.Exported
		if n.Get("value").Is("arrow_function") {
			in.this = 0
		}
		id = c.Declare(d)
		c.define(id, nil, n.Get("value"), in)
	default:
		c.property(n, 0, 0)
	}
	return id
}

func (c *component) register(object *cst.Node) {
	for _, n := range object.All() {
		c.property(n, 0, 0)
		if n.Is("shorthand_property_identifier") {
			c.registered[c.Str(n)] = n
		} else if n.Get("value").Is("identifier") {
			c.registered[pascalCase(c.Str(n.Get("key")))] = n.Get("value")
		}
	}
}

func (w *walker) instance() syntax.ExprID { return w.Op(syntax.Instance, w.Declared(w.host)) }

func (w *walker) declareProp(name, whole *cst.Node) syntax.DeclID {
	d := w.NewDecl(graph.KindField, name, whole, nil)
	d.Name, d.Parent, d.Member, d.Flags = strings.Trim(d.Name, `"'`), w.host, true, graph.Exported
	return w.Declare(d)
}

// listedProps declares those of ["a"] or {a: String}.
func (w *walker) listedProps(list *cst.Node) {
	for _, n := range list.All() {
		switch key := n.Get("key"); {
		case n.Is("string") && n.End-n.Start > 2:
			w.declareProp(&cst.Node{Start: n.Start + 1, End: n.End - 1}, n)
		case key.Is("property_identifier"):
			w.Inside(w.declareProp(key, n), func() { w.walk(n.Get("value")) })
		case list.Is("object"):
			w.property(n, 0, 0)
		default:
			w.walk(n)
		}
	}
}

// defineProps walks a call of Vue's macro, whose result has the component's fields.
func (w *walker) defineProps(call *cst.Node) syntax.ExprID {
	if list := call.Get("arguments").At(0); list.Is("object", "array") {
		w.listedProps(list)
	} else {
		w.walk(call.Get("arguments"))
	}
	w.typedProps(call.Get("type_arguments").At(0))
	return w.Op(syntax.Same, w.instance())
}

// typedProps gives the component the members of a type.
func (w *walker) typedProps(stated *cst.Node) {
	w.propsType = w.Str(stated)
	w.Inside(w.host, func() { w.SetType(w.host, w.typeWithMembers(stated)) })
}

// exportedProp walks the `name` of Svelte's `export let name`.
func (c *component) exportedProp(declarator, whole *cst.Node) {
	name := declarator.Get("name")
	if !name.Is("identifier") {
		c.variable(declarator, whole.Get("declaration"), whole)
		return
	}
	id := c.declareProp(name, whole)
	c.Bind(c.Str(name), syntax.Binding{Decl: id, Space: syntax.ValueSpace})
	c.Inside(id, func() { c.SetType(id, c.typed(declarator.Get("type"), declarator.Get("value"))) })
}

// takenProps walks Svelte's `let {a, b} = $props()`. Without a type, the pattern is all that declares them.
func (c *component) takenProps(statement *cst.Node) {
	declarator := statement.At(0)
	pattern, stated := declarator.Get("name"), declarator.Get("type").At(0)
	bind := func(name *cst.Node, value syntax.ExprID) {
		d := c.NewDecl(graph.KindVariable, name, name, nil)
		d.Type = value
		c.declareName(d, syntax.ValueSpace)
	}
	if stated != nil || !pattern.Is("object_pattern") {
		c.typedProps(stated)
		c.pattern(pattern, c.instance(), bind)
		return
	}
	for _, n := range pattern.All() {
		name := n
		if n.Is("object_assignment_pattern") {
			name = n.Get("left")
		}
		switch {
		case name.Is("shorthand_property_identifier_pattern"):
			c.Bind(c.Str(name), syntax.Binding{Decl: c.declareProp(name, n), Space: syntax.ValueSpace})
			c.Role(name.Start, syntax.Loose) // it is one symbol, and no shorthand for two
			c.walk(n.Get("right"))
		case n.Get("key").Is("property_identifier"):
			c.declareProp(n.Get("key"), n.Get("key"))
			c.pattern(n.Get("value"), 0, bind)
		default:
			c.pattern(&cst.Node{Kind: pattern.Kind, Kids: []*cst.Node{n}}, 0, bind)
		}
	}
}

// bindMembers brings into scope what Vue's markup can name without `this`.
func (c *component) bindMembers() {
	var propsType syntax.DeclID
	if ids := c.Top[c.propsType]; len(ids) > 0 {
		propsType = c.Bindings[ids[0]].Decl
	}
	for id, d := range c.Decls {
		isMember := d.Member && d.Parent != 0 && (d.Parent == c.host || d.Parent == propsType)
		if isMember && (!c.sharesScope || c.Top[d.Name] == nil) {
			c.Bind(d.Name, syntax.Binding{Decl: syntax.DeclID(id), Space: syntax.ValueSpace})
		}
	}
}
