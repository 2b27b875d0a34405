package tool

import (
	"fmt"
	"slices"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
	"example.com/codegraph/serve/internal/render"
)

// examples is how many places a note names.
const examples = 3

// gapNotes says where further uses of a target could hide, if anywhere.
func gapNotes(c *Call, t query.Target) []string {
	names := c.CalledAs(t)
	return append(unresolvedNote(c, t, names), impreciseNote(c, t, names)...)
}

func unresolvedNote(c *Call, t query.Target, names []string) []string {
	calls, total := c.Unresolved(names, examples)
	if total == 0 || t[0].Qualified == "" {
		return nil
	}
	var rows []query.Row
	for _, u := range calls {
		rows = append(rows, query.Row{File: c.File(u.File), Line: u.Line, Col: u.Col, Symbol: u.Within})
	}
	var places []string
	for _, r := range c.Present(rows) {
		places = append(places, fmt.Sprintf("%s:%d", r.File.Path, r.Line))
	}
	return []string{fmt.Sprintf("%s of this name could not be resolved: %s", render.Count(total, "call"), some(places, total))}
}

func impreciseNote(c *Call, t query.Target, names []string) []string {
	gap := c.ImpreciseFiles(t, names)
	files := gap.Files
	if len(files) == 0 {
		return nil
	}
	var paths []string
	for _, key := range files[:min(len(files), examples)] {
		paths = append(paths, c.File(key).Path)
	}
	cause := c.File(files[0]).Cause
	why := cause.Reason()
	if gap.Total > query.MaxRead || slices.ContainsFunc(files, func(key graph.FileKey) bool { return c.File(key).Cause != cause }) {
		why = "see status"
	}
	return []string{fmt.Sprintf("%s not precisely indexed (%s) may hold more: %s",
		render.Count(gap.Total, "file"), why, some(paths, gap.Total))}
}

// tierNote says that an answer drawn from one file is not the compiler's.
func tierNote(f *graph.File) []string {
	if f.Tier == graph.TierPrecise {
		return nil
	}
	return []string{fmt.Sprintf("%s is not precisely indexed: %s", f.Path, f.Cause.Reason())}
}

// some lists the first of total things.
func some(first []string, total int) string {
	if len(first) < total {
		return list(first) + ", …"
	}
	return list(first)
}

// dependencyNote says that code outside the graph may call a target.
func dependencyNote(c *Call, t query.Target) []string {
	for _, r := range c.Above(t[0].Key) {
		if above := c.Symbol(r.To); r.Kind == graph.Overrides && above.External() {
			return []string{"it implements " + above.ID() + ", which dependencies may call"}
		}
	}
	return nil
}
