package header

import (
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

type parameter struct {
	name       string
	typ        valueType
	optional   bool
	variadic   bool // it takes all further arguments of its sort
	byPosition bool // a call may give it in its place
	byName     bool // a call may name it
}

func (p parameter) required() bool { return !p.optional && !p.variadic }

// label names the parameter at a place, for a message.
func (p parameter) label(place int) string {
	if p.name == "" || p.name == "_" {
		return "parameter " + strconv.Itoa(place+1)
	}
	return "parameter " + p.name
}

func (r reader) readParameters(list tokens) {
	r.Callable = true
	if r.lang.Headers.Notation == language.TypeLast {
		r.parameters = r.groupedParameters(list)
		return
	}
	onlyNamed := false
	for i, item := range list.items() {
		item, _ = item.cutMarks()
		p := r.parameter(item)
		switch sign := item.at(0).text; {
		case i == 0 && r.isReceiver(p):
			if r.lang.Headers.ClosedData {
				r.receiver = r.typeOf(item).String()
				r.receiver = strings.TrimPrefix(r.receiver, "mut ")
			}
			continue
		case sign == "/":
			for j := range r.parameters {
				r.parameters[j].byName = false
			}
			continue
		case sign == "*" && len(item) == 1:
			onlyNamed = true
			continue
		case sign == "**":
			p.byName, p.byPosition = true, false
		case onlyNamed:
			p.byPosition = false
		}
		onlyNamed = onlyNamed || p.variadic
		r.parameters = append(r.parameters, p)
	}
}

// isReceiver reports whether a first parameter stands for the value whose method is called.
func (r reader) isReceiver(p parameter) bool {
	if r.lang.Indented { // where any name will do
		return r.owner != nil && !p.variadic && p.name != "" && !r.IsMarked("staticmethod") && (r.Marks != nil || lexical.Among(strings.TrimLeft(p.name, "_"), r.lang.Headers.Receivers))
	}
	return lexical.Among(p.name, r.lang.Headers.Receivers)
}

func (r reader) parameter(item tokens) parameter {
	p := parameter{byPosition: true}
	item, _, p.optional = item.cut("=")
	p.variadic = item.index("... vararg") >= 0 || r.lang.Indented && lexical.Among(item.at(0).text, "* **")
	item = item.without("... vararg final")
	names, typ, hasColon := item.cut(":")
	switch {
	case r.lang.Headers.Notation == language.TypeFirst:
		i := len(item) - 1
		for item.at(i).text == "[" { // as in "int counts[]"
			i--
		}
		if names, typ = nil, item; i > 0 && item[i].isWord() && item[i-1].text != "." { // a class file may lack the name
			names, typ = item[i:i+1], slices.Concat(item[:i], item[i+1:])
		}
	case !hasColon && (r.lang.Overloads || r.lang.Headers.ClosedData && item.last().text != "self"): // that again, or a field of a tuple
		names, typ = nil, item
	case names.last().text == "?":
		names, p.optional = names[:len(names)-1], true
	}
	if names.last().isWord() {
		p.name = names.last().text
	}
	p.typ = r.typeOf(typ)
	isPrivate := r.lang.Indented && (strings.HasPrefix(p.name, "_") || strings.HasPrefix(r.Name, "__") && !lexical.Among(r.Name, "__init__ __new__ __call__"))
	p.byName = r.lang.Headers.NamedArguments && !p.variadic && !isPrivate
	return p
}

// groupedParameters reads a list in which all have names or none has, and several names can share a type.
func (r reader) groupedParameters(list tokens) []parameter {
	items := list.split(",")
	hasNames := slices.ContainsFunc(items, func(item tokens) bool {
		isGeneric := len(item) == 2 && item[1].text == "["
		return len(item) > 1 && item[0].isWord() && item[1].text != "." && !isGeneric && !r.lang.IsKeyword(item[0].text)
	})
	all := make([]parameter, len(items))
	for i, item := range slices.Backward(items) {
		p := parameter{byPosition: true, variadic: item.index("...") >= 0}
		if hasNames {
			p.name, item = item[0].text, item[1:]
		}
		if p.typ = r.typeOf(item.without("...")); len(item) == 0 && i+1 < len(all) {
			p.typ = all[i+1].typ
		}
		all[i] = p
	}
	return all
}

// placed returns the index of the parameter that takes the argument at a place, or -1.
func (h *Header) placed(place int) int {
	for i, p := range h.parameters {
		if p.byPosition && (i == place || i < place && p.variadic) {
			return i
		}
	}
	return -1
}

// named returns the index of the parameter that takes an argument of a name, or -1.
func (h *Header) named(name string) int {
	return slices.IndexFunc(h.parameters, func(p parameter) bool { return p.byName && (p.name == name || p.variadic) })
}

// place returns the index of the parameter that has a name, or -1.
func (h *Header) place(name string) int {
	return slices.IndexFunc(h.parameters, func(p parameter) bool { return p.name == name && name != "" && name != "_" })
}
