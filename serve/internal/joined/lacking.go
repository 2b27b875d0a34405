package joined

import (
	"slices"

	"example.com/codegraph/internal/graph"
)

// UsesOfLacking returns where the other members take a name from a value of a local type that has no such member.
func (d *DB) UsesOfLacking(typ graph.Key, name string) (uses []graph.Occurrence, _ error) {
	f := newFollower(d.shelf, &ties{of: make([][]Tie, len(d.Members))}) // with none, it binds what it meets
	for _, user := range d.others(d.Local, func(m *Member) bool { return d.Reaches(m, d.Local) }) {
		f.trim()
		f.check(user.DB.EachChain(func(c *graph.Chain) {
			member := c.Formula
			for member != nil && (member.Op == graph.OverloadOf || member.Op == graph.FirstOf) {
				member = member.Operand(0)
			}
			if member == nil || member.Op != graph.MemberOf || member.Name != name {
				return
			}
			f.steps, f.meanings = 0, nil
			if f.meaning(user, c.Formula).value == nil && f.isOfType(f.meaning(user, member.Operand(0)).value, typ) {
				o := c.Occurrence
				user.raiseOccurrence(&o)
				o.Symbol, o.Confidence = typ, graph.Inferred
				uses = append(uses, o)
			}
		}))
	}
	return uses, f.err
}

// isOfType reports whether a value has the members of a type.
func (f *follower) isOfType(v value, typ graph.Key) bool {
	if v = f.unalias(v); v == nil || v.Symbol == 0 {
		return false
	}
	return slices.ContainsFunc(f.lineage(v), func(owner value) bool { return owner.Symbol == typ })
}
