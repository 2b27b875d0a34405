package tool

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/downstream"
	"example.com/codegraph/serve/internal/possibleuses"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/refactor"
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
	k := refactor.GroupOf(p.View, t)
	p.warnOfDependencies(k, "signature")
	uses := append(p.References(k.Members), query.Where(p.Callers(k.Members), query.IsIndirect)...)
	if t[0].Kind == graph.KindConstructor {
		uses = p.Callers(t)
	}
	rows := p.OccurrenceRows(uses)
	p.section("", "declarations", render.Sites, refactor.HeaderRows(p.View, k.Members))
	p.section("", "calls", render.Sites, withUse(rows, graph.UseCall))
	p.section("", "used as a value, so its type must still fit", render.Edits, query.OnePerLine(withUse(rows, graph.UseValue)))
	p.section("", "other uses", render.Edits,
		query.OnePerLine(withUse(rows, graph.UseRead, graph.UseWrite, graph.UseType, graph.UseExtends, graph.UseImplements)))
	p.section("", "imports", render.Edits, query.OnePerLine(withUse(rows, graph.UseImport)))
	p.newCode(t)
	p.possible(possibleuses.Of(p.View, k.Members), refactor.Alike(p.View, k.Members))
	p.notePeers(k.Members)
	p.elsewhere(render.Sites, func(u *downstream.Users) (_, _ []query.Row) { return resignedElsewhere(u, k.Members) })
	admitLostValues(p.Call, &p.Reply, t)
	return nil
}

// destination returns the path that a move leads to.
func (p *plan) destination() (string, error) {
	to := path.Clean(strings.ReplaceAll(p.to, `\`, "/"))
	if path.IsAbs(to) || filepath.VolumeName(to) != "" || strings.HasPrefix(to+"/", "../") {
		return "", usagef("change move: \"to\" must be a path within the repository, from its root, not %q", p.to)
	}
	return to, nil
}

func (p *plan) move(t query.Target) error {
	to, err := p.destination()
	if err != nil {
		return err
	}
	m := refactor.Move(p.View, t, to)
	patch, left, err := m.Patch(p.View, t)
	if err != nil {
		p.refuse("%v", err)
	}
	p.patch = patch
	if err == nil {
		p.warnings = append(p.warnings, m.Risks...)
	}
	p.open(fmt.Sprintf("move %s to %s", t.ID(), to), t)
	p.section("", "to move", render.Outline, p.DeclarationRows(refactor.Moved(p.View, t)))
	p.section("paths", "paths and names to check", render.Edits, query.OnePerLine(inOrder(left)))
	if risk := refactor.BuildChange(p.FileOf(t[0]), to); risk != "" {
		p.warn("%s", risk)
	}
	if m.SameScope {
		p.Lines = append(p.Lines[:1], "it stays in its scope, so no use changes")
		if t[0].Kind == graph.KindFile {
			p.possible(possibleuses.Of(p.View, t))
		}
		return nil
	}
	if p.IsMember(t[0]) {
		p.warn("it is a member, so it needs a type in its new place; or move %s", p.Symbol(t[0].Parent).ID())
	}
	if p.IsHook(t[0]) {
		p.warn("a framework may use it by its name or its place")
	}
	if m.Cycle != nil {
		p.warn("it makes an import cycle: %s", strings.Join(m.Cycle, " -> "))
		p.Fields = append(p.Fields, query.Field{Name: "cycle", Value: m.Cycle})
	}
	if m.Exposed != nil {
		p.warn("code that stays uses private names that would have to be exported: %s", ids(m.Exposed))
	}
	p.section("clashes", "clashes", render.Related, p.SymbolRows(m.Clashes))
	p.section("", "imports to change", render.Edits, m.Imports)
	p.section("", "imports to remove, since it is declared there", render.Edits, m.Needless)
	p.section("", "uses that need another import or qualifier", render.Edits, m.Uses)
	if code := p.NewCode(t); code != nil {
		p.refuse("%s:%d changed since indexing; run `cg index`", code[0].File.Path, code[0].Line)
	}
	p.warnOfGenerators(slices.Concat(m.Imports, p.SymbolRows(t)))
	p.newCode(t)
	p.section("private", "private names that it would lose", render.Related, p.SymbolRows(m.Private))
	p.section("needed", "names that it must import from its old place", render.Related, p.SymbolRows(m.Needed))
	p.possible(refactor.PossibleUsers(p.View, t))
	p.elsewhere(render.Edits, func(u *downstream.Users) (_, _ []query.Row) { return movedElsewhere(u, t) })
	return nil
}

func (p *plan) remove(t query.Target) error {
	p.Call = p.all // it has no patch, and what other repositories use is not dead
	r := refactor.Remove(p.View, t)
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
	if user := p.UnnamedUser(t[0]); user != "" && above == nil {
		p.warn("%s", user)
	}
	if above != nil {
		p.warn("it implements or overrides %s, so its type may stop fitting or behave otherwise", ids(above))
	}
	used := query.OnePerLine(inOrder(p.Present(p.OccurrenceRows(r.Uses)), p.NewCode(t)))
	p.Sections = []render.Section{{Title: "still used", Style: render.Uses, Rows: used, Unproven: p.UnnamedUser(t[0]) != ""}}
	possible, heirs := refactor.PossibleUsers(p.View, t), p.SymbolRows(below)
	p.possible(possible)
	p.section("implementations", "implemented or extended by", render.Related, heirs)
	p.countElsewhere(used, heirs, query.OnePerLine(inOrder(possible)))
	dead := p.SymbolRows(r.Dead)
	dead = slices.DeleteFunc(dead, downstream.IsElsewhere)
	for i := range dead {
		if public, _ := refactor.Public(p.View, p.Symbol(dead[i].Symbol)); public {
			dead[i].Fields = []query.Field{{Name: "public", Value: true, Mark: "public"}}
		}
	}
	p.section("dead", "unused without it", render.Related, dead)
	return nil
}
