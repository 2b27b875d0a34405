package tool

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
	"example.com/codegraph/serve/internal/valueflow"
)

func (p *plan) extract(target string) error {
	if _, _, _, ok := parseRange(target); !ok {
		return usagef("change extract: the target must be file:from-to, not %q", target)
	}
	lines, err := sourceRows(p.Call, target)
	if err != nil {
		return err
	}
	file, from, to := lines[0].File, lines[0].From, lines[0].To
	around, err := p.Resolve(fmt.Sprintf("%s:%d", file.Path, from))
	if err != nil {
		return err
	}
	if change := p.Changes().Of(file); change != nil {
		diff := p.Diff(change)
		if oldFrom, oldTo := diff.ToOld(from), diff.ToOld(to); oldFrom != 0 && oldTo-oldFrom == to-from {
			from, to = oldFrom, oldTo
		} else {
			return usagef("change extract: those lines changed since indexing; run `cg index`")
		}
		p.warn("the file changed since indexing, and uses on its new lines are not seen")
	}
	function, t := around[0], valueflow.New(p.View)
	outermost := function // its variables are in reach too
	// Symbols are in source order, which also keeps a damaged graph's cycle from hanging the call.
	for outermost.Parent < outermost.Key && p.Symbol(outermost.Parent).Kind.Callable() {
		outermost = p.Symbol(outermost.Parent)
		if from <= function.StartLine || to > function.EndLine {
			function = outermost
		}
	}
	if err := needFlow(p.Call, t, "change extract", function); err != nil {
		return err
	}
	if to > function.EndLine {
		return usagef("change extract: the lines must lie in one function, and %s ends before the last of them", function.ID())
	}
	x := t.Extract(outermost, function.File, from, to)
	p.Lines = []string{fmt.Sprintf("extract %s from %s", target, function.ID())}
	for _, part := range []struct {
		name, title string
		crossings   []valueflow.Crossing
	}{{"inputs", "flows in", x.In}, {"outputs", "flows out", x.Out}, {"mutated", "changed in place", x.Mutated}} {
		names, rows := []string{}, []query.Row(nil)
		for _, crossing := range part.crossings {
			row := eventRow(p.Call, function, crossing.Name, crossing.Event)
			row.Fields[0].Mark = crossing.Name
			names, rows = append(names, crossing.Name), append(rows, row)
		}
		p.Fields = append(p.Fields, query.Field{Name: part.name, Value: names})
		if len(names) > 0 || part.name != "mutated" {
			p.Lines = append(p.Lines, part.title+": "+cmp.Or(strings.Join(names, ", "), "nothing"))
		}
		query.Sort(rows)
		p.section("", part.title+", first at", render.Edits, rows)
	}
	var jumps []query.Row
	for _, e := range x.Jumps {
		jumps = append(jumps, eventRow(p.Call, function, "", e))
	}
	p.section("", "jumps that leave the lines, or depend on their function", render.Edits, jumps)
	if jumps != nil {
		p.warn("control can leave at %s, which the new function must report to its caller", render.Count(len(jumps), "place"))
	}
	return nil
}
