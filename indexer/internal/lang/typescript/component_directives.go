package typescript

import (
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/language/markup"
)

// innerScope names an [element] that ends with the one around it.
const innerScope = " "

// declareBefore binds the names that a tag declares for its own attributes too.
func (c *component) declareBefore(tag *markup.Part) {
	for _, a := range tag.Attributes {
		switch name := a.Name.In(c.Text); {
		case name == "v-pre", strings.HasPrefix(name, "let:"): // who sees a let: depends on the slots
			c.doubt(len(c.open) - 1)
		case name == "v-for":
			names, list, _ := c.cut(a.Value, "in", "of")
			sequence, _ := c.value(list)
			c.push(innerScope) // so that `x in x` reads the outer one
			c.variables(c.inside(names), c.Op(syntax.Each, sequence))
		case name == "slot-scope", name == "scope" && tag.In(c.Text) == "template":
			c.variables(a.Value, 0)
		}
	}
}

// declareAfter binds the names that a tag declares for its children alone.
func (c *component) declareAfter(tag *markup.Part) {
	for _, a := range tag.Attributes {
		if isSlot(a.Name.In(c.Text)) {
			c.push(innerScope)
			c.variables(a.Value, 0)
		}
	}
}

func isSlot(attribute string) bool {
	return strings.HasPrefix(attribute, "#") || strings.HasPrefix(attribute, "v-slot")
}

// directive walks one of Vue's attributes. Props is the component that it is given to, or zero.
func (c *component) directive(a markup.Attribute, props syntax.ExprID) {
	name, key := a.Name.In(c.Text), a.Name
	switch {
	case name == "v-for", name == "slot-scope", isSlot(name):
		return
	case strings.HasPrefix(name, "@"), strings.HasPrefix(name, "v-on:"):
		if _, ok := c.value(a.Value); !ok {
			c.Block(c.fragment("", a.Value, "")) // a handler may be statements
		}
		return
	case strings.HasPrefix(name, ":"), strings.HasPrefix(name, "v-"):
		c.value(a.Value)
		for _, prefix := range []string{":", "v-bind:", "v-model:"} {
			if strings.HasPrefix(name, prefix) && a.Value.Start < a.Value.End { // without a value, the word is a variable too
				key.Start += len(prefix)
			}
		}
	}
	if c.prop(key, props) {
		c.noteRead(key)
	}
}
