package query

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/lines"
	"example.com/codegraph/serve/internal/dialect"
	"example.com/codegraph/serve/internal/worktree"
)

// A sought is a name to look for, and the symbol that it stands for.
type sought struct {
	name string
	used graph.Key
}

// NewCode is the code of [View.NewText] for many symbols, in one pass over the edits.
func (v *View) NewCode(symbols []*graph.Symbol) (rows []Row) {
	byWord, known := map[string][]sought{}, map[string]bool{} // by a name's first word
	for _, s := range symbols {
		for _, name := range v.CalledAs(Target{s}) {
			if words := strings.FieldsFunc(name, outsideName); len(words) > 0 && !known[name] {
				known[name], byWord[words[0]] = true, append(byWord[words[0]], sought{name, s.Key})
			}
		}
	}
	for _, c := range v.Changes().All() {
		if c.Is != nil && len(byWord) > 0 && !v.Stale(c) && !IsPatch(c.Is.Path) {
			rows = append(rows, v.newCodeIn(c, byWord)...)
		}
	}
	Sort(rows)
	return OnePerLine(rows)
}

func outsideName(r rune) bool { return !lines.InName(r) }

func (v *View) newCodeIn(c *worktree.Change, byWord map[string][]sought) (rows []Row) {
	like := v.sameKind(c.Is)
	if !like.IsCode() {
		return nil
	}
	d := v.Diff(c)
	prose := dialect.Of(like).Prose(d.New.Bytes)
	for _, h := range d.Hunks {
		for line := h.New; line < h.NewEnd; line++ {
			text, tried := d.New.Line(line), map[string]bool{}
			for word := range bytes.FieldsFuncSeq(text, outsideName) {
				if byWord[string(word)] == nil || tried[string(word)] {
					continue
				}
				tried[string(word)] = true
				for _, s := range byWord[string(word)] {
					for at := range lines.Spellings(text, s.name) {
						if col := int32(utf8.RuneCount(text[:at])) + 1; !prose.Holds(d.New.Start(line)+at) && !v.accountedFor(c, line, col) {
							rows = append(rows, Row{
								File: c.Is, Line: line, Col: col, From: line, To: line, Today: true,
								Symbol: v.around(c, line), Used: s.used, Use: graph.UseMention, Confidence: graph.Inferred,
							})
							break
						}
					}
				}
			}
		}
	}
	return rows
}
