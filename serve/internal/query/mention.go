package query

import (
	"errors"
	"path"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/text/linediff"
	"example.com/codegraph/internal/text/lines"
	"example.com/codegraph/serve/internal/worktree"
)

// Mentions returns every place where text written since indexing spells a target's name, in prose too.
func (v *View) Mentions(t Target) (rows []Row) {
	for _, c := range v.Changes().All() {
		rows = append(rows, v.mentionsIn(c, t[0].Name, t[0].Key)...)
	}
	return rows
}

func (v *View) mentionsIn(c *worktree.Change, name string, used graph.Key) (rows []Row) {
	if c.Is == nil || !lines.Spells(v.Changes().Text(c).Bytes, name) || v.Stale(c) || IsPatch(c.Is.Path) {
		return nil
	}
	d := v.Diff(c)
	for _, h := range d.Hunks {
		for line := h.New; line < h.NewEnd; line++ {
			for _, col := range linediff.Columns(d.New.Line(line), name) {
				if !v.accountedFor(c, line, col) {
					rows = append(rows, Row{
						File: c.Is, Line: line, Col: col, From: line, To: line, Today: true,
						Symbol: v.around(c, line), Used: used, Use: graph.UseMention, Confidence: graph.Inferred,
					})
				}
			}
		}
	}
	return rows
}

// IsPatch reports whether a file holds a diff, whose lines only quote others.
func IsPatch(name string) bool { return path.Ext(name) == ".diff" || path.Ext(name) == ".patch" }

// accountedFor reports whether the name at one of today's positions was there when the file was indexed.
func (v *View) accountedFor(c *worktree.Change, line, col int32) bool {
	d := v.Diff(c)
	if oldLine, oldCol := d.Trace(line, col); oldLine != 0 {
		if _, back := d.Follow(oldLine, oldCol); back == col {
			return true
		}
	}
	return v.layout(c).names[[2]int32{line, col}]
}

// Unindexed returns the text written since indexing that a target which was not
// found stands for: the lines of a file, or else those that spell a name.
func (v *View) Unindexed(err error) (target string, rows []Row) {
	e, ok := errors.AsType[*TargetError](err)
	if !ok || e.Target == "" || len(v.Changes().All()) == 0 {
		return "", nil
	}
	prefix, rest, _ := strings.Cut(e.Target, ":")
	file := v.changeAt(prefix)
	if line, _, isPosition := parsePosition(rest); file != nil && (rest == "" || isPosition) {
		row := Row{File: v.Today(file.Is), Line: max(line, 1), Col: 1, From: line, To: line, Today: true, Confidence: graph.Inferred}
		if !isPosition {
			row.From, row.To = 1, int32(row.File.Lines)
		}
		if line > int32(row.File.Lines) {
			return "", nil
		}
		return e.Target, []Row{row}
	}
	all := spellings(e.Target)
	parts := strings.Split(all[len(all)-1].dotted, ".")
	for _, c := range v.Changes().All() {
		if c.Is == nil || file != nil && c != file {
			continue
		}
		// What stands before the name must be in the file too, or the target is a typo.
		if n := len(parts) - 2; n < 0 || file != nil || lines.Spells(v.Changes().Text(c).Bytes, parts[n]) || strings.Contains(c.Is.Path, parts[n]) {
			rows = append(rows, v.mentionsIn(c, parts[len(parts)-1], 0)...)
		}
	}
	return e.Target, rows
}

// changeAt returns the change of the file that text names today, or nil.
func (v *View) changeAt(text string) *worktree.Change {
	if len(v.Changes().All()) == 0 {
		return nil
	}
	for _, reading := range v.Readings(text) {
		if c := v.Changes().At(reading); c != nil {
			return c
		}
	}
	return nil
}
