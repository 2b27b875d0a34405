package tool

import (
	"fmt"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/reach"
	"example.com/codegraph/serve/internal/refactor"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/review"
	"example.com/codegraph/serve/internal/testrun"
)

// reviewOfRenames answers for edits that only rename. They change no behaviour, so
// what matters is what their plans still hold.
func reviewOfRenames(c *Call, files int, renames []review.Rename, done map[possibleuses.Spot]bool, cover *reach.Coverage) *render.Reply {
	p := &plan{Call: c, all: c}
	var pairs []string
	var left, possible, clashes, declared []query.Row
	covered := map[graph.Key]string{}
	for _, rename := range renames {
		s := rename.Symbol
		declared = append(declared, c.SymbolRow(s))
		if to, ok := covered[s.Key]; ok {
			if to != rename.To {
				p.warn("%s became %s, but what it must match became %s", s.ID(), rename.To, to)
			}
			continue
		}
		r := refactor.Rename(c.View, query.Target{s})
		for _, member := range r.Members {
			covered[member.Key] = rename.To
		}
		p.warnOfDependencies(r.Group, "name")
		if public, _ := refactor.Public(c.View, s); public && query.FileOrder(c.FileOf(s)) == 0 {
			p.warn("%s was public, so outside code may use it", s.Qualified)
		}
		pairs = append(pairs, s.Name+" to "+rename.To)
		possible, clashes = append(possible, r.Possible...), append(clashes, refactor.Clashes(c.View, r, rename.To)...)
		left = append(left, r.Remaining(c.View, done)...)
	}
	p.warnOfGenerators(declared)
	p.Lines = append(p.Lines, fmt.Sprintf("review of %s: only renames, of %s", render.Count(files, "file"), list(pairs)))
	p.Lines = append(p.Lines, prefixed("warning: ", p.warnings)...)
	p.Lines = append(p.Lines, prefixed("run the likeliest: ", testrun.Commands(c.View, reach.Symbols(cover.Tests[:min(len(cover.Tests), firstTests)])))...)
	p.Sections = []render.Section{{Title: "not yet updated", Style: render.Edits, Rows: query.OnePerLine(inOrder(left))}}
	p.section("clashes", "clashes", render.Uses, clashes)
	addPossible(c, &p.Reply, inOrder(possible), examples)
	return &p.Reply
}
