package query

import (
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/spelling"
)

// Sought is some symbols, by the name under which their spellings are found.
type Sought map[string][]Candidate

// A Candidate is a symbol that a spelling may mean. It stands for all of its name that have the same traits.
type Candidate struct {
	*graph.Symbol
	spelling.Traits
}

// Seek prepares to look for the spellings of some symbols.
func (v *View) Seek(symbols []*graph.Symbol) Sought {
	type kind struct {
		name string
		spelling.Traits
	}
	sought, seen := Sought{}, map[kind]bool{}
	for _, s := range v.WithClasses(symbols) {
		parent := v.Symbol(s.Parent)
		k := kind{spelling.NameOf(s, parent), spelling.TraitsOf(s, parent, v.Home(s))}
		if !seen[k] && k.name != "" {
			seen[k], sought[k.name] = true, append(sought[k.name], Candidate{s, k.Traits})
		}
	}
	return sought
}

// Meant returns a symbol that a spelling may mean, or nil.
func (s Sought) Meant(name string, form graph.Form, in *spelling.Origin) *graph.Symbol {
	if i := slices.IndexFunc(s[name], func(c Candidate) bool { return c.Fit(form, in) }); i >= 0 {
		return s[name][i].Symbol
	}
	return nil
}
