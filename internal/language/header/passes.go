package header

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// A Pass is a name that a statement at the top level passes on to the users of its module.
type Pass struct {
	Name     string // "*" for all of a module's
	Original string // the name where it comes from, or the last word of a module's
	Module   bool   // Original names a module
}

// Passes returns those of a text that no parser has seen.
func Passes(l *language.Language, text string) (all []Pass) {
	rest := scan(l, text)
	for i, t := range rest {
		if lexical.Among(t.text, l.Headers.Passes) && (i == 0 || t.first || rest[i-1].text == ";") {
			end := slices.IndexFunc(rest[i+1:], func(t token) bool { return t.first || t.text == ";" })
			if end < 0 {
				end = len(rest) - i - 1
			}
			all = append(all, passesOf(l, rest[i+1:i+1+end])...)
		}
	}
	return all
}

func passesOf(l *language.Language, statement tokens) []Pass {
	switch first := statement.at(0).text; {
	case l.Indented:
		module, names, _ := statement.cut("import")
		return listed(names, module.last().text)
	case first == "mod" && len(statement) == 2:
		return []Pass{{statement[1].text, statement[1].text, true}}
	case first == "use":
		return listed(statement[1:], "")
	case lexical.Among(statement.without("type").at(0).text, "{ *"):
		names, module, _ := statement.without("type").cut("from")
		file := path.Base(strings.Trim(module.at(0).text, `"'`))
		return listed(names, strings.TrimSuffix(file, path.Ext(file)))
	}
	return nil
}

// listed reads such as "a::{b as c, d::*}".
func listed(list tokens, module string) (all []Pass) {
	for _, item := range list.split(",") {
		item, alias, isRenamed := item.without("type").cut("as")
		from := module
		if len(item) > 2 {
			from = item[len(item)-3].text
		}
		switch last := item.last(); {
		case last.inside != nil:
			all = append(all, listed(last.inside, from)...)
		case isRenamed && last.text == "*":
			all = append(all, Pass{alias.at(0).text, from, true})
		case isRenamed:
			all = append(all, Pass{alias.at(0).text, last.text, false})
		case last.text == "*":
			all = append(all, Pass{"*", from, true})
		case last.isWord():
			all = append(all, Pass{last.text, last.text, false})
		}
	}
	return all
}
