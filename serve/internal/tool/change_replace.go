package tool

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/downstream"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/refactor"
	"example.com/codegraph/serve/internal/render"
)

// manySymbols is how many symbols of a dependency get a list each.
const manySymbols = 20

func (p *plan) replace(target string) error {
	name, symbols, err := refactor.ResolveDependency(p.View, target)
	if err == nil && symbols == nil {
		var t query.Target
		t, err = p.Resolve(target)
		if err == nil {
			name, symbols = t.ID(), p.Contents(t[0])
		}
	}
	if err != nil {
		return err
	}
	type count struct {
		ID    string `json:"id"`
		Lines int    `json:"lines"`
	}
	counts := []count{}
	var imports []query.Row
	var tally []string
	for _, rows := range refactor.UsesBySymbol(p.View, symbols) {
		s := p.Symbol(rows[0].Used)
		for i := range rows {
			rows[i].Fields = []query.Field{{Name: "symbol", Value: s.ID()}}
		}
		imports = append(imports, withUse(rows, graph.UseImport)...)
		rows = slices.DeleteFunc(rows, func(r query.Row) bool { return r.Use == graph.UseImport })
		if len(rows) > 0 {
			label := query.AsWritten(s)
			counts, tally = append(counts, count{s.ID(), len(rows)}), append(tally, fmt.Sprint(label, " ", len(rows)))
			p.section("", label, render.Edits, rows)
		}
	}
	p.Lines = []string{fmt.Sprintf("replace %s: the code uses %s of it", name, render.Count(len(counts), "symbol"))}
	p.Fields = []query.Field{{Name: "target", Value: name}, {Name: "symbols", Value: counts}}
	if len(counts) > manySymbols {
		var all []query.Row
		for _, s := range p.Sections {
			all = append(all, s.Rows...)
		}
		query.Sort(all)
		if !p.Page.JSON { // only there does a row say which symbol it uses
			all = query.OnePerLine(all)
		}
		for line := range slices.Chunk(tally, manySymbols) {
			p.Lines = append(p.Lines, list(line))
		}
		p.Sections = []render.Section{{Title: "uses", Style: render.Edits, Rows: all}}
	}
	query.Sort(imports)
	p.section("", "imports", render.Edits, query.OnePerLine(imports))
	p.section("manifests", "manifests", render.Edits, refactor.ManifestRows(p.View, name, symbols[0].Key))
	p.possible(possibleuses.Of(p.View, symbols), refactor.UnparsedImports(p.View, name, symbols[0]))
	if slices.ContainsFunc(imports, func(r query.Row) bool { return r.Confidence == graph.Inferred && r.File.Tier == graph.TierPrecise }) {
		p.Notes = append(p.Notes, "the indexer did not have the dependency, so uses of its types' members may be missing")
	}
	if !symbols[0].External() {
		p.elsewhere(render.Edits, func(u *downstream.Users) (_, _ []query.Row) { return u.Naming(symbols...), u.Possible(symbols...) })
	}
	return nil
}
