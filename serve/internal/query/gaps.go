package query

import (
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/lines"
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

// A Gap is the files that no indexer resolved, or the first of them.
type Gap struct {
	Files []graph.FileKey
	Total int
}

// ImpreciseFiles returns the gap in which a target could be used: the files that
// share a language with it and spell one of the names.
func (v *View) ImpreciseFiles(t Target, names []string) (gap Gap) {
	home := v.FileOf(t[0])
	if t[0].External() {
		// A dependency's symbol has the language of the code that uses it.
		if uses := v.OccurrencesOf(t[0].Key); len(uses) > 0 {
			home = v.File(uses[0].File)
		}
	}
	for _, language := range dialect.Family(home.Language) {
		all := v.gapIn(scope{language, home.Cause == graph.Fixture}) // test data is a project of its own
		gap.Files, gap.Total = append(gap.Files, all.Files...), gap.Total+all.Total
	}
	if gap.Total > MaxRead {
		return gap
	}
	gap.Files = slices.DeleteFunc(gap.Files, func(key graph.FileKey) bool {
		if text := v.IndexedText(key).Bytes; len(text) > 0 {
			return !slices.ContainsFunc(names, func(name string) bool { return lines.Spells(text, name) })
		}
		f := v.File(key) // with no text to go by, only an empty file is ruled out
		return f.Lines == 0 && f.Tier != graph.TierOmitted
	})
	return Gap{gap.Files, len(gap.Files)}
}

func (v *View) gapIn(in scope) Gap {
	gap, known := v.gaps[in]
	if !known {
		var err error
		gap.Files, gap.Total, err = v.DB.ImpreciseFiles(in.language, in.fixtures, MaxRead)
		v.Check(err)
		v.gaps[in] = gap
	}
	return gap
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
