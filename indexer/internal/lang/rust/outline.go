package rust

import (
	"slices"
	"strings"
)

// An outline is what the module tree needs to know of a file.
type outline struct {
	inner   attributes // of the file itself
	modules []*moduleDecl
	macros  map[string]bool // by name, whether it is exported
}

// A moduleDecl is `mod name;`, or a block around one.
type moduleDecl struct {
	name       string // "" for a block that is no module, such as a macro's arguments
	pos        int32
	attributes attributes
	outer      *moduleDecl
}

// readOutline reads tokens, and so also finds the modules that are declared
// in a macro's arguments.
func readOutline(text string) outline {
	o := outline{macros: map[string]bool{}}
	var (
		l       = lexer{text: text}
		block   *moduleDecl
		pending attributes
		last    [2]token
	)
	for t := l.next(); t.text != ""; t, last = l.next(), [2]token{last[1], t} {
		switch {
		case t.text == "[" && last[1].text == "#":
			pending = append(pending, l.group())
		case t.text == "[" && last[0].text == "#" && block == nil:
			o.inner = append(o.inner, l.group())
		case t.text == "[" && last[0].text == "#":
			block.attributes = append(block.attributes, l.group())
		case last[0].text == "macro_rules" && last[1].text == "!":
			o.macros[t.text] = o.macros[t.text] || pending.has("macro_export")
		case t.text == "{":
			block = &moduleDecl{attributes: pending, outer: block}
			pending = nil
			if last[0].text == "mod" {
				block.name = strings.TrimPrefix(last[1].text, "r#")
			}
		case t.text == "}" && block != nil:
			block, pending = block.outer, nil
		case t.text == ";":
			if last[0].text == "mod" && isWord(last[1].text) {
				o.modules = append(o.modules, &moduleDecl{strings.TrimPrefix(last[1].text, "r#"), last[1].pos, pending, block})
			}
			pending = nil
		}
	}
	return o
}

// around returns the blocks around a declaration, the outermost first.
func (m *moduleDecl) around() (blocks []*moduleDecl) {
	for block := m.outer; block != nil; block = block.outer {
		blocks = append(blocks, block)
	}
	slices.Reverse(blocks)
	return blocks
}
