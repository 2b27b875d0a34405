package render

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/codegraph/serve/internal/query"
)

// A Table is an answer whose rows are not places in the code. It takes the place
// of a reply's sections.
type Table struct {
	Rows    []Record
	Skipped int // rows before the first, which the tool dropped for the offset
	Beyond  int // rows after the last, which it only counted
}

// A Record is a row of a table, in both of its forms.
type Record struct {
	Group  string // a heading, written where it differs from the row before
	Text   string
	Fields []query.Field
}

func (t *Table) total() int { return t.Skipped + len(t.Rows) + t.Beyond }

// page returns the rows from an offset on, at most limit of them unless that is zero.
func (t *Table) page(offset, limit int) []Record {
	rows := t.Rows[min(max(offset-t.Skipped, 0), len(t.Rows)):]
	return rows[:min(cmp.Or(limit, len(rows)), len(rows))]
}

func (t *Table) objects(offset, limit int) []object {
	objects := []object{}
	for _, r := range t.page(offset, limit) {
		objects = append(objects, r.Fields)
	}
	return objects
}

func (t *Table) text(p Page, room int) string {
	var b strings.Builder
	next, group := p.Offset, ""
	for _, r := range t.page(p.Offset, p.Limit) {
		line, reserve := Clean(shorten(r.Text, min(4*sourceWidth, room/2)))+"\n", minFooter
		if r.Group != group {
			line, group = Clean(r.Group)+"\n"+line, r.Group
		}
		if next+1 == t.total() {
			reserve = 0
		}
		if b.Len()+len(line)+reserve > room {
			break
		}
		b.WriteString(line)
		next++
	}
	if next < t.total() {
		fmt.Fprintf(&b, "… %d more: --offset %d\n", t.total()-next, next)
	}
	return b.String()
}
