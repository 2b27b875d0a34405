// Package header reads what a declaration promises to its users, says whether a later one keeps
// that promise, and whether a call still fits. It works on text, since the server has no parser and
// must judge files that were edited after indexing. What it cannot read or prove [MayBreak].
package header

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// A Header is a declaration without its body.
type Header struct {
	Name       string
	Words      []string // the keywords and modifiers before the name
	Marks      []string // the words of its decorators, annotations and attributes
	Bases      []string // of a type: the names that may be those of its bases
	Callable   bool     // it has a list of parameters
	Optional   bool     // as in "name?: Type"
	HasValue   bool     // "=" follows, or what else gives it a default
	HasBody    bool
	Alias      bool    // it is another name for a type
	Restricted bool    // as in "pub(crate)"
	Primary    *Header // the constructor that the header of a class declares, if any

	lang       *language.Language
	text       string   // all of it, evenly spaced
	whole      bool     // the text held all of it
	receiver   string   // how a method takes its value: "*", "& mut", the type that it extends
	variables  []string // the names of the type parameters in scope
	generics   []generic
	parameters []parameter
	typ        valueType // of its result or value
	value      string    // what of the initializer decides a type that is not written
	clauses    string    // after "throws" or "where"
}

// A generic is a type parameter.
type generic struct {
	bound    string
	optional bool
}

// A Source is the text of a declaration, on both sides of its name.
type Source struct {
	Before, Name, After string
	IsType              bool
	IsProperty          bool    // it is written as a function, and used as a value
	IsEntry             bool    // it stands in the value of an object, so a colon gives it no type
	Owner               *Header // that of the type around it, if any
}

// Reach bounds the text that is read on each side of a name.
const Reach = 16 << 10

// Read reads a declaration.
func Read(l *language.Language, s Source) *Header {
	h := &Header{Name: s.Name, lang: l}
	before, marks := ownPart(l, scan(l, s.Before[max(0, len(s.Before)-Reach):])).cutMarks()
	all := scan(l, s.After[:min(len(s.After), Reach)])
	if s.IsEntry && all.at(0).text == ":" {
		all[0].text = "="
	}
	after := h.cutBody(all, s.IsType)
	h.Marks, h.text = marks, spell(before)+" "+spell(after)
	h.whole = !after.last().open && !strings.HasSuffix(h.text, "…")
	if s.Owner != nil {
		h.variables = slices.Clone(s.Owner.variables)
	}
	r := reader{h, s.Owner}
	before, after = r.readGenerics(before, after)
	r.readBefore(before)
	if s.IsType {
		r.readType(after)
		r.readPrimary(all)
	} else {
		r.readMember(after)
	}
	if s.IsProperty {
		h.Callable, h.parameters = false, nil
	}
	return h
}

// Has reports whether one of some words stands before the name.
func (h *Header) Has(among string) bool { return anyAmong(h.Words, among) }

// IsMarked reports whether a decorator, annotation or attribute has one of some words.
func (h *Header) IsMarked(among string) bool { return anyAmong(h.Marks, among) }

// NeedsArguments reports whether a call without arguments would fail.
func (h *Header) NeedsArguments() bool { return slices.ContainsFunc(h.parameters, parameter.required) }

// TakesArguments reports whether it has any parameter.
func (h *Header) TakesArguments() bool { return len(h.parameters) > 0 }

// Renames reports whether it is an alias of nothing but the type of a name, with any arguments.
func (h *Header) Renames(name string) bool {
	rest, ok := strings.CutPrefix(h.typ.unqualified(), name)
	return h.Alias && ok && (rest == "" || strings.HasPrefix(rest, " <") || strings.HasPrefix(rest, " ["))
}

// IsSetTo reports whether its value is nothing but a name.
func (h *Header) IsSetTo(name string) bool { return h.value == name && len(h.typ) == 0 && !h.Callable }

func anyAmong(words []string, among string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return lexical.Among(word, among) })
}

// ownPart drops what other declarations on its line put before a name.
func ownPart(l *language.Language, before tokens) tokens {
	ends := "; { }"
	for before.last().open {
		if before.last().text != "{" {
			ends += " ,"
		}
		before = before.last().inside
	}
	if l.Headers.Notation == language.TypeAfterColon {
		ends += " ,"
	}
	for before.index(ends) >= 0 {
		_, before, _ = before.cut(ends)
	}
	return before
}

// Signs and words that tie a line to the next, and to the one before.
const (
	leadsOn = ", | & = : -> + extends implements where throws"
	goesOn  = "| & ? : -> => . = extends implements permits where throws get constructor private internal"
)

// cutBody returns the tokens after a name as far as the body, or the end of the declaration.
func (h *Header) cutBody(all tokens, isType bool) tokens {
	notation, hasList := h.lang.Headers.Notation, false
	for i, t := range all {
		previous := all.at(i - 1).text
		switch {
		case t.text == "{" && !lexical.Among(previous, ": | & = is") && (i > 0 || isType || !h.lang.Headers.ClosedData) &&
			(notation != language.TypeLast || !lexical.Among(previous, "interface struct") || isType && i <= 2):
			h.HasBody = true
		case t.text == ":" && h.lang.Indented && (hasList || isType), t.text == "=>" && all[:i].index("=") >= 0 && !isType:
			h.HasBody = true
			if t.text == "=>" {
				i++
			}
		case lexical.Among(t.text, "; ) ] }"):
		case t.text == "," && !isType && notation == language.TypeAfterColon && all[:i].index("where") < 0:
		case t.first && !lexical.Among(previous, leadsOn) && !lexical.Among(t.text, goesOn) && t.text != "{":
		default:
			hasList = hasList || t.text == "("
			continue
		}
		return all[:i]
	}
	return all
}

// A reader fills a header.
type reader struct {
	*Header
	owner *Header
}

// readGenerics takes the type parameters from either side of the name.
func (r reader) readGenerics(before, after tokens) (_, _ tokens) {
	if r.Optional = after.at(0).text == "?"; r.Optional || after.at(0).text == "!" {
		after = after[1:]
	}
	list, first := tokens(nil), after.at(0)
	switch i := before.index("<"); {
	case first.text == "<", first.text == "[" && (r.lang.Indented || r.lang.Headers.Notation == language.TypeLast && len(first.inside) > 1 && first.inside[1].text != "."):
		list, after = first.inside, after[1:]
	case i == 0, i > 0 && lexical.Among(before[i-1].text, modifiers+" fun val var"):
		list, before = before[i].inside, slices.Delete(slices.Clone(before), i, i+1)
	}
	r.declareGenerics(list)
	return before, after
}

func (r reader) declareGenerics(list tokens) {
	var bounds []tokens
	for _, item := range list.split(",") {
		if item = item.without("const reified in out"); item.at(0).isWord() { // and so no lifetime
			r.variables, bounds = append(r.variables, item[0].text), append(bounds, item[1:])
		}
	}
	for _, item := range bounds {
		bound, _, optional := item.cut("=")
		r.generics = append(r.generics, generic{r.typeOf(bound).String(), optional})
	}
}

// modifiers are the words before a name that are no part of a type.
const modifiers = "public protected private static final abstract default synchronized native strictfp transient volatile sealed"

func (r reader) readBefore(before tokens) {
	switch r.lang.Headers.Notation {
	case language.TypeLast:
		if i := before.index("("); i > 0 && before[i-1].text == "func" {
			receiver := before[i].inside
			if receiver.index("*") >= 0 {
				r.receiver = "*"
			}
			r.variables = receiver.last().inside.words()
		}
	case language.TypeFirst:
		if declarators, _, ok := before.cut(","); ok { // as in "int x, y"
			declarators, _, _ = declarators.cut("=")
			before = declarators[:max(len(declarators)-1, 0)]
		}
		if before.index("class record interface enum") < 0 {
			r.typ = r.typeOf(before.without(modifiers))
		}
	case language.TypeAfterColon:
		if _, extended, ok := before.cut("fun val var"); ok && before.last().text == "." {
			r.receiver = r.typeOf(extended[:len(extended)-1]).String()
		}
	}
	for i, t := range before {
		r.Restricted = r.Restricted || t.text == "pub" && before.at(i+1).text == "("
		if t.isWord() {
			r.Words = append(r.Words, t.text)
		}
	}
}

// readType reads what follows the name of a type. Its members are symbols of their own.
func (r reader) readType(after tokens) {
	if _, clauses, ok := after.cut("where"); ok {
		r.clauses = r.typeOf(clauses).String()
	}
	bases := after
	if r.lang.Indented {
		bases = after.at(0).inside
	}
	for _, t := range bases {
		if t.isWord() && (r.lang.Headers.Notation != language.TypeLast || after[0].text == "=") {
			r.Bases = append(r.Bases, t.text)
		}
	}
	switch first := after.at(0); {
	case first.text == "=":
		r.Alias, r.HasValue, r.typ = true, true, r.typeOf(withoutMembers(after[1:]))
	case first.text == "(" && r.Has("record"):
		r.readParameters(first.inside)
	case first.text == "(" && r.lang.Headers.ClosedData:
		var public tokens
		for _, field := range first.inside.split(",") {
			if field, _ = field.cutMarks(); field.at(0).text == "pub" && field.at(1).text != "(" {
				public = append(append(public, field[1:]...), token{text: ","})
			}
		}
		if public != nil {
			r.readParameters(public)
		}
	case r.lang.Headers.Notation == language.TypeLast:
		r.typ = r.typeOf(after)
	}
}

// readPrimary reads the constructor in all that follows the name of a class.
func (r reader) readPrimary(all tokens) {
	all, _ = all.without("<").cutMarks()
	words, _, _ := all.cut("(")
	list := all.at(len(words))
	if !r.lang.Headers.ListedInClass || list.text == "" || len(words.without(modifiers+" internal constructor")) > 0 {
		return
	}
	r.Primary = &Header{Name: r.Name, Words: words.words(), lang: r.lang, text: spell(all[:len(words)+1]), whole: !list.open, variables: r.variables}
	reader{r.Primary, r.Header}.readParameters(list.inside)
}

// withoutMembers leaves the named members out of a type such as "A & {b: C}".
func withoutMembers(typ tokens) tokens {
	if typ.index("| => ?") >= 0 {
		return typ
	}
	typ = slices.Clone(typ)
	for i, t := range typ {
		if t.text == "{" {
			typ[i].inside = slices.Concat(slices.DeleteFunc(t.inside.split(", ;"), func(item tokens) bool { return item[0].isWord() && item[0].text != "new" })...)
		}
	}
	return typ
}

// readMember reads what follows the name of a function or a value.
func (r reader) readMember(after tokens) {
	if r.lang.Headers.Notation == language.TypeLast {
		for after.at(0).text == "," && len(after) > 1 { // as in "x, y int"
			after = after[2:]
		}
		if last := after.last().text; r.lang.FieldTags && after.index("=") < 0 && strings.IndexAny(last, "`\"") == 0 {
			after = after[:len(after)-1]
		}
	}
	after = r.asFunction(after)
	after, value, hasValue := after.cut("= by default get")
	r.HasValue, r.value = hasValue, shapeOf(value)
	after, clauses, _ := after.cut("throws where")
	r.clauses = r.typeOf(clauses).String()
	if after.at(0).text == "(" {
		r.readParameters(after[0].inside)
		after = after[1:]
	}
	if lexical.Among(after.at(0).text, ": ->") {
		after = after[1:]
	}
	isDelegation := lexical.Among(after.at(0).text, "this super") && after.at(1).text == "("
	if r.lang.Headers.Notation != language.TypeFirst && !isDelegation {
		r.typ = r.typeOf(after)
	}
}

// asFunction rewrites "= async (a) =>" and "= function (a)" to what would follow the name of a function.
func (r reader) asFunction(after tokens) tokens {
	_, value, _ := after.cut("=")
	isArrow := after.last().text == "=>"
	if after.at(0).text != "=" || !isArrow && value.index("function") < 0 {
		return after
	}
	if value.at(0).text == "async" {
		r.Words, value = append(r.Words, "async"), value[1:]
	}
	if value = value.without("=>"); isArrow && len(value) == 1 && value[0].isWord() {
		return tokens{{text: "(", inside: value}}
	}
	list := value.index("(")
	if list < 0 || list > 0 && !lexical.Among(value[0].text, "< function") {
		return after
	}
	if i := value[:list].index("<"); i >= 0 {
		r.declareGenerics(value[i].inside)
	}
	return value[list:]
}

// shapeOf returns what decides the type of a value: the kind of a literal, or what is called or built.
func shapeOf(value tokens) string {
	if literal := literalOf(value); literal != "" {
		return literal
	}
	if last := value.last().text; last == "(" || last == "{" {
		return spell(value[:len(value)-1]) + last
	}
	return spell(value)
}
