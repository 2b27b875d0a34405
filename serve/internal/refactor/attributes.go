package refactor

import (
	"bytes"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
)

// variableSign starts the name of a Ruby instance variable.
const variableSign = "@"

// isAttribute reports whether Ruby makes a symbol from the instance variable of its name.
func isAttribute(s *graph.Symbol) bool {
	return s.Kind == graph.KindProperty && strings.HasPrefix(s.Signature, "attr_")
}

// variablesOf returns the instance variables that an attribute would stand for if it had a name, and those of other classes.
func variablesOf(v *query.View, attribute *graph.Symbol, name string) (own, others []*graph.Symbol) {
	if !isAttribute(attribute) {
		return nil, nil
	}
	for _, s := range spelled(v, variableSign+query.WithoutSetterSign(name)) {
		if shareScope(v, attribute, s) {
			own = append(own, s)
		} else {
			others = append(others, s)
		}
	}
	return own, others
}

// variableRows returns the places of some instance variables, each just past its sign.
func variableRows(v *query.View, variables []*graph.Symbol) []query.Row {
	rows := slices.Concat(v.DeclarationRows(variables), v.OccurrenceRows(usesOf(v, variables)))
	for i := range rows {
		rows[i].Col++
	}
	return rows
}

// strayVariables returns the instance variables of an attribute's name that are no symbol's, as in a class that only reads one.
func strayVariables(v *query.View, attribute *graph.Symbol, known []*graph.Symbol) (rows []query.Row) {
	if !isAttribute(attribute) {
		return nil
	}
	taken, name := spotsOf(v, known), query.WithoutSetterSign(attribute.Name)
	for _, file := range filesHolding(v, variableSign+name) {
		for _, m := range matchesIn(v, file, name) {
			before, _ := splitAt(v, m.Spot)
			sign := possibleuses.Spot{File: m.File, Line: m.Line, Col: m.Col - 1}
			if !m.prose && bytes.HasSuffix(before, []byte(variableSign)) && !taken[sign] && v.File(m.File).Language == v.FileOf(attribute).Language {
				rows = append(rows, matchRow(v, m, attribute.Key))
			}
		}
	}
	return v.Present(rows)
}

// otherHalves returns the setters of a reader, or the readers of a setter, that must keep one name with it:
// a use such as x.size += 1 calls both, or both are made from one instance variable.
func otherHalves(v *query.View, members []*graph.Symbol) []*graph.Symbol {
	first := members[0]
	other := query.WithoutSetterSign(first.Name)
	if other == first.Name {
		other += "="
	}
	halves := spelled(v, other)
	if halves == nil {
		return nil
	}
	shared := sharingUses(v, members, halves)
	return query.Where(halves, func(s *graph.Symbol) bool {
		return slices.Contains(shared, s) || isAttribute(first) && isAttribute(s) && shareScope(v, first, s)
	})
}
