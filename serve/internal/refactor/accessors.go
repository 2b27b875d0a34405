package refactor

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
)

var accessorMark = query.Field{Name: "accessor", Value: true, Mark: "accessor"}

// isGeneratedUse reports whether a compiler found that a row uses a field through a
// method that is generated from it, as Lombok's are. The row must not spell the field's name.
func isGeneratedUse(v *query.View, row *query.Row, field *graph.Symbol) bool {
	return field.Kind == graph.KindField && row.Confidence != graph.Inferred && row.File.Lang().Accessors && row.File.Tier == graph.TierPrecise &&
		!field.External() && v.File(field.File).Lang().Accessors
}

// accessorSiblings returns the further methods that must keep one name with those tied to a field's accessors.
func accessorSiblings(v *query.View, members []*graph.Symbol) []*graph.Symbol {
	methods := query.Where(possibleuses.AccessorTies(v, members), func(s *graph.Symbol) bool { return s.Kind == graph.KindMethod })
	if len(methods) == 0 {
		return nil
	}
	return GroupOf(v, methods).Members[len(methods):]
}

// accessorPrefix returns the "get" of a getSeat at a spot, if the word is made from the name in that way.
func accessorPrefix(v *query.View, at possibleuses.Spot, name string) string {
	_, from := splitAt(v, at)
	word := string(from[:len(from)-len(bytes.TrimLeftFunc(from, lines.InName))])
	for _, prefix := range []string{"get", "set", "is", "with", "clear"} {
		if rest, ok := strings.CutPrefix(word, prefix); ok && rest == capital(name) {
			return prefix
		}
	}
	return ""
}

// nameColumn returns where the name starts in an edit's word: in an accessor, after the prefix.
func nameColumn(v *query.View, edit *query.Row) int32 {
	if !slices.Contains(edit.Fields, accessorMark) {
		return edit.Col
	}
	word, _ := linediff.WordAt(v.Text(edit.File).Line(edit.Line), edit.Col)
	return edit.Col + int32(len(word)-len(strings.TrimLeftFunc(word, unicode.IsLower)))
}

// AccessorName returns the name of a field's generated method.
func AccessorName(prefix, field string) string { return prefix + capital(field) }

func capital(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}
