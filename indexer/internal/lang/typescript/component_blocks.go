package typescript

import (
	"strings"

	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/language/markup"
)

// block walks one of Svelte's {#…}, {:…}, {/…} or {@…}, and reports whether the span is one.
func (c *component) block(s markup.Span) bool {
	text := strings.TrimSpace(s.In(c.Text))
	if text == "" || !strings.ContainsAny(text[:1], "#:/@") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") {
		return c.constant(s)
	}
	word := text[:1+len(text[1:])-len(strings.TrimLeft(text[1:], "abcdefghijklmnopqrstuvwxyz"))]
	rest, _ := c.after(s, word)
	switch word {
	case "#each":
		c.each(rest)
	case "#await":
		c.await(rest)
	case "#snippet":
		c.snippet(rest)
	case "#if", "#key":
		c.value(rest)
		c.push(word)
	case ":else", ":then", ":catch":
		c.branch(word, rest)
	case "@const":
		c.constant(markup.Span{Start: rest.Start - len("const"), End: rest.End})
	case "@render", "@html", "@debug":
		c.value(rest)
	default:
		if word[0] == '/' {
			c.pop("#" + word[1:])
		} else {
			c.doubt(len(c.open) - 1) // a form that is newer than this code
		}
	}
	return true
}

// each walks `list as item, index (key)`.
func (c *component) each(s markup.Span) {
	list, names, named := c.cut(s, "as")
	if !named {
		list, names, _ = c.cut(s, ",")
	}
	sequence, _ := c.value(list)
	if !named {
		sequence = 0
	}
	c.push("#each")
	names, key, keyed := c.cut(names, "(")
	c.variables(names, c.Op(syntax.Each, sequence))
	if keyed {
		key.Start--
		c.value(key)
	}
}

// await walks `promise`, `promise then value` or `promise catch error`.
func (c *component) await(s markup.Span) {
	promise, names, fulfilled := c.cut(s, "then")
	if !fulfilled {
		promise, names, _ = c.cut(s, "catch")
	}
	value, _ := c.value(promise)
	value = c.Op(syntax.Await, value)
	c.push("#await")
	c.open[len(c.open)-1].value = value
	if !fulfilled {
		value = 0
	}
	c.variables(names, value)
}

// branch starts the next part of the innermost block, with a scope of its own.
func (c *component) branch(word string, rest markup.Span) {
	depth := c.innermost(func(name string) bool { return strings.HasPrefix(name, "#") })
	if depth < 0 {
		return
	}
	block := c.open[depth]
	c.popTo(depth)
	c.push(block.name)
	c.open[depth].value = block.value
	switch word {
	case ":then":
		c.variables(rest, block.value)
	case ":catch":
		c.variables(rest, 0)
	default:
		condition, _ := c.after(rest, "if")
		c.value(condition)
	}
}

// snippet walks `name(parameters)`. The name is in scope beside the block, and
// its word stays a possible place, since it also fills a prop of the tag around it.
func (c *component) snippet(s markup.Span) {
	head, parameters, _ := c.cut(s, "(")
	name, _, _ := strings.Cut(strings.TrimSpace(head.In(c.Text)), "<")
	c.Bind(name, syntax.Binding{Space: syntax.ValueSpace})
	c.push("#snippet")
	parameters.Start = head.End
	c.variables(c.inside(parameters), 0)
}

// constant walks `const x = …`, and reports whether the span is one.
func (c *component) constant(s markup.Span) bool {
	if _, ok := c.after(s, "const", "let"); !ok {
		return false
	}
	root := c.fragment("", s, "")
	if root == nil {
		c.doubt(len(c.open) - 1)
	}
	c.Children(root)
	return true
}
