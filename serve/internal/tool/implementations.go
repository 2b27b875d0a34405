package tool

import (
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

var implementationsTool = &Tool{
	Name:    "implementations",
	Core:    true,
	Summary: "The types that implement or extend a type, or the methods that override a method.",
	Details: "Indirect ones count. In JSON, `relation` is `extends`, `implements` or `overrides`, and `direct` is false for a relation that follows from others. A dependency's symbol has no file.",
	Handler: handle(implementations),
}

type implementationsArgs struct {
	Target string `arg:"" help:"A name, Type.member, id or file:line."`
	Up     bool   `help:"The other way: what it implements, extends or overrides."`
}

func implementations(c *Call, args *implementationsArgs) (*render.Reply, error) {
	t, err := c.Resolve(args.Target)
	if err != nil {
		return nil, err
	}
	var rows []query.Row
	seen := map[graph.Key]bool{}
	add := func(other graph.Key, r graph.Relation) {
		if r.Kind > graph.Overrides || seen[other] {
			return
		}
		seen[other] = true
		row := c.SymbolRow(c.Symbol(other))
		row.Confidence = r.Confidence
		row.Fields = []query.Field{{Name: "relation", Value: r.Kind.String()}, {Name: "direct", Value: r.Direct}}
		rows = append(rows, row)
	}
	for _, s := range t {
		if args.Up {
			for _, r := range c.Above(s.Key) {
				add(r.To, r)
			}
			continue
		}
		for _, r := range c.Below(s.Key) {
			add(r.From, r)
		}
	}
	query.Sort(rows)
	if args.Up {
		return render.List("implemented or extended by "+t.ID(), render.Related, rows, append(tierNote(c.FileOf(t[0])), nearMatchNote(c, t)...)...), nil
	}
	return render.List("implementations of "+t.ID(), render.Related, rows, append(impreciseNote(c, t, telltales(c, t[0])), nearMatchNote(c, t)...)...), nil
}

// telltales returns the names of which an implementation spells at least one. A
// type may satisfy an interface without naming it, but not without its methods.
func telltales(c *Call, s *graph.Symbol) []string {
	names := []string{s.Name}
	if s.Kind == graph.KindInterface && !s.External() {
		for _, member := range c.SymbolsIn(s.File) {
			if member.Parent == s.Key && member.Kind.Callable() {
				return append(names, member.Name)
			}
		}
	}
	return names
}
