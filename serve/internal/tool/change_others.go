package tool

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

func (p *plan) signature(t query.Target) error {
	if t[0].Kind == graph.KindFile {
		return usagef("change signature: %s is a file; name a symbol in it", t.ID())
	}
	p.open("change the signature of "+t.ID(), t)
	if constructors := p.Constructors(t); constructors != nil {
		t = constructors
	}
	k := p.KinOf(t)
	p.warnOfDependencies(k, "signature")
	uses := p.References(k.Members)
	if t[0].Kind == graph.KindConstructor {
		uses = p.Callers(t)
	}
	rows := p.OccurrenceRows(uses)
	p.section("", "declarations", render.Sites, p.HeaderRows(k.Members))
	p.section("", "calls", render.Sites, withUse(rows, graph.UseCall))
	p.section("", "used as a value, so its type must still fit", render.Edits, query.OnePerLine(withUse(rows, graph.UseValue)))
	p.section("", "other uses", render.Edits,
		query.OnePerLine(withUse(rows, graph.UseRead, graph.UseWrite, graph.UseType, graph.UseExtends, graph.UseImplements)))
	p.section("", "imports", render.Edits, query.OnePerLine(withUse(rows, graph.UseImport)))
	p.newCode(t)
	p.Notes = gapNotes(p.Call, k.Members)
	return nil
}

func (p *plan) move(t query.Target) error {
	to := path.Clean(strings.ReplaceAll(p.to, `\`, "/"))
	if path.IsAbs(to) || strings.HasPrefix(to+"/", "../") {
		return usagef("change move: \"to\" must be a path within the repository, from its root, not %q", p.to)
	}
	m := p.Move(t, to)
	p.open(fmt.Sprintf("move %s to %s", t.ID(), to), t)
	p.section("", "to move", render.Outline, p.DeclarationRows(p.Moved(t)))
	if m.SameScope {
		p.Lines = append(p.Lines[:1], "it stays in its scope, so no use changes")
		return nil
	}
	if p.IsMember(t[0]) {
		p.warn("it is a member, so it needs a type in its new place; or move %s", p.Symbol(t[0].Parent).ID())
	}
	if m.Cycle != nil {
		p.warn("it makes an import cycle: %s", strings.Join(m.Cycle, " -> "))
		p.Fields = append(p.Fields, query.Field{Name: "cycle", Value: m.Cycle})
	}
	if m.Exposed != nil {
		p.warn("code that stays uses private names that would have to be exported: %s", ids(m.Exposed))
	}
	p.section("clashes", "clashes", render.Related, p.symbolRows(m.Clashes))
	p.section("", "imports to change", render.Edits, m.Imports)
	p.section("", "uses that need another import or qualifier", render.Edits, m.Uses)
	p.newCode(t)
	p.section("private", "private names that it would lose", render.Related, p.symbolRows(m.Private))
	p.section("needed", "names that it must import from its old place", render.Related, p.symbolRows(m.Needed))
	p.Notes = gapNotes(p.Call, t)
	return nil
}

func (p *plan) remove(t query.Target) error {
	r := p.Remove(t)
	var lines string
	for _, at := range p.Present([]query.Row{p.SymbolRow(t[0])}) {
		lines = fmt.Sprintf(" (lines %d-%d)", at.From, at.To)
	}
	p.open("remove "+t.ID()+lines, t)
	var above, below []*graph.Symbol
	for _, s := range t {
		for _, rel := range p.Above(s.Key) {
			if rel.Kind == graph.Overrides && rel.Direct {
				above = append(above, p.Symbol(rel.To))
			}
		}
		for _, rel := range p.Below(s.Key) {
			if rel.Kind <= graph.Overrides && !p.Symbol(rel.From).External() {
				below = append(below, p.Symbol(rel.From))
			}
		}
	}
	if above != nil {
		p.warn("it implements or overrides %s, so its type may stop fitting or behave otherwise", ids(above))
	}
	code, _ := p.NewText(t)
	p.Sections = []render.Section{{Title: "still used", Style: render.Uses, Rows: p.merged(p.OccurrenceRows(r.Uses), code)}}
	p.section("implementations", "implemented or extended by", render.Related, p.symbolRows(below))
	dead := p.symbolRows(r.Dead)
	for i := range dead {
		if public, _ := p.Public(p.Symbol(dead[i].Symbol)); public {
			dead[i].Fields = []query.Field{{Name: "public", Value: true, Mark: "public"}}
		}
	}
	p.section("dead", "unused without it", render.Related, dead)
	p.Notes = gapNotes(p.Call, t)
	return nil
}

// manySymbols is how many symbols of a dependency get a list each.
const manySymbols = 20

func (p *plan) replace(target string) error {
	name, symbols, err := p.ResolveDependency(target)
	if err == nil && symbols == nil {
		var t query.Target
		if t, err = p.Resolve(target); err == nil {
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
	for _, rows := range p.UsesBySymbol(symbols) {
		s := p.Symbol(rows[0].Used)
		for i := range rows {
			rows[i].Fields = []query.Field{{Name: "symbol", Value: s.ID()}}
		}
		imports = append(imports, withUse(rows, graph.UseImport)...)
		if rows = slices.DeleteFunc(rows, func(r query.Row) bool { return r.Use == graph.UseImport }); len(rows) > 0 {
			label := strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(s.ID(), graph.ExternalPrefix), name), ":/.")
			label = cmp.Or(label, name)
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
		for line := range slices.Chunk(tally, manySymbols) {
			p.Lines = append(p.Lines, list(line))
		}
		p.Sections = []render.Section{{Title: "uses", Style: render.Edits, Rows: all}}
	}
	query.Sort(imports)
	p.section("", "imports", render.Edits, query.OnePerLine(imports))
	p.section("manifests", "manifests", render.Edits, p.ManifestRows(name, symbols[0].Key))
	p.Notes = impreciseNote(p.Call, symbols[:1], []string{name})
	if slices.ContainsFunc(imports, func(r query.Row) bool { return r.Confidence == graph.Inferred && r.File.Tier == graph.TierPrecise }) {
		p.Notes = append(p.Notes, "the indexer did not have the dependency, so uses of its types' members may be missing")
	}
	return nil
}
