package header

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// A valueType is the alternatives of a union, sorted, and each in one spelling. It is empty if no type is written.
type valueType []string

func (t valueType) String() string { return strings.Join(t, " | ") }

const null = "null"

// spell writes tokens with one space between them.
func spell(all tokens) string {
	words := make([]string, len(all))
	for i, t := range all {
		words[i] = t.text
		if closer := closers[t.text]; closer != "" {
			words[i] += spell(t.inside) + closer
		}
	}
	return strings.Join(words, " ")
}

// typeOf spells a type without what may change freely: the names of type parameters, of
// lifetimes and of a function's parameters, the order of a union, and synonyms.
func (r reader) typeOf(all tokens) (t valueType) {
	all, _ = all.cutMarks()
	if !r.lang.Headers.Unions || all.index("=> ->") >= 0 {
		if len(all) == 0 {
			return nil
		}
		return valueType{r.plain(all)}
	}
	for _, part := range all.split("|") {
		t = append(t, r.alternatives(part)...)
	}
	slices.Sort(t)
	return slices.Compact(t)
}

func (r reader) alternatives(part tokens) (t valueType) {
	last := part.last()
	switch name := part.at(len(part) - 2).text; {
	case last.text == "?":
		return append(r.typeOf(part[:len(part)-1]), null)
	case !r.lang.Headers.Hints:
	case len(part) == 1 && literalOf(part) == textLiteral: // a forward reference
		return r.typeOf(scan(r.lang, strings.Trim(last.text, `"'`)))
	case last.text == "[" && lexical.Among(name, "Optional Union"):
		for _, item := range last.inside.split(",") {
			t = append(t, r.typeOf(item)...)
		}
		if name == "Optional" {
			t = append(t, null)
		}
		return t
	}
	return valueType{r.plain(part)}
}

// synonyms gives the usual spelling of some of Python's types.
var synonyms = map[string]string{"None": null, "List": "list", "Dict": "dict", "Set": "set", "FrozenSet": "frozenset", "Tuple": "tuple", "Type": "type"}

// plain spells a type that is no union.
func (r reader) plain(all tokens) string {
	var words []string
	for i := 0; i < len(all); i++ {
		t, next := all[i], all.at(i+1)
		switch variable := slices.Index(r.variables, t.text); {
		case r.lang.Headers.Hints && next.text == ".":
			i++
		case r.lang.Lifetimes && t.text[0] == '\'' && t.text != "'static", t.text == "," && next.text == "":
		case t.text == "interface" && next.text == "{" && len(next.inside) == 0:
			words, i = append(words, "any"), i+1
		case t.text == "Self" && r.owner != nil:
			words = append(words, r.owner.Name)
		case variable >= 0:
			words = append(words, "$"+strconv.Itoa(variable))
		case r.lang.Headers.Hints && synonyms[t.text] != "":
			words = append(words, synonyms[t.text])
		case t.text == "(" && r.lang.Headers.Notation == language.TypeLast:
			words = append(words, r.groupedTypes(t.inside, all.at(i-1).text != "func"))
		case closers[t.text] != "":
			if inside := r.listed(t); inside != "" || t.text != "<" {
				words = append(words, t.text+inside+closers[t.text])
			}
		default:
			words = append(words, t.text)
		}
	}
	return strings.Join(words, " ")
}

// listed spells what a bracket holds.
func (r reader) listed(bracket token) string {
	var items []string
	for _, item := range bracket.inside.split(", ;") {
		if name, typ, ok := item.cut(":"); ok && bracket.text == "(" {
			item = slices.Concat(slices.DeleteFunc(slices.Clone(name), token.isWord), typ)
		}
		if text := r.typeOf(item).String(); text != "" {
			items = append(items, text)
		}
	}
	return strings.Join(items, ", ")
}

// groupedTypes spells a list of parameters or results without their names.
func (r reader) groupedTypes(list tokens, areResults bool) string {
	var types []string
	for _, p := range r.groupedParameters(list) {
		if p.variadic {
			p.typ = valueType{"... " + p.typ.String()}
		}
		types = append(types, p.typ.String())
	}
	if areResults && len(types) == 1 {
		return types[0]
	}
	return "(" + strings.Join(types, ", ") + ")"
}

// takes reports whether a type is known to take every value of another.
func (h *Header) takes(wide, narrow valueType) bool {
	if h.lang.Headers.Notation == language.TypeFirst && holdsNumber(narrow.String(), wide.String()) {
		return true
	}
	takesAll := anyAmong(wide, h.lang.Headers.Anything)
	return len(narrow) > 0 && !slices.ContainsFunc(narrow, func(one string) bool {
		// Kotlin's Any has no null.
		return !slices.Contains(wide, one) && (!takesAll || one == null && h.lang.Overloads)
	})
}

// holdsNumber reports whether a type of number in Java takes every value of another.
func holdsNumber(narrow, wide string) bool {
	numbers := []string{"byte", "short", "int", "long", "float", "double"}
	i := slices.Index(numbers, narrow)
	return i >= 0 && slices.Contains(numbers[i:], wide)
}

var qualifiers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\w+ (\.|::) `) })

// unqualified spells a type without the packages and modules of its names.
func (t valueType) unqualified() string { return qualifiers().ReplaceAllString(t.String(), "") }

// The kinds of literal.
const (
	textLiteral     = "text"
	integerLiteral  = "integer"
	fractionLiteral = "fraction"
	truthLiteral    = "truth"
)

// literalOf returns the kind of a value that is one literal, else "".
func literalOf(value tokens) string {
	if value.at(0).text == "-" {
		value = value[1:]
	}
	switch first := value.at(0).text; {
	case first == "":
	case len(value) == 1 && strings.IndexAny(first, "\"'`") == 0:
		return textLiteral
	case len(value) == 1 && lexical.Among(strings.ToLower(first), "true false"):
		return truthLiteral
	case first[0] < '0' || first[0] > '9':
	case len(value) == 1:
		return integerLiteral
	case len(value) == 3 && value[1].text == "." && strings.IndexAny(value[2].text, "0123456789") == 0:
		return fractionLiteral
	}
	return ""
}

// literalOfType returns the kind of literal that a basic type takes, else "".
func literalOfType(name string) string {
	switch name = strings.TrimRight(strings.ToLower(strings.TrimPrefix(name, "& ")), "0123456789"); {
	case lexical.Among(name, "string str"):
		return textLiteral
	case lexical.Among(name, "int uint long short integer i u isize usize"):
		return integerLiteral
	case lexical.Among(name, "float double number f"):
		return fractionLiteral
	case lexical.Among(name, "bool boolean"):
		return truthLiteral
	}
	return ""
}
