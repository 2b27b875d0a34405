package header

import (
	"bytes"
	"slices"
	"strings"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/text/lines"
)

// A Call is the text of a call, on both sides of the name that is called. Before starts with its line.
type Call struct {
	Lang          *language.Language
	Before, After string
	IsBase        bool // it is in the header of a class, so a block after it is that one's body
}

// CallAt returns the call whose name starts at a position, which must exist.
func CallAt(l *language.Language, text *lines.Text, line, col int32) Call {
	at := text.Offset(line, col)
	after := bytes.TrimLeftFunc(text.Bytes[at:min(len(text.Bytes), at+Reach)], lines.InName)
	return Call{Lang: l, Before: string(text.Bytes[max(text.Start(line), at-Reach):at]), After: string(after)}
}

type argument struct {
	name     string // if the call gives one
	value    tokens
	trailing bool // a block after the brackets
}

// arguments reads the call. It reports whether they can be counted, and whether the result goes unused.
func (c Call) arguments() (all []argument, counted, unused bool) {
	after := scan(c.Lang, c.After)
	for lexical.Among(after.at(0).text, ":: < [ ? . !") {
		after = after[1:]
	}
	if list := after.at(0); list.text == "(" && !list.open {
		counted, after = true, after[1:]
		for _, item := range list.inside.items() {
			a := argument{value: item}
			if c.Lang.Headers.NamedArguments && item.at(1).text == "=" {
				a.name, a.value = item[0].text, item[2:]
			}
			isSpread := item.index("...") >= 0 || c.Lang.Headers.NamedArguments && lexical.Among(a.value.at(0).text, "* **")
			all, counted = append(all, a), counted && !isSpread
		}
	}
	if block := after.at(0); c.Lang.Headers.TrailingBlock && block.text == "{" && !block.first && !c.IsBase {
		all, counted, after = append(all, argument{value: after[:1], trailing: true}), counted || all == nil, after[1:]
	}
	before := ownPart(c.Lang, scan(c.Lang, c.Before)).without("await defer go")
	isPath := !strings.ContainsAny(c.Before, "([") && (len(before) == 0 || lexical.Among(before.last().text, ". ::")) &&
		before.at(0).text != "." && before.index("= := return , : => ->") < 0 && !c.Lang.IsKeyword(strings.TrimPrefix(before.at(0).text, "this"))
	next := after.at(0)
	return all, counted, isPath && (next.text == "" || next.text == ";" || next.first && next.isWord() || next.text == "}" && !c.Lang.Headers.ClosedData)
}

// bind returns the parameter that takes each argument, if the call is valid.
func (h *Header) bind(arguments []argument) (bound []parameter, ok bool) {
	given := make([]bool, len(h.parameters))
	for place, a := range arguments {
		i := h.placed(place)
		switch {
		case a.name != "":
			i = h.named(a.name)
		case a.trailing:
			i = len(h.parameters) - 1
		}
		if i < 0 || given[i] && !h.parameters[i].variadic {
			return nil, false
		}
		given[i], bound = true, append(bound, h.parameters[i])
	}
	for i, p := range h.parameters {
		if p.required() && !given[i] {
			return nil, false
		}
	}
	return bound, true
}

// ForCall judges the change for one call. That of another version, which fits neither, may break.
func (c Change) ForCall(call Call) Verdict {
	if c.ForUsers().Verdict == Fits || c.OnlyLimits() {
		return Fits
	}
	arguments, counted, unused := call.arguments()
	if !counted || !c.readable() || !c.Old.Callable || !c.New.Callable {
		return MayBreak
	}
	if len(arguments) > 0 && spell(arguments[0].value) == "self" && c.Old.lang.Indented {
		if _, ok := c.Old.bind(arguments[1:]); ok && !strings.HasSuffix(call.Before, ").") && !strings.HasSuffix(call.Before, "self.") {
			arguments = arguments[1:] // as in Base.method(self)
		}
	}
	was, fitted := c.Old.bind(arguments)
	is, fits := c.New.bind(arguments)
	switch {
	case !fitted && fits:
		return Fits
	case !fitted:
		return MayBreak
	case !fits:
		return Breaks
	}
	verdict := min(Worst(slices.Concat(c.modifiers(), c.bounds())...).Verdict, MayBreak)
	if result := Worst(c.result()...).Verdict; !unused && c.Old.results() != c.New.results() {
		verdict = max(verdict, result)
	} else if !unused {
		verdict = max(verdict, min(result, MayBreak))
	}
	for i, a := range arguments {
		verdict = max(verdict, c.ofValue(a, was[i], is[i]))
	}
	return verdict
}

// results counts the values that a function returns, where a call must take each. It is 1 where that is not so.
func (h *Header) results() int {
	switch list := scan(h.lang, h.typ.String()); {
	case h.returnsNothing() && !h.lang.ByShape:
		return 0
	case h.lang.Headers.Notation == language.TypeLast && list.at(0).text == "(":
		return len(list[0].inside.split(","))
	}
	return 1
}

// ofValue judges an argument that one parameter took, and another takes now.
func (c Change) ofValue(a argument, was, is parameter) Verdict {
	verdict := c.ofArgument(was, is)
	if verdict == Fits {
		if was.name != is.name && !was.variadic && (c.New.place(was.name) >= 0 || c.Old.place(is.name) >= 0) { // it means something else now
			return MayBreak
		}
		return Fits
	}
	literal := literalOf(a.value)
	switch {
	case !isBasic(is.typ) || strings.Contains(is.typ.String(), "["):
	case literal == "":
		if kind := literalOfType(was.typ.String()); isBasic(was.typ) && len(is.typ) == 1 && (kind == textLiteral) != (literalOfType(is.typ[0]) == textLiteral) {
			return verdict
		}
	case slices.ContainsFunc(is.typ, func(one string) bool { return c.takesLiteral(one, literal) }):
		return Fits
	default:
		return verdict
	}
	return MayBreak
}

func (c Change) takesLiteral(typ, literal string) bool {
	kind, l := literalOfType(typ), c.New.lang
	if literal == textLiteral && l.Lifetimes { // a literal is no String
		return kind == literal && strings.HasPrefix(typ, "&")
	}
	widens := !l.Lifetimes && !l.Headers.TrailingBlock // Rust and Kotlin do not
	return kind == literal || literal == integerLiteral && kind == fractionLiteral && widens
}
