package query

import (
	"bytes"
	"path"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/worktree"
)

// An edit can change what a name means in code that it does not touch:
//
//	type S struct{ d Disk }   becomes   type S struct{ d Mem }
//	func Run(s S) { s.d.put() }         in another file
//
// Run uses S.d, which has lost a type, so each member that Run names is in doubt.
// So is a name in the importers of a module that now passes on another of that name.
type retyped struct {
	users    map[graph.Key]bool
	imported map[importedName]bool
}

type importedName struct {
	file   graph.FileKey
	symbol graph.Key
}

// HasRetyped reports whether any edit puts uses in other places in doubt.
func (v *View) HasRetyped() bool {
	r := v.retyped()
	return len(r.users)+len(r.imported) > 0
}

// IsRetyped reports whether an edit elsewhere may have changed what a use means.
func (v *View) IsRetyped(file graph.FileKey, within, used graph.Key) bool {
	r := v.retyped()
	return r.imported[importedName{file, used}] || r.users[within] && v.IsMember(v.Symbol(used))
}

func (v *View) retyped() *retyped {
	if v.overlay.retyped == nil {
		v.overlay.retyped = &retyped{map[graph.Key]bool{}, map[importedName]bool{}}
		for _, c := range v.Changes().All() {
			if c.Was != nil && c.Is != nil && c.Was.IsCode() && !v.Stale(c) {
				v.readRetyped(c, v.overlay.retyped)
			}
		}
	}
	return v.overlay.retyped
}

func (v *View) readRetyped(c *worktree.Change, r *retyped) {
	d := v.Diff(c)
	if len(d.Hunks) == 0 {
		return
	}
	all := v.OccurrencesIn(c.Was.Key, d.Hunks[0].Old, d.Hunks[len(d.Hunks)-1].OldEnd)
	holders, passed, leadsElsewhere := map[graph.Key]bool{}, map[graph.Key]bool{}, false
	for _, o := range all {
		now := d.New.Line(d.ToNew(o.Line))
		if d.Kept(o.Line) || now == nil {
			continue
		}
		used, holder := v.Symbol(o.Symbol), v.Symbol(o.Within)
		givesType := !holder.Kind.Callable() || o.Line == holder.Line || bytes.HasPrefix(bytes.TrimSpace(now), []byte("return"))
		switch {
		case o.Use == graph.UseImport && used.Kind != graph.KindFile:
			passed[o.Symbol] = true
		case o.Use == graph.UseImport:
			module := strings.TrimSuffix(used.Name, path.Ext(used.Name))
			leadsElsewhere = leadsElsewhere || !lines.Spells(now, module)
		case used.Kind.IsType() && givesType && !lines.Spells(now, used.Name):
			holders[o.Within] = true
		}
	}
	for holder := range holders {
		for _, o := range v.OccurrencesOf(holder) {
			r.users[o.Within] = true
		}
	}
	if !leadsElsewhere {
		return
	}
	for _, o := range v.OccurrencesOf(c.Was.Symbol) {
		for symbol := range passed {
			r.imported[importedName{o.File, symbol}] = true
		}
	}
}
