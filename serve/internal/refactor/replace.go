package refactor

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/spelling"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/testrun"
)

// ResolveDependency finds the symbols that the code uses of a package and of
// those below it. The last part of its path will do. It gives no symbols and no
// error if there is no such package.
func ResolveDependency(v *query.View, text string) (name string, symbols []*graph.Symbol, err error) {
	packages, err := v.DB.PackagesOutside()
	v.Check(err)
	text = strings.TrimPrefix(strings.TrimSpace(text), graph.ExternalPrefix)
	below := func(root string) (all []*graph.Symbol) {
		for _, p := range packages {
			if rest, ok := strings.CutPrefix(p, graph.ExternalPrefix+root); ok && (rest == "" || rest[0] == '/' || rest[0] == '.') {
				all = append(all, v.Keep(v.DB.SymbolsOutside(p))...)
			}
		}
		return all
	}
	symbols = below(text)
	if symbols != nil {
		return text, symbols, nil
	}
	var roots []string
	for _, p := range packages {
		p = strings.TrimPrefix(p, graph.ExternalPrefix)
		if prefix, _, ok := strings.Cut(p+"/", "/"+text+"/"); ok {
			roots = append(roots, prefix+"/"+text)
		} else if query.EndsWith(query.WithoutVersion(query.Dots(p)), text) && strings.Contains(p, "/") {
			roots = append(roots, p)
		}
	}
	slices.Sort(roots)
	switch roots = slices.Compact(roots); len(roots) {
	case 0:
		return "", nil, nil
	case 1:
		return roots[0], below(roots[0]), nil
	}
	ambiguous := &query.TargetError{Kind: query.ErrAmbiguous, Problem: fmt.Sprintf("%q has %d matches", text, len(roots))}
	for _, root := range roots {
		ambiguous.Candidates = append(ambiguous.Candidates, below(root)[:1])
	}
	return "", nil, ambiguous
}

// UsesBySymbol returns the lines that use each of the symbols that has any, the most used first.
func UsesBySymbol(v *query.View, symbols []*graph.Symbol) (lists [][]query.Row) {
	for uses := usesOf(v, symbols); len(uses) > 0; {
		n := 1
		for n < len(uses) && uses[n].Symbol == uses[0].Symbol {
			n++
		}
		lists, uses = append(lists, query.OnePerLine(v.OccurrenceRows(uses[:n]))), uses[n:]
	}
	slices.SortStableFunc(lists, func(a, b []query.Row) int { return len(b) - len(a) })
	return lists
}

// UnparsedImports returns the lines that name a dependency in source that was not parsed, such as a component.
func UnparsedImports(v *query.View, name string, dependency *graph.Symbol) (rows []query.Row) {
	traits := spelling.TraitsOf(dependency, new(graph.Symbol), v.Home(dependency))
	for _, file := range filesHolding(v, name) {
		origin := spelling.OriginOf(file, string(v.IndexedText(file.Key).Line(1)))
		if file.Tier == graph.TierText && origin.IsCode() && traits.Fit(graph.FormUnparsed, &origin) {
			for _, m := range matchesIn(v, file, name) {
				row := matchRow(v, m, dependency.Key)
				row.Form = graph.FormUnparsed
				rows = append(rows, row)
			}
		}
	}
	return v.Present(rows)
}

// ManifestRows returns the lines of manifests that name a dependency.
func ManifestRows(v *query.View, name string, dependency graph.Key) (rows []query.Row) {
	files := v.Files()
	for i := range files {
		base := path.Base(files[i].Path)
		if strings.HasPrefix(base, "requirements") || testrun.IsManifest(base) {
			for _, m := range matchesIn(v, &files[i], name) {
				rows = append(rows, matchRow(v, m, dependency))
			}
		}
	}
	return query.OnePerLine(rows)
}
