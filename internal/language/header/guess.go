package header

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
)

// Declared says what a line declares, for text that no parser has seen. The line must stand at the top level or
// directly in a type. The kind is a word of [language.Headers.Declares], or "" if it declares nothing. An owner is
// the type for which it declares a method or opens a block of them.
func Declared(l *language.Language, line string, inType bool) (name, kind, owner string) {
	all, _ := scan(l, line).cutMarks()
	if i := all.index("impl"); l.Headers.ClosedData && (i == 0 || i == 1 && all[0].text == "unsafe") {
		if _, typ, ok := all.cut("for"); ok {
			all = typ
		}
		all, _, _ = all.cut("where")
		all = all.without("impl unsafe < {")
		return "", "", all.last().text
	}
	for i, t := range all {
		if kind := declares(l, t.text); kind != "" && declares(l, all.at(i+1).text) == "" && all.at(i+1).text != "unsafe" {
			return declaredAfter(l, all[i+1:], kind)
		}
		if !t.isWord() && (i == 0 || all[i-1].text != "pub") || t.text == "import" {
			break
		}
	}
	head, _, _ := all.cut("( = : ; , { ?")
	if l.Headers.Notation == language.TypeLast {
		head = all[:min(len(all), 1)]
	}
	last, next := head.without("<").last(), all.at(len(head)).text
	switch isMember := inType && last.isWord() && (!l.IsKeyword(last.text) || last.text == l.Headers.Constructor) && head.last().text != "." && next != "."; {
	case isMember && next == "(":
		return last.text, "function", ""
	case isMember && (len(all) > 1 || l.Headers.Notation != language.TypeLast), l.Indented && len(head) == 1 && lexical.Among(next, "= :") && !l.IsKeyword(last.text):
		return last.text, "variable", ""
	}
	return "", "", ""
}

// Inline returns the members that stand on the line of their type, each as if it had a line of its own.
func Inline(l *language.Language, line string) (members []string) {
	all, _ := scan(l, line).cutMarks()
	for _, bracket := range all {
		var items []tokens
		switch {
		case bracket.text == "(" && l.Headers.ListedInClass:
			items = slices.DeleteFunc(bracket.inside.split(","), func(item tokens) bool { return item.index("val var") < 0 })
		case bracket.text == "(" && all.index("record") >= 0:
			items = bracket.inside.split(",")
		case bracket.text == "{" && l.Headers.Notation == language.TypeLast:
			items = bracket.inside.split(";")
		case bracket.text == "{" && all.index("| ? =>") < 0:
			items = bracket.inside.split(", ;")
		}
		for _, item := range items {
			members = append(members, spell(item))
			for l.Headers.Notation == language.TypeLast && item.at(1).text == "," { // as in "x, y int"
				item = item[2:]
				members = append(members, spell(item))
			}
		}
	}
	return members
}

func declares(l *language.Language, word string) string {
	for entry := range strings.FieldsSeq(l.Headers.Declares) {
		if kind, ok := strings.CutPrefix(entry, word+"="); ok {
			return kind
		}
	}
	return ""
}

// declaredAfter reads what follows the word that opens a declaration.
func declaredAfter(l *language.Language, rest tokens, kind string) (name, _, owner string) {
	if receiver := rest.at(0); receiver.text == "(" && kind == "function" {
		owner, rest = receiver.inside.without("[").last().text, rest[1:]
	}
	rest = rest.without("< * mut ?")
	for rest.at(1).text == "." && len(rest) > 2 { // the type that it extends
		rest = rest[2:]
	}
	if !rest.at(0).isWord() {
		return "", "", ""
	}
	if body := rest.without("[").at(1).text; l.Headers.Notation == language.TypeLast && lexical.Among(body, "struct interface") && kind == "type" {
		kind = body
	}
	return rest[0].text, kind, owner
}

// Exported reports whether the header's own words let other packages use it. Its owner is that of [Source].
func (h *Header) Exported(owner *Header) bool {
	isOpen := owner != nil && owner.Has("interface trait enum")
	switch h.lang.Visibility {
	case language.ByCapital:
		return h.Name != "" && strings.ToLower(h.Name[:1]) != h.Name[:1]
	case language.ByUnderscore:
		return !strings.HasPrefix(h.Name, "_") || strings.HasSuffix(h.Name, "__")
	case language.ByCrate:
		return isOpen || h.Has("pub") && !h.Restricted
	case language.ByManifest:
		return h.Has("export") || owner != nil && !owner.Has("namespace") && !h.Has("private")
	}
	if h.lang.Headers.Notation == language.TypeFirst && !isOpen {
		return h.Has("public protected")
	}
	return !h.Has("private internal")
}
