package query

import (
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/dialect"
)

// MaxRead is how many files are read to see whether they hold a name. Where more
// are imprecise, any of them could.
const MaxRead = 64

// A scope is the files of a language, with or without test data.
type scope struct {
	language string
	fixtures bool
}

// ImpreciseFiles returns the files that no indexer resolved and that could use
// a target: those that share a language with it and spell one of the names.
func (v *View) ImpreciseFiles(t Target, names []string) []graph.FileKey {
	home := v.FileOf(t[0])
	if t[0].External() {
		// A dependency's symbol has the language of the code that uses it.
		if uses := v.OccurrencesOf(t[0].Key); len(uses) > 0 {
			home = v.File(uses[0].File)
		}
	}
	var keys []graph.FileKey
	for _, language := range dialect.Family(home.Language) {
		in := scope{language, home.Cause == graph.Fixture} // test data is a project of its own
		if _, known := v.imprecise[in]; !known {
			found, err := v.DB.ImpreciseFiles(in.language, in.fixtures)
			v.Check(err)
			v.imprecise[in] = found
		}
		keys = append(keys, v.imprecise[in]...)
	}
	if len(keys) > MaxRead {
		return keys
	}
	return slices.DeleteFunc(keys, func(key graph.FileKey) bool {
		if text := v.IndexedText(key).Bytes; len(text) > 0 {
			return !slices.ContainsFunc(names, func(name string) bool { return dialect.Spells(text, name) })
		}
		f := v.File(key) // with no text to go by, only an empty file is ruled out
		return f.Lines == 0 && f.Tier != graph.TierOmitted
	})
}

// CalledAs returns the names that a call of a target is written with: its own,
// and for a constructor those of its classes.
func (v *View) CalledAs(t Target) []string {
	names := []string{t[0].Name}
	for _, s := range t {
		if s.Kind != graph.KindConstructor {
			continue
		}
		for _, r := range v.Above(s.Key) {
			if name := v.Symbol(r.To).Name; r.Kind == graph.Constructs && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Unresolved returns the first calls, at most limit, that bear one of the names
// and have no known target, and how many there are in all.
func (v *View) Unresolved(names []string, limit int) (first []graph.Unresolved, total int) {
	for _, name := range names {
		calls, n, err := v.DB.UnresolvedNamed(name, limit)
		v.Check(err)
		first, total = append(first, calls...), total+n
	}
	return first[:min(len(first), limit)], total
}
