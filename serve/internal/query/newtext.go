package query

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/spelling"
	"example.com/codegraph/serve/internal/worktree"
)

// WithNewCode presents rows that use a target, and adds one for each other place
// where code that was written or edited since indexing names it.
func (v *View) WithNewCode(t Target, rows []Row) []Row {
	if len(v.Changes().All()) == 0 {
		return rows
	}
	type place struct {
		path      string
		line, col int32
	}
	rows = v.Present(rows)
	taken := map[place]bool{}
	for i := range rows {
		taken[place{rows[i].File.Path, rows[i].Line, rows[i].Col}] = rows[i].Today
	}
	code, _ := v.NewSpellings(t)
	rows = append(rows, slices.DeleteFunc(code, func(r Row) bool { return taken[place{r.File.Path, r.Line, r.Col}] })...)
	Sort(rows)
	return rows
}

// NewCode returns the lines of the code that [View.NewSpellings] finds.
func (v *View) NewCode(symbols []*graph.Symbol) []Row {
	code, _ := v.NewSpellings(symbols)
	return OnePerLine(code)
}

// NewSpellings returns the places that may mean one of some symbols, and of which the
// graph knows nothing or nothing certain, since they were written or edited after
// indexing. Those in code come apart from those in strings, templates and settings.
func (v *View) NewSpellings(symbols []*graph.Symbol) (code, other []Row) {
	if len(v.Changes().All()) == 0 {
		return nil, nil
	}
	n := newText{View: v, sought: v.Seek(symbols), names: spelling.NewNames(), own: map[graph.Key]bool{}}
	for _, s := range symbols {
		n.own[s.Key] = true
	}
	for _, candidates := range n.sought {
		for i, c := range candidates {
			candidates[i].Traits = c.Anywhere() // its file may have moved
			if c.Kind == graph.KindFile {
				n.names.AddFile(v.File(c.File), "")
			} else {
				n.names.Add(c.Symbol, v.Symbol(c.Parent), v.Home(c.Symbol))
				n.names.AddModule(v.Home(c.Symbol))
			}
		}
	}
	for _, c := range v.Changes().All() {
		if c.Is != nil && !c.Opaque && !IsPatch(c.Is.Path) {
			n.scan(c)
		}
	}
	Sort(n.code)
	Sort(n.other)
	return n.code, n.other
}

// A newText is one search of the changed files.
type newText struct {
	*View
	sought      Sought
	names       *spelling.Names
	own         map[graph.Key]bool
	code, other []Row
}

func (n *newText) scan(c *worktree.Change) {
	text := n.Changes().Text(c)
	s := n.names.NewScanner(c.Is, string(text.Bytes))
	s.Whole()
	slices.SortFunc(s.Found, func(a, b spelling.Found) int { return cmp.Compare(a.Pos, b.Pos) })
	row, counted := Row{File: c.Is, Line: 1, Col: 1, Today: true, Use: graph.UseMention, Confidence: graph.Inferred}, int32(0)
	for _, found := range slices.CompactFunc(s.Found, func(a, b spelling.Found) bool { return a.Pos == b.Pos }) {
		passed := text.Bytes[counted:found.Pos]
		if end := bytes.LastIndexByte(passed, '\n'); end >= 0 {
			row.Line, row.Col, passed = row.Line+int32(bytes.Count(passed, []byte("\n"))), 1, passed[end+1:]
		}
		row.Col, counted = row.Col+int32(utf8.RuneCount(passed)), found.Pos
		meant := n.sought.Meant(found.Name, found.Form, &s.Origin)
		if meant == nil || !n.isNew(c, row.Line, row.Col) {
			continue
		}
		row.From, row.To, row.Used, row.Form = row.Line, row.Line, meant.Key, found.Form
		if !n.Stale(c) {
			row.Symbol = n.around(c, row.Line)
		}
		if s.Medium == language.Source && found.Form == graph.FormUnparsed && !found.Derived && !n.Stale(c) {
			n.code = append(n.code, row)
		} else {
			n.other = append(n.other, row)
		}
	}
}

// isNew reports whether the graph has no reliable record of one of today's positions.
func (n *newText) isNew(c *worktree.Change, line, col int32) bool {
	if n.Stale(c) { // there is nothing to compare with
		return true
	}
	d := n.Diff(c)
	oldLine, oldCol := d.Trace(line, col)
	if _, back := d.Follow(oldLine, oldCol); oldLine == 0 || back != col {
		return !n.layout(c).names[[2]int32{line, col}]
	}
	if n.layout(c).names[[2]int32{line, col}] || !n.InDoubt(c, line, col) {
		return false
	}
	uses := n.OccurrencesIn(c.Was.Key, oldLine, oldLine)
	return !slices.ContainsFunc(uses, func(o graph.Occurrence) bool { return o.Col == oldCol && n.own[o.Symbol] }) // that is a row already
}
