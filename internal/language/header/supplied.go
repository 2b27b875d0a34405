package header

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/language/lexical"
)

// A Supply is a value of a type that a user writes out in place, and which need not name that type.
type Supply struct {
	IsFunction bool     // it stands for the one method that the type has
	IsObject   bool     // all its members are known
	Members    []string // the words that may name those
}

// Supplied returns what a call writes out for the parameters of a type.
func (h *Header) Supplied(call Call, typ string) (all []Supply) {
	arguments, _, _ := call.arguments()
	bound, _ := h.bind(arguments)
	for i, p := range bound {
		isOfType := func(one string) bool { return scan(h.lang, valueType{one}.unqualified()).at(0).text == typ }
		if slices.ContainsFunc(p.typ, isOfType) {
			all = append(all, call.supplyOf(arguments[i].value)...)
		}
	}
	return all
}

// Supplied returns what is written out beside the name of a type: the body of a class without a name, or the value of a variable.
func (c Call) Supplied() []Supply {
	before, after := ownPart(c.Lang, scan(c.Lang, c.Before)), scan(c.Lang, c.After).without("<")
	for before.last().text == "." && len(before) > 1 {
		before = before[:len(before)-2]
	}
	if before.last().text == "new" || before.at(len(before)-2).text == "object" {
		if body := after.without("(").at(0); body.text == "{" && c.Lang.Overloads {
			return []Supply{{IsObject: true, Members: body.inside.ownWords()}}
		}
		return nil
	}
	if after.at(0).isWord() && !after[0].first { // the variable's name
		after = after[1:]
	}
	if after.at(0).text != "=" {
		return nil
	}
	value := after[1:]
	if end := slices.IndexFunc(value[min(1, len(value)):], func(t token) bool { return t.first || t.text == ";" }); end >= 0 {
		value = value[:end+1]
	}
	return c.supplyOf(value)
}

func (c Call) supplyOf(value tokens) []Supply {
	switch first := value.at(0); {
	case first.text == "{" && c.Lang.Headers.TrailingBlock, value.index("-> => ::") >= 0, lexical.Among(first.text, "func function"):
		return []Supply{{IsFunction: true}}
	case first.text == "{":
		return []Supply{{IsObject: len(value) == 1 && first.inside.index("...") < 0, Members: first.inside.ownWords()}}
	case first.text == "[", literalOf(value) != "":
		return []Supply{{Members: value.words()}}
	}
	return nil
}

// ownWords returns the words and the strings that are in no bracket.
func (all tokens) ownWords() (words []string) {
	for _, t := range all {
		words = append(words, strings.Trim(t.text, `"'`))
	}
	return words
}
