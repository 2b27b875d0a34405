package enrich

import (
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
)

// isEntryFile reports whether a convention loads a file, and so may use all that it exports.
func (p *projects) isEntryFile(f *graph.File) bool {
	stem := strings.TrimSuffix(f.Path, path.Ext(f.Path))
	if dir := path.Dir(stem); path.Base(stem) == "index" && (p.packages[dir] != nil || path.Base(dir) == "src") {
		return true
	}
	return slices.ContainsFunc(f.Lang().Conventions, func(c language.Convention) bool {
		return p.dependsOn(f.Path, c.Needs) && language.MatchesAny(c.Files, "**/", stem)
	})
}

// isEntryFunction reports whether a convention calls a top-level function by its name.
func isEntryFunction(g *graph.Graph, s *graph.Symbol) bool {
	calls := func(c language.Convention) bool { return language.MatchesAny(c.Functions, "", s.Name) }
	return s.Flags&graph.Exported != 0 && isTopLevel(g, s) && slices.ContainsFunc(g.File(s.File).Lang().Conventions, calls)
}
