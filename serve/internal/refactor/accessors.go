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
// method that is generated from it, as Lombok's are, and Kotlin's for Java. The row must not spell the field's name.
func isGeneratedUse(v *query.View, row *query.Row, field *graph.Symbol) bool {
	isProperty := (field.Kind == graph.KindProperty || field.Kind == graph.KindVariable) && isForeign(v, row, field)
	return (field.Kind == graph.KindField || isProperty) && row.Confidence != graph.Inferred && row.File.Lang().Accessors && row.File.Tier == graph.TierPrecise &&
		!field.External() && v.File(field.File).Lang().Accessors
}

// isForeign reports whether a row uses a symbol from another language, where both have accessors.
func isForeign(v *query.View, row *query.Row, s *graph.Symbol) bool {
	return row.IsUse() && !s.External() && row.File.Language != v.FileOf(s).Language && row.File.Lang().Accessors && v.FileOf(s).Lang().Accessors
}

// hasFixedName reports whether Java calls a Kotlin symbol by a name that @JvmName gives it, and that a rename leaves.
func hasFixedName(v *query.View, row *query.Row, s *graph.Symbol) bool {
	if !isForeign(v, row, s) {
		return false
	}
	word, _ := linediff.WordAt(v.IndexedText(row.File.Key).Line(row.Line), row.Col)
	for n := s.StartLine; n <= s.EndLine && !s.Kind.IsType(); n++ {
		if _, given, ok := bytes.Cut(v.IndexedText(s.File).Line(n), []byte("JvmName(")); ok && bytes.Contains(given, []byte(`"`+word+`"`)) {
			return true
		}
	}
	return false
}

// takeCounterparts removes and returns the members that are named otherwise in their language, as a getter is beside the property that it implements.
func (r *Renaming) takeCounterparts(v *query.View) []*graph.Symbol {
	first := r.Members[0]
	differs := func(s *graph.Symbol) bool {
		return s.Name != first.Name && !s.External() && v.FileOf(s).Lang().Accessors
	}
	taken := query.Where(r.Members, differs)
	r.Members = slices.DeleteFunc(r.Members, differs)
	return taken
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
